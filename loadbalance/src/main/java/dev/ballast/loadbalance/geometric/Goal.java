package dev.ballast.loadbalance.geometric;

import dev.ballast.loadbalance.input.Targets;

/**
 * Where a cell should be cut. In order of priority: no part stays empty while another has two
 * points; each side's weight matches its share; and, where weightless points leave a choice, so
 * does its count.
 */
final class Goal {
  private final Cell cell;
  private final long lowerShares;
  private final long upperShares;
  private final long fewest;
  private final long most;
  private final long idealWeight;
  private final long idealCount;

  Goal(Cell cell, Targets targets) {
    this.cell = cell;
    lowerShares = targets.shareOfLeaves(cell.firstPart(), cell.lowerParts());
    upperShares = targets.shareOfLeaves(cell.cut(), cell.upperParts());
    // With points to spare the first bound is the smaller; with too few, the second.
    long fillsLower = cell.lowerParts();
    long fillsUpper = cell.count() - cell.upperParts();
    fewest = Math.max(0, Math.min(fillsLower, fillsUpper));
    most = Math.max(fillsLower, fillsUpper);
    idealWeight = Targets.portion(cell.weight(), lowerShares, lowerShares + upperShares);
    idealCount = Targets.portion(cell.count(), lowerShares, lowerShares + upperShares);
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
    double lowerLoad = (double) (weight + pivotWeight) / (double) lowerShares;
    double upperLoad = (double) (cell.weight() - weight) / (double) upperShares;
    return count < most && lowerLoad < upperLoad;
  }
}
