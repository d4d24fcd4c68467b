package dev.ballast.plan.columns;

import dev.ballast.transport.Internal;
import java.util.function.IntUnaryOperator;

/** Values grouped by small keys, in a counting sort that keeps their order. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record Buckets(int[] starts, int[] values) {
  /** Puts each index i in the bucket {@code keys[i]}, unless that is negative. */
  public static Buckets byKey(int[] keys, int buckets) {
    return of(keys, keys.length, buckets, index -> index);
  }

  /** Puts {@code valueAt(i)} in the bucket {@code keys[i]}, for each of the first keys. */
  public static Buckets of(int[] keys, int count, int buckets, IntUnaryOperator valueAt) {
    int[] starts = ends(keys, count, buckets);
    // Filling each bucket from its end leaves the cursor at its start.
    int[] values = new int[starts[buckets]];
    for (int at = count - 1; at >= 0; at--) {
      if (keys[at] >= 0) {
        values[--starts[keys[at]]] = valueAt.applyAsInt(at);
      }
    }
    return new Buckets(starts, values);
  }

  /** Puts each of so many compressed rows in the buckets that it lists. */
  public static Buckets transposing(int[] offsets, int[] keys, int rows, int buckets) {
    int[] starts = ends(keys, offsets[rows], buckets);
    int[] values = new int[starts[buckets]];
    for (int row = rows - 1; row >= 0; row--) {
      for (int at = offsets[row]; at < offsets[row + 1]; at++) {
        if (keys[at] >= 0) {
          values[--starts[keys[at]]] = row;
        }
      }
    }
    return new Buckets(starts, values);
  }

  private static int[] ends(int[] keys, int count, int buckets) {
    int[] ends = new int[buckets + 1];
    for (int at = 0; at < count; at++) {
      if (keys[at] >= 0) {
        ends[keys[at]]++;
      }
    }
    for (int bucket = 0; bucket < buckets; bucket++) {
      ends[bucket + 1] += ends[bucket];
    }
    return ends;
  }

  public int count() {
    return starts.length - 1;
  }

  public int start(int bucket) {
    return starts[bucket];
  }

  public int end(int bucket) {
    return starts[bucket + 1];
  }

  public int size(int bucket) {
    return end(bucket) - start(bucket);
  }

  public int value(int at) {
    return values[at];
  }
}
