package dev.ballast.loadbalance.edgecut.coarsening;
import dev.ballast.loadbalance.graph.X;
import dev.ballast.loadbalance.multilevel.Frontier;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.multilevel.Anchors;
import dev.ballast.loadbalance.multilevel.Capacities;
import dev.ballast.loadbalance.multilevel.Coarsener;
import dev.ballast.loadbalance.multilevel.Solution;
import dev.ballast.transport.Internal;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the next coarser level of a graph.
 *
 * @param goal the number of vertices at which to stop
 */
@Internal
public record GraphCoarsener(long totalWeight, long goal, Frontier frontier)
    implements Coarsener<WeightedGraph, Solution> {
  /** A level that keeps more than this share of the vertices is not worth having. */
  private static final double STALLED = 0.95;

  /** Collective: returns the next level, or null if this is the last. */
  @Override
  public @Nullable Contraction coarsen(WeightedGraph graph, long seed) {
    if (graph.total() <= goal) {
      return null;
    }
    // Fewer than two thirds of the goal can be too heavy to pair, so the goal is always in reach.
    long heaviest = 3 * (totalWeight / Math.max(goal, Math.min(graph.total() / X.i("capShrink", 8), 50L * frontier.tree().leaves())) + 1);
    long lightest = totalWeight / graph.total() / 16 + 1;
    Clusters clusters = cluster(graph, new MergeRules(kinds(graph), lightest, heaviest, seed)); X.t("match"); Contraction contraction = Contraction.of(graph, clusters); X.t("contr");
    if ((double) contraction.coarse().total() > STALLED * (double) graph.total()) {
      contraction.close();
      return null;
    }
    return contraction;
  }

  /**
   * Tells whether a level is far above the goal. Such levels take the most time and matter least.
   */
  public boolean isLarge(WeightedGraph graph) {
    return graph.total() > 8 * goal;
  }

  private Clusters cluster(WeightedGraph graph, MergeRules rules) {
    if (isLarge(graph)) {
      Clusters trees = settle(graph, rules, Matching.trees(graph, rules));
      if (trees.noneMergesPast(rules.heaviest())) {
        return trees;
      }
      trees.close(); // A hub has drawn too many.
    }
    return settle(graph, rules, Matching.pairs(graph, rules));
  }

  private Clusters settle(WeightedGraph graph, MergeRules rules, long[] leaders) {
    TwoHopMatching.settle(graph, rules, frontier.size(), leaders);
    return new Clusters(graph, leaders);
  }

  private int[] kinds(WeightedGraph graph) { Anchors anchors = frontier.anchors(graph.anchors());
    return anchors.present()
        ? graph
            .halo()
            .extend(
                graph
                    .group()
                    .agree(() -> IntStream.range(0, graph.size()).map(anchors::kind).toArray()))
        : new int[0];
  }
}
