package dev.ballast.transport.engine;

import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.memory.Combiner;
import dev.ballast.transport.memory.View;
import java.util.Arrays;
import java.util.function.LongToIntFunction;

/** One rank's share of {@link SparseCollectives#allReduceByKey}. */
record KeyedReduction(Steps steps, int width, Reduction reduction, LongToIntFunction homeOf) {
  /** Completes records that have made their hops shorter than this one. */
  void reduce(long[] records, int hop) {
    if (hop >= steps.size()) {
      return;
    }
    int to = (steps.rank() + hop) % steps.size();
    int from = Math.floorMod(steps.rank() - hop, steps.size());
    boolean[] leaves = new boolean[records.length / width];
    int leaving = 0;
    for (int record = 0; record < leaves.length; record++) {
      int distance = homeOf.applyAsInt(records[width * record]) - steps.rank();
      leaves[record] = ((distance < 0 ? distance + steps.size() : distance) & hop) != 0;
      leaving += leaves[record] ? 1 : 0;
    }
    long[] sent = new long[width * leaving];
    long[] kept = new long[records.length - sent.length];
    deal(records, leaves, sent, kept, /* back= */ false);

    long[] length = new long[1];
    swap(to, new long[] {sent.length}, from, length);
    long[] arrived = new long[(int) length[0]];
    swap(to, sent, from, arrived);
    long[] merged = merge(kept, arrived);
    reduce(merged, 2 * hop);
    copyValues(merged, kept);
    copyValues(merged, arrived);
    swap(from, arrived, to, sent);
    deal(records, leaves, sent, kept, /* back= */ true);
  }

  private void deal(long[] records, boolean[] leaves, long[] sent, long[] kept, boolean back) {
    for (int record = 0, sentAt = 0, keptAt = 0; record < leaves.length; record++) {
      long[] pile = leaves[record] ? sent : kept;
      int at = width * (leaves[record] ? sentAt++ : keptAt++);
      if (back) {
        System.arraycopy(pile, at, records, width * record, width);
      } else {
        System.arraycopy(records, width * record, pile, at, width);
      }
    }
  }

  private void swap(int to, long[] out, int from, long[] in) {
    if (in.length > 0) {
      steps.addReceive(from).data().set((View) Region.of(in));
    }
    if (out.length > 0) {
      steps.addSend(to).data().set((View) Region.of(out));
    }
    steps.complete();
  }

  private long[] merge(long[] one, long[] other) {
    long[] merged = new long[one.length + other.length];
    int end = 0;
    for (int a = 0, b = 0; a < one.length || b < other.length; end += width) {
      int order = a == one.length ? 1 : b == other.length ? -1 : Long.compare(one[a], other[b]);
      System.arraycopy(order <= 0 ? one : other, order <= 0 ? a : b, merged, end, width);
      for (int field = 1; order == 0 && field < width; field++) {
        merged[end + field] = Combiner.apply(reduction, one[a + field], other[b + field]);
      }
      a += order <= 0 ? width : 0;
      b += order >= 0 ? width : 0;
    }
    return Arrays.copyOf(merged, end);
  }

  private void copyValues(long[] all, long[] some) {
    for (int from = 0, to = 0; to < some.length; from += width) {
      if (all[from] == some[to]) {
        System.arraycopy(all, from, some, to, width);
        to += width;
      }
    }
  }
}
