package dev.ballast.transport.engine;

import java.util.function.IntToLongFunction;

/** Checks the arguments that name a rank, or have an entry for each of {@code size} ranks. */
final class RankArguments {
  private RankArguments() {}

  static int requireRank(String argument, int peer, int size) {
    if (peer < 0 || peer >= size) {
      throw new IllegalArgumentException(
          argument + " is " + peer + ", but the ranks are 0 to " + (size - 1));
    }
    return peer;
  }

  static void requireOneForEachRank(String argument, int length, int size) {
    if (length != size) {
      throw new IllegalArgumentException(
          argument + " has " + length + " entries for " + size + " ranks");
    }
  }

  /** Returns where each rank's share begins, and at {@code size} where the last one ends. */
  static IntToLongFunction starts(int[] counts, int size) {
    requireOneForEachRank("counts", counts.length, size);
    long[] starts = new long[size + 1];
    for (int member = 0; member < size; member++) {
      if (counts[member] < 0) {
        throw new IllegalArgumentException(
            "counts[" + member + "] is " + counts[member] + ", below 0");
      }
      starts[member + 1] = starts[member] + counts[member];
    }
    return member -> starts[member];
  }
}
