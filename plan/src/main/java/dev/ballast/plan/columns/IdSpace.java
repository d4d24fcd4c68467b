package dev.ballast.plan.columns;

import dev.ballast.plan.CommPlan;
import dev.ballast.plan.ids.Homes;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.OptionalLong;

/**
 * The number and range of a set of ids, and the check that the ranks' ids are all distinct.
 *
 * <p>Three cheap checks cover the usual numberings: ids without gaps, ranks whose ranges do not
 * overlap, and ids dense enough for a bitmap. Failing those, the ids meet at their {@link Homes}.
 */
@Internal
public record IdSpace(long count, long lowest, long highest) {
  /** Collective: describes all ranks' ids, and throws on every rank if one occurs twice. */
  public static IdSpace ofDistinct(Communicator comm, long[] ids) {
    IdSpace mine = of(ids);
    long[] ends = {mine.lowest, ~mine.highest};
    comm.allReduce(Region.of(ends), Reduction.MIN);
    IdSpace all = new IdSpace(comm.allReduce(mine.count, Reduction.SUM), ends[0], ~ends[1]);
    boolean distinct =
        all.count == 0
            || all.isFilledBy(comm, ids)
            || mine.rangesProve(comm, ids)
            || all.sharedBitmapProves(comm, ids);
    if (!distinct) {
      requireDistinctAtHomes(Group.of(comm), ids);
    }
    return all;
  }

  private static void requireDistinctAtHomes(Group group, long[] ids) {
    try (CommPlan plan = CommPlan.create(group, group.agree(() -> Homes.of(ids, group.size())))) {
      long[] arrived = group.agree(() -> new long[plan.receiveCount()]);
      plan.doForward(ids, 1, arrived);
      Homes.refuseRepeats(group, arrived, plan::sources, group.agree(() -> leastRepeat(arrived)));
    }
  }

  private static OptionalLong leastRepeat(long[] ids) {
    LongOpenHashSet seen = new LongOpenHashSet(ids.length);
    OptionalLong least = OptionalLong.empty();
    for (long id : ids) {
      if (!seen.add(id) && id <= least.orElse(Long.MAX_VALUE)) {
        least = OptionalLong.of(id);
      }
    }
    return least;
  }

  /** Returns true if the range has no gaps and holds all these ids; false proves nothing. */
  public boolean surelyHolds(long[] ids) {
    IdSpace others = of(ids);
    return ids.length == 0 || (gapless() && others.lowest >= lowest && others.highest <= highest);
  }

  private static IdSpace of(long[] ids) {
    long lowest = Long.MAX_VALUE;
    long highest = Long.MIN_VALUE;
    for (long id : ids) {
      lowest = Math.min(lowest, id);
      highest = Math.max(highest, id);
    }
    return new IdSpace(ids.length, lowest, highest);
  }

  private boolean gapless() {
    return highest - lowest == count - 1;
  }

  /**
   * Collective: tells whether the ids are each number of the range once, by comparing sums of
   * hashes. The hash is one to one, so a single repeat always shows; several cancel one time in
   * 2^64. No id travels, however they are scattered.
   */
  private boolean isFilledBy(Communicator comm, long[] ids) {
    if (!gapless()) {
      return false;
    }
    long first = lowest + comm.exclusiveScan(ids.length, Reduction.SUM);
    long difference = 0;
    for (int i = 0; i < ids.length; i++) {
      if (ids[i] != first + i) {
        difference += HashCommon.murmurHash3(ids[i]) - HashCommon.murmurHash3(first + i);
      }
    }
    return comm.allReduce(difference, Reduction.SUM) == 0;
  }

  /** Collective, on each rank's own space: no two overlap, and none holds an id twice. */
  private boolean rangesProve(Communicator comm, long[] ids) {
    long[] ranges = comm.allGather(new long[] {lowest, highest});
    long[] lows = new long[comm.size()];
    long[] highs = new long[comm.size()];
    int occupied = 0;
    for (int at = 0; at < ranges.length; at += 2) {
      if (ranges[at] <= ranges[at + 1]) {
        lows[occupied] = ranges[at];
        highs[occupied++] = ranges[at + 1];
      }
    }
    LongArrays.radixSort(lows, highs, 0, occupied);
    for (int i = 1; i < occupied; i++) {
      if (highs[i - 1] >= lows[i]) {
        return false;
      }
    }
    boolean distinctHere = Group.of(comm).agree(() -> ascending(ids) || bitmapProves(ids));
    return comm.allReduce(distinctHere ? 0 : 1, Reduction.MAX) == 0;
  }

  private static boolean ascending(long[] ids) {
    for (int i = 1; i < ids.length; i++) {
      if (ids[i] <= ids[i - 1]) {
        return false;
      }
    }
    return true;
  }

  private boolean bitmapProves(long[] ids) {
    return words() <= count && bitCount(bitmap(ids)) == count;
  }

  /** Collective. It is tried only if the bitmap is no larger than an average rank's ids. */
  private boolean sharedBitmapProves(Communicator comm, long[] ids) {
    if (words() > count / comm.size()) {
      return false;
    }
    long[] bitmap = Group.of(comm).agree(() -> bitmap(ids));
    // Adding two equal bits carries, and a carry always lowers the number of bits set.
    comm.allReduce(Region.of(bitmap), Reduction.SUM);
    return bitCount(bitmap) == count;
  }

  private long words() {
    return ((highest - lowest) >>> 6) + 1;
  }

  private long[] bitmap(long[] ids) {
    long[] bitmap = new long[(int) words()];
    for (long id : ids) {
      long bit = id - lowest;
      bitmap[(int) (bit >>> 6)] |= 1L << bit;
    }
    return bitmap;
  }

  private static long bitCount(long[] bitmap) {
    long bits = 0;
    for (long word : bitmap) {
      bits += Long.bitCount(word);
    }
    return bits;
  }
}
