package dev.ballast.loadbalance.edgecut.refinement;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.multilevel.Capacities;
import dev.ballast.loadbalance.multilevel.Effort;
import dev.ballast.loadbalance.multilevel.Solution;
import dev.ballast.transport.Internal;

/** Improves the partition of one level: fills empty parts, balances, and lowers the cost. */
@Internal
public record EdgeCutRefiner(Effort effort) {
  /** A sweep that gains less than this part of the cost is the last. */
  private static final int WORTHWHILE = 1000;

  /** Collective: given parts within their limits, never returns worse ones. */
  public Solution refine(WeightedGraph graph, Capacities capacities, int[] parts, long seed) {
    PartitionedGraph partition = new PartitionedGraph(graph, capacities, parts);
    Rebalancer rebalancer = new Rebalancer(partition);
    EmptyParts.fill(partition);
    rebalancer.balance();
    partition.loads.acceptOverloads();
    new Jet(partition, rebalancer, seed).improve(effort.patience());
    FlowRefiner borders = new FlowRefiner(partition);
    for (int sweep = 0; sweep < effort.sweeps(); sweep++) {
      long before = partition.cost();
      borders.sweep(effort.thickness());
      if (before - partition.cost() <= before / WORTHWHILE) {
        break;
      }
    }
    return partition.solution();
  }
}
