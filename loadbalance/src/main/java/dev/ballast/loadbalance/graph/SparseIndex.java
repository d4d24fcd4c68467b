package dev.ballast.loadbalance.graph;

import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers a set of longs from 0, in ascending order. Add them all, {@link #seal}, then ask.
 *
 * <p>Where the values are dense enough it is a bitmap with running counts, which stays in the cache
 * long after a hash table would have left it.
 */
@Internal
public final class SparseIndex {
  public static final int ABSENT = -1;

  private final long lowest;
  private final long[] bits;
  private final int[] countsBefore;
  private final @Nullable Long2IntOpenHashMap table;

  /** Makes room for about {@code expected} values, from {@code lowest} to {@code highest}. */
  public SparseIndex(long lowest, long highest, int expected) {
    long words = ((highest - lowest) >>> 6) + 1;
    boolean dense = words <= expected;
    this.lowest = lowest;
    bits = new long[dense ? (int) words : 0];
    countsBefore = new int[bits.length];
    table = dense ? null : new Long2IntOpenHashMap();
  }

  /** Returns an index, not yet sealed, to which all these values have been added. */
  public static SparseIndex of(long[] values) {
    long lowest = values.length == 0 ? 0 : values[0];
    long highest = lowest;
    for (long value : values) {
      lowest = Math.min(lowest, value);
      highest = Math.max(highest, value);
    }
    SparseIndex index = new SparseIndex(lowest, highest, values.length);
    for (long value : values) {
      index.add(value);
    }
    return index;
  }

  /** Adds a value within the range. It may be there already. */
  public void add(long value) {
    if (table == null) {
      long bit = value - lowest;
      bits[(int) (bit >>> 6)] |= 1L << bit;
    } else {
      table.put(value, 0);
    }
  }

  /** Ends the adding, and returns the values in order. */
  public long[] seal() {
    if (table != null) {
      long[] values = table.keySet().toLongArray();
      LongArrays.unstableSort(values);
      for (int index = 0; index < values.length; index++) {
        table.put(values[index], index);
      }
      return values;
    }
    int count = 0;
    for (int word = 0; word < bits.length; word++) {
      countsBefore[word] = count;
      count += Long.bitCount(bits[word]);
    }
    long[] values = new long[count];
    for (int word = 0, index = 0; word < bits.length; word++) {
      for (long left = bits[word]; left != 0; left &= left - 1) {
        values[index++] = lowest + ((long) word << 6) + Long.numberOfTrailingZeros(left);
      }
    }
    return values;
  }

  /** Returns the position of a value within the range, or {@link #ABSENT}. */
  public int indexOf(long value) {
    if (table != null) {
      return table.getOrDefault(value, ABSENT);
    }
    long bit = value - lowest;
    int word = (int) (bit >>> 6);
    long mask = 1L << bit;
    return (bits[word] & mask) == 0
        ? ABSENT
        : countsBefore[word] + Long.bitCount(bits[word] & (mask - 1));
  }
}
