package dev.ballast.loadbalance.geometric;

/**
 * A node of the recursion: the points that will share a run of parts.
 *
 * @param start the position of this rank's first point in the {@link Points}
 * @param end the position after its last
 * @param count the number of points on all ranks
 * @param weight their weight
 */
record Cell(int firstPart, int parts, int start, int end, long count, long weight) {
  /** Returns how many of the parts lie below the cell's cut. */
  int lowerParts() {
    return parts / 2;
  }

  /** Returns the number of the cell's cut, which is the first part above it. */
  int cut() {
    return firstPart + lowerParts();
  }

  int upperParts() {
    return parts - lowerParts();
  }

  /** Returns the side below a cut, whose local points end at {@code middle}. */
  Cell lower(Cut cut, int middle) {
    return new Cell(firstPart, lowerParts(), start, middle, cut.count(), cut.weight());
  }

  /** Returns the side above a cut, whose local points start at {@code middle}. */
  Cell upper(Cut cut, int middle) {
    return new Cell(cut(), upperParts(), middle, end, count - cut.count(), weight - cut.weight());
  }
}
