package dev.ballast.loadbalance.graph;

import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.function.LongToIntFunction;

/**
 * Deals jobs of known size out to the ranks. It lays them end to end, and gives each rank an equal
 * stretch.
 */
@Internal
public final class Dealer {
  private Dealer() {}

  /**
   * Collective: returns the rank for each job that this rank has a share of.
   *
   * @param shares how much this rank adds to each job, above 0
   */
  public static Long2IntOpenHashMap deal(Group group, Long2IntOpenHashMap shares) {
    LongToIntFunction home = job -> Math.floorMod(HashCommon.mix(job), group.size());
    long[] arrived =
        SparseAllToAll.deliver(
            group, Records.of(shares.keySet().toLongArray(), shares::get), 2, home);
    Long2LongOpenHashMap sizes = new Long2LongOpenHashMap();
    long work = 0;
    for (int at = 0; at < arrived.length; at += 2) {
      sizes.addTo(arrived[at], arrived[at + 1]);
      work += arrived[at + 1];
    }
    long before = group.exclusiveScan(work, Reduction.SUM);
    long total = group.allReduce(work, Reduction.SUM);

    Long2IntOpenHashMap ranks = new Long2IntOpenHashMap();
    shares.keySet().forEach((long job) -> ranks.put(job, 0));
    for (long job : sizes.keySet().toLongArray()) {
      ranks.put(job, (int) ((before + sizes.get(job) / 2) * group.size() / total));
      before += sizes.get(job);
    }
    long[] records = Records.of(ranks.keySet().toLongArray(), ranks::get);
    group.sparse().allReduceByKey(records, 2, Reduction.MAX, home);
    for (int at = 0; at < records.length; at += 2) {
      ranks.put(records[at], (int) records[at + 1]);
    }
    return ranks;
  }
}
