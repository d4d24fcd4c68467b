package dev.ballast.loadbalance.graph;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import java.util.function.LongToIntFunction;

/** One-off exchanges of records, each a fixed number of longs. */
@Internal
public final class SparseAllToAll {
  private SparseAllToAll() {}

  /** Returns where each item that a resized plan brings begins, then where the last one ends. */
  public static int[] startsOfArrivals(CommPlan plan) {
    int[] starts = new int[plan.receiveCount() + 1];
    for (int item = 0; item < plan.receiveCount(); item++) {
      starts[item + 1] = Math.addExact(starts[item], plan.receivedItemSize(item));
    }
    return starts;
  }

  /** Collective: sends each record to the rank that its first value picks; returns the arrivals. */
  public static long[] deliver(Group group, long[] records, int width, LongToIntFunction rankOf) {
    int[] ranks = group.agree(() -> new int[records.length / width]);
    Arrays.setAll(ranks, record -> rankOf.applyAsInt(records[width * record]));
    return deliver(group, records, width, ranks);
  }

  /** Collective: sends each record to its rank; returns the arrivals. */
  public static long[] deliver(Group group, long[] records, int width, int[] ranks) {
    try (CommPlan plan = CommPlan.create(group, ranks)) {
      long[] arrived = group.agree(() -> new long[Math.multiplyExact(width, plan.receiveCount())]);
      plan.doForward(records, width, arrived);
      return arrived;
    }
  }
}
