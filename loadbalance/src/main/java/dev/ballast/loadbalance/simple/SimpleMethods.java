package dev.ballast.loadbalance.simple;

import dev.ballast.loadbalance.geometric.Division;
import dev.ballast.loadbalance.geometric.GeometricMethods;
import dev.ballast.loadbalance.input.Targets;
import dev.ballast.loadbalance.input.Units;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.stream.IntStream;

/** The methods whose only coordinate is the id. Each is collective. */
@Internal
public final class SimpleMethods {
  private SimpleMethods() {}

  /** Consecutive stretches of the ids. */
  public static Division block(Units units, Targets targets) {
    return GeometricMethods.alongKeys(units, targets, id -> id);
  }

  /** Consecutive stretches of the ids, after a seeded shuffle. */
  public static Division random(Units units, Targets targets, long seed) {
    long salt = HashCommon.murmurHash3(seed + 0x9e3779b97f4a7c15L);
    return GeometricMethods.alongKeys(units, targets, id -> HashCommon.murmurHash3(id ^ salt));
  }

  /** Deals the ids out in turn. Their positions come from sorting an equal block on each rank. */
  public static Division cyclic(Units units, Targets targets) {
    Group group = Group.of(units.comm());
    int[] sorters = block(units.unweighted(), Targets.equal(group.size())).leaves();
    try (CommPlan plan = CommPlan.create(group, sorters)) {
      long[] block = group.agree(() -> new long[plan.receiveCount()]);
      plan.doForward(units.ids(), 1, block);
      long first = group.exclusiveScan(block.length, Reduction.SUM);
      int[] leaves = group.agree(() -> new int[units.size()]);
      plan.doReverse(group.agree(() -> deal(block, first, targets.leaves())), 1, leaves);
      return new Division(leaves, null);
    }
  }

  private static int[] deal(long[] ids, long firstPosition, int leaves) {
    int[] order = IntStream.range(0, ids.length).toArray();
    LongArrays.radixSortIndirect(order, ids, false);
    int[] dealt = new int[ids.length];
    for (int i = 0; i < order.length; i++) {
      dealt[order[i]] = (int) ((firstPosition + i) % leaves);
    }
    return dealt;
  }
}
