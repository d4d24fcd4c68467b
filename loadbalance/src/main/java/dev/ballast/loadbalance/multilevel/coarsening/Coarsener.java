package dev.ballast.loadbalance.multilevel.coarsening;

import dev.ballast.loadbalance.multilevel.model.Anchors;
import dev.ballast.loadbalance.multilevel.model.Capacities;
import dev.ballast.loadbalance.multilevel.model.Graph;
import dev.ballast.transport.Internal;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the next coarser level of a graph.
 *
 * @param goal the number of vertices at which to stop
 */
@Internal
public record Coarsener(Capacities capacities, long goal) {
  /** A level that keeps more than this share of the vertices is not worth having. */
  private static final double STALLED = 0.95;

  /** Collective: returns the next level, or null if this is the last. */
  public @Nullable Contraction coarsen(Graph graph, long seed) {
    if (graph.total() <= goal) {
      return null;
    }
    // Fewer than two thirds of the goal can be too heavy to pair, so the goal is always in reach.
    long heaviest = 3 * (capacities.total() / goal + 1);
    long lightest = capacities.total() / graph.total() / 16 + 1;
    Contraction contraction =
        Contraction.of(graph, cluster(graph, new Rules(kinds(graph), lightest, heaviest, seed)));
    if ((double) contraction.coarse().total() > STALLED * (double) graph.total()) {
      contraction.close();
      return null;
    }
    return contraction;
  }

  /**
   * Tells whether a level is far above the goal. Such levels take the most time and matter least.
   */
  public boolean isLarge(Graph graph) {
    return graph.total() > 8 * goal;
  }

  private Clusters cluster(Graph graph, Rules rules) {
    if (isLarge(graph)) {
      Clusters trees = settle(graph, rules, Matching.trees(graph, rules));
      if (trees.noneMergesPast(rules.heaviest())) {
        return trees;
      }
      trees.close(); // A hub has drawn too many.
    }
    return settle(graph, rules, Matching.pairs(graph, rules));
  }

  private Clusters settle(Graph graph, Rules rules, long[] leaders) {
    Leftovers.settle(graph, rules, capacities.parts(), leaders);
    return new Clusters(graph, leaders);
  }

  private static int[] kinds(Graph graph) {
    Anchors anchors = graph.anchors();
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
