package dev.ballast.loadbalance.geometric;

/**
 * Where a cell should be cut. In order of priority: no part stays empty while another has two
 * points; each side's weight matches its share; and, where weightless points leave a choice, so
 * does its count.
 */
final class Goal {
  private final Cell cell;
  private final long fewest;
  private final long most;
  private final long idealWeight;
  private final long idealCount;

  Goal(Cell cell) {
    this.cell = cell;
    // With points to spare the first bound is the smaller; with too few, the second.
    long fillsLower = cell.lowerParts();
    long fillsUpper = cell.count() - cell.upperParts();
    fewest = Math.max(0, Math.min(fillsLower, fillsUpper));
    most = Math.max(fillsLower, fillsUpper);
    idealWeight = lowerShare(cell.weight());
    idealCount = lowerShare(cell.count());
  }

  /**
   * Returns whether a prefix stops at or before the ideal cut. It holds for the empty prefix, and
   * once false stays false. The pivot is the last point that follows such a prefix.
   */
  boolean admits(long count, long weight) {
    if (count <= fewest) {
      return true;
    }
    return count <= most
        && (weight < idealWeight || (weight == idealWeight && count <= idealCount));
  }

  /** Returns whether the pivot, which follows this prefix, overloads the lower side the less. */
  boolean takesPivot(long count, long weight, long pivotWeight) {
    double lowerLoad = (double) (weight + pivotWeight) / cell.lowerParts();
    double upperLoad = (double) (cell.weight() - weight) / cell.upperParts();
    return count < most && lowerLoad < upperLoad;
  }

  /** Returns {@code total * lowerParts / parts}, rounded down, without overflow. */
  private long lowerShare(long total) {
    return total / cell.parts() * cell.lowerParts()
        + total % cell.parts() * cell.lowerParts() / cell.parts();
  }
}
