package dev.ballast.transport.memory;

import java.util.Arrays;

/** Turns a sub-box of a row-major array into the simplest selection that describes it. */
final class Boxes {
  private Boxes() {}

  static Selection select(int[] shape, int[] corner, int[] extent, long length) {
    check(shape, corner, extent, length);
    if (Arrays.stream(extent).anyMatch(size -> size == 0)) {
      return Selection.range(0, 0);
    }
    // Innermost first, as counts and strides. A dimension that continues the last one joins it.
    long[] counts = new long[shape.length + 1];
    long[] strides = new long[shape.length + 1];
    counts[0] = 1;
    strides[0] = 1;
    int outermost = 0;
    long first = 0;
    long stride = 1;
    for (int axis = shape.length - 1; axis >= 0; stride *= shape[axis--]) {
      first += corner[axis] * stride;
      if (stride == counts[outermost] * strides[outermost]) {
        counts[outermost] *= extent[axis];
      } else if (extent[axis] > 1) {
        counts[++outermost] = extent[axis];
        strides[outermost] = stride;
      }
    }
    if (outermost <= 1) {
      return outermost == 0
          ? Selection.range(first, counts[0])
          : new Selection.Strided(first, counts[1], counts[0], strides[1]);
    }
    Selection.RunList runs = new Selection.RunList();
    addRuns(runs, counts, strides, outermost, first);
    return runs.build();
  }

  private static void addRuns(
      Selection.RunList runs, long[] counts, long[] strides, int level, long first) {
    if (level == 0) {
      runs.add(first, counts[0]);
      return;
    }
    for (long i = 0; i < counts[level]; i++) {
      addRuns(runs, counts, strides, level - 1, first + i * strides[level]);
    }
  }

  private static void check(int[] shape, int[] corner, int[] extent, long length) {
    boolean inside = corner.length == shape.length && extent.length == shape.length;
    long size = 1;
    for (int axis = 0; inside && axis < shape.length; axis++) {
      inside =
          corner[axis] >= 0
              && extent[axis] >= 0
              && (long) corner[axis] + extent[axis] <= shape[axis];
      size = Math.min(size * shape[axis], length + 1);
    }
    if (!inside) {
      throw new IllegalArgumentException(
          "a box of extent %s at %s is not inside the shape %s"
              .formatted(Arrays.toString(extent), Arrays.toString(corner), Arrays.toString(shape)));
    }
    if (size > length) {
      throw new IllegalArgumentException(
          "the shape "
              + Arrays.toString(shape)
              + " has more than the region's "
              + length
              + " elements");
    }
  }
}
