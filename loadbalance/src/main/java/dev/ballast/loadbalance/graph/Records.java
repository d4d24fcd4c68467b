package dev.ballast.loadbalance.graph;

import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/** Records of a fixed number of longs, laid end to end in one array. */
@Internal
public final class Records {
  private Records() {}

  /** Returns the records in order of their first value, then of their second, and so on. */
  public static long[] sorted(long[] records, int width) {
    int[] starts = new int[records.length / width];
    Arrays.setAll(starts, record -> record * width);
    IntArrays.unstableSort(
        starts,
        (a, b) -> {
          int field = 0;
          while (field < width - 1 && records[a + field] == records[b + field]) {
            field++;
          }
          return Long.compare(records[a + field], records[b + field]);
        });
    long[] sorted = new long[records.length];
    for (int record = 0; record < starts.length; record++) {
      System.arraycopy(records, starts[record], sorted, record * width, width);
    }
    return sorted;
  }
}
