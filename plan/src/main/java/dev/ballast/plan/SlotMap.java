package dev.ballast.plan;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/**
 * A {@link DirectoryShard}'s map from {@linkplain #keyOf keys} to slots, tuned for many ids at a
 * time.
 */
@SuppressWarnings("serial") // Never serialised.
final class SlotMap extends Long2IntOpenHashMap {
  private static final int READ_AHEAD = 256;

  /** Keeps the compiler from dropping reads that only warm the cache. */
  @SuppressWarnings("UnusedVariable")
  private long sink;

  /**
   * Returns what stands for an id in the map, one to one. A user's homes may come from the map's
   * own hash, and the bare ids of one home would then pile up in a few places.
   */
  static long keyOf(long id) {
    return id * 0xbf58476d1ce4e5b9L;
  }

  /**
   * Reads the places of the next ids from {@code first} on, and returns the index after them. A
   * probe branches on what it reads, so probes miss the cache in turn; these reads miss together.
   */
  int readAhead(long[] ids, int first) {
    int end = first + Math.min(READ_AHEAD, ids.length - first);
    long sum = 0;
    for (int i = first; i < end; i++) {
      int place = (int) HashCommon.mix(keyOf(ids[i])) & mask;
      sum += key[place] + value[place];
    }
    sink = sum;
    return end;
  }
}
