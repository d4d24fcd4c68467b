package dev.ballast.mesh.io;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntUnaryOperator;

/** Values grouped by small keys, in a counting sort that keeps their order. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Buckets(int[] starts, int[] values) {
  /** Puts {@code valueAt(i)} in the bucket {@code keys[i]}, for each i. */
  static Buckets of(IntArrayList keys, int buckets, IntUnaryOperator valueAt) {
    int[] starts = new int[buckets + 1];
    for (int at = 0; at < keys.size(); at++) {
      starts[keys.getInt(at)]++;
    }
    for (int bucket = 0; bucket < buckets; bucket++) {
      starts[bucket + 1] += starts[bucket];
    }
    // Filling each bucket from its end leaves the cursor at its start.
    int[] values = new int[keys.size()];
    for (int at = keys.size() - 1; at >= 0; at--) {
      values[--starts[keys.getInt(at)]] = valueAt.applyAsInt(at);
    }
    return new Buckets(starts, values);
  }

  int start(int bucket) {
    return starts[bucket];
  }

  int end(int bucket) {
    return starts[bucket + 1];
  }
}
