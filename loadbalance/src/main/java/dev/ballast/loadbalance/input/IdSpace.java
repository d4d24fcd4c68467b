package dev.ballast.loadbalance.input;

import dev.ballast.plan.Directory;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/**
 * The number and range of a set of ids, and the proof that the ranks' ids are all distinct.
 *
 * <p>Two cheap proofs cover the usual numberings: ranks whose ranges do not overlap, and ids dense
 * enough for a bitmap. Failing those, {@link Directory#requireDistinct} decides.
 */
public record IdSpace(long count, long lowest, long highest) {
  /** Collective: describes all ranks' ids, and throws on every rank if one occurs twice. */
  static IdSpace ofDistinct(Communicator comm, long[] ids) {
    IdSpace mine = of(ids);
    boolean distinctHere = Group.of(comm).agree(() -> ascending(ids) || mine.bitmapProves(ids));
    long[] sums = {ids.length, distinctHere ? 0 : 1};
    comm.allReduce(Region.of(sums), Reduction.SUM);

    long[] ranges = new long[2 * comm.size()];
    comm.allGather(Region.of(new long[] {mine.lowest, mine.highest}), Region.of(ranges));
    long[] lows = new long[comm.size()];
    long[] highs = new long[comm.size()];
    int occupied = 0;
    for (int at = 0; at < ranges.length; at += 2) {
      if (ranges[at] <= ranges[at + 1]) {
        lows[occupied] = ranges[at];
        highs[occupied++] = ranges[at + 1];
      }
    }
    if (occupied == 0) {
      return mine;
    }
    LongArrays.radixSort(lows, highs, 0, occupied);
    boolean disjoint = true;
    for (int i = 1; i < occupied; i++) {
      disjoint &= highs[i - 1] < lows[i];
    }

    IdSpace all =
        new IdSpace(sums[0], lows[0], Arrays.stream(highs, 0, occupied).max().orElseThrow());
    boolean proved = (disjoint && sums[1] == 0) || all.sharedBitmapProves(comm, ids);
    if (!proved) {
      Directory.requireDistinct(comm, ids);
    }
    return all;
  }

  /** Returns true if the range has no gaps and holds all these ids; false proves nothing. */
  boolean surelyHolds(long[] ids) {
    IdSpace others = of(ids);
    boolean gapless = highest - lowest == count - 1;
    return ids.length == 0 || (gapless && others.lowest >= lowest && others.highest <= highest);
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
