package dev.ballast.mesh;

import dev.ballast.plan.CommPlan;

/** Arithmetic on compressed rows. */
final class Rows {
  private Rows() {}

  /** Returns where each row of these sizes starts and, last, their total. */
  static int[] offsets(int[] sizes) {
    int[] offsets = new int[sizes.length + 1];
    for (int row = 0; row < sizes.length; row++) {
      offsets[row + 1] = Mesh.arrayLength((long) offsets[row] + sizes[row]);
    }
    return offsets;
  }

  /** Returns the offsets of the rows that a resized plan delivers. */
  static int[] offsets(CommPlan sized) {
    int[] offsets = new int[sized.receiveCount() + 1];
    for (int item = 0; item < sized.receiveCount(); item++) {
      offsets[item + 1] = offsets[item] + sized.receivedItemSize(item);
    }
    return offsets;
  }

  /** Returns the size of each row. */
  static int[] sizes(int[] offsets) {
    int[] sizes = new int[offsets.length - 1];
    for (int row = 0; row < sizes.length; row++) {
      sizes[row] = offsets[row + 1] - offsets[row];
    }
    return sizes;
  }
}
