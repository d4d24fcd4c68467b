package dev.ballast.plan.columns;

import dev.ballast.transport.Internal;
import java.util.Arrays;

/** Arithmetic on compressed rows. */
@Internal
public final class Rows {
  /** The longest array that every JVM can allocate. */
  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  private Rows() {}

  /** Returns a length as an int, or refuses one that no array can have. */
  public static int arrayLength(long length) {
    if (length > MAX_ARRAY_LENGTH) {
      throw new IllegalArgumentException(
          "the data is too large for one rank: it needs "
              + length
              + " values, more than an array holds");
    }
    return (int) length;
  }

  /** Returns where each row of these sizes starts and, last, their total. */
  public static int[] offsets(int[] sizes) {
    int[] offsets = new int[sizes.length + 1];
    for (int row = 0; row < sizes.length; row++) {
      offsets[row + 1] = arrayLength((long) offsets[row] + sizes[row]);
    }
    return offsets;
  }

  /** Returns the row that holds an entry, by a binary search. No row may be empty. */
  public static int rowOf(int[] offsets, int entry) {
    int found = Arrays.binarySearch(offsets, entry);
    return found >= 0 ? found : -found - 2;
  }

  /** Returns the numbers from {@code from} up to just before {@code to}. */
  public static int[] range(int from, int to) {
    int[] range = new int[to - from];
    Arrays.setAll(range, at -> from + at);
    return range;
  }
}
