package dev.ballast.ordering.local;

import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/**
 * Sorts indices by keys whose leading bits tell most apart, as those of a curve do. Each index
 * rides in its key's last bits, so the sort reads memory in order.
 */
@Internal
public final class KeyOrder {
  private KeyOrder() {}

  /** Returns the indices by ascending key, and then by id. */
  public static int[] of(long[] keys, long[] ids) {
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(keys.length);
    long[] packed = new long[keys.length];
    Arrays.setAll(packed, index -> keys[index] >> bits << bits | index);
    LongArrays.radixSort(packed);
    int[] order = new int[keys.length];
    Arrays.setAll(order, at -> (int) (packed[at] & ((1L << bits) - 1)));
    IntComparator exactly =
        (one, other) ->
            keys[one] != keys[other]
                ? Long.compare(keys[one], keys[other])
                : Long.compare(ids[one], ids[other]);
    for (int first = 0, end = 1; first < order.length; first = end++) {
      while (end < order.length && packed[end] >> bits == packed[first] >> bits) {
        end++;
      }
      IntArrays.unstableSort(order, first, end, exactly);
    }
    return order;
  }
}
