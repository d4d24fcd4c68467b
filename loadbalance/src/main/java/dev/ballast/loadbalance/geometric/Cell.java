package dev.ballast.loadbalance.geometric;

import dev.ballast.loadbalance.input.PartTree;

/**
 * A node of the recursion: the points that will share a run of parts.
 *
 * @param start the position of this rank's first point in the {@link Points}
 * @param end the position after its last
 * @param count the number of points on all ranks
 * @param weight their weight
 */
record Cell(PartTree tree, int firstPart, int parts, int start, int end, long count, long weight) {
  /** Returns how many of the parts lie below the cell's cut. */
  int lowerParts() {
    return cut() - firstPart;
  }

  /** Returns the number of the cell's cut, which is the first part above it. */
  int cut() {
    return tree.middle(firstPart, firstPart + parts);
  }

  int upperParts() {
    return parts - lowerParts();
  }

  /** Returns the side below a cut, whose local points end at {@code middle}. */
  Cell lower(Cut cut, int middle) {
    return new Cell(tree, firstPart, lowerParts(), start, middle, cut.count(), cut.weight());
  }

  /** Returns the side above a cut, whose local points start at {@code middle}. */
  Cell upper(Cut cut, int middle) {
    return new Cell(
        tree, cut(), upperParts(), middle, end, count - cut.count(), weight - cut.weight());
  }
}
