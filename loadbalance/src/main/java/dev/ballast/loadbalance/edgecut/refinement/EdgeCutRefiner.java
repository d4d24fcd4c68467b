package dev.ballast.loadbalance.edgecut.refinement;
import dev.ballast.loadbalance.multilevel.Score;
import dev.ballast.loadbalance.graph.X;
import dev.ballast.loadbalance.graph.Hashes;
import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.transport.Internal;
import dev.ballast.loadbalance.multilevel.EmptyParts;
import dev.ballast.loadbalance.multilevel.Capacities;
import dev.ballast.loadbalance.multilevel.Effort;
import dev.ballast.loadbalance.multilevel.Solution;

/** Improves the partition of one level: fills empty parts, balances, and lowers the cost. */
@Internal
public record EdgeCutRefiner(Effort effort) {
  /** A sweep that gains less than this part of the cost is the last. */
  private static final int WORTHWHILE = 1000;

  /** Collective: given parts within their limits, never returns worse ones. */
  public Solution refine(WeightedGraph graph, Capacities capacities, int[] parts, long seed) {
    X.t("proj");
    PartitionedGraph partition = new PartitionedGraph(graph, capacities, parts);
    Rebalancer rebalancer = new Rebalancer(partition);
    X.t("setup");
    long c0 = partition.cost();
    if (partition.score().emptyParts() > 0) { partition.move(EmptyParts.fill(graph, partition.parts, partition.loads)); }
    rebalancer.balance();
    partition.loads.acceptOverloads();
    X.t("bal");
    long c1 = partition.cost();
    Jet jet = new Jet(partition, seed);
Score start = partition.score(); partition.keep(); X.t("setup");
jet.anneal(effort.patience());
long annealed = partition.cost(); long ex = partition.loads.excess();
if (partition.score().emptyParts() > start.emptyParts()) { partition.move(EmptyParts.fill(graph, partition.parts, partition.loads)); }
rebalancer.balanceBriefly(); X.t("abal");
X.log("  ann " + 1.0 * annealed / c1 + " " + 1.0 * partition.cost() / c1 + " ex " + ex + " " + partition.loads.excess());
boolean failed = partition.loads.excess() > 0 || start.beats(partition.score());
if (failed) { partition.revert(); X.n("failed", 1); }
if (failed || partition.cost() - annealed > annealed / X.i("redo", 100)) { jet.descend(X.i("dpat", 1), rebalancer); }
    long c2 = partition.cost();
    if (effort.sweeps() > 0 && graph.total() >= X.i("flowFrom", 500) * (long) capacities.parts() && graph.total() >= X.i("flowMin", 0)) {
      FlowRefiner flows = new FlowRefiner(partition, rebalancer);
      for (int sweep = 0; sweep < effort.sweeps(); sweep++) {
        long before = partition.cost();
        flows.sweep(effort.thickness(), Hashes.of(seed, sweep));
        if (before - partition.cost() <= before / WORTHWHILE) { break; }
      }
    }
    X.log(String.format("n %d k %d bal %.3f jet %.3f flow %.3f  %.4g", graph.total(), capacities.parts(), 1.0 * c1 / c0, 1.0 * c2 / c1, 1.0 * partition.cost() / c2, 1.0 * partition.cost()));
    return partition.solution();
  }
}
