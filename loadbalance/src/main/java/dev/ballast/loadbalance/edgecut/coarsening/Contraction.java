package dev.ballast.loadbalance.edgecut.coarsening;

import dev.ballast.loadbalance.edgecut.model.EdgeWeights;
import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.DistributedGraph;
import dev.ballast.loadbalance.multilevel.Anchors;
import dev.ballast.loadbalance.multilevel.Coarsener;
import dev.ballast.loadbalance.multilevel.Solution;
import dev.ballast.loadbalance.multilevel.VertexWeights;
import dev.ballast.transport.Internal;

/**
 * A coarser graph, in which each cluster of a finer one is a vertex, and the way between the two. A
 * coarse vertex lives on the rank of its cluster's leader, and has the least of its members' keys.
 */
@Internal
public final class Contraction implements Coarsener.Step<WeightedGraph, Solution> {

  private final WeightedGraph coarse;
  private final Clusters clusters;

  private Contraction(WeightedGraph coarse, Clusters clusters) {
    this.coarse = coarse;
    this.clusters = clusters;
  }

  /**
   * Collective: merges each vertex into its leader, which must have the same anchor.
   *
   * @param leaders an address for each vertex; a leader's is its own
   */
  public static Contraction of(WeightedGraph fine, long[] leaders) {
    return of(fine, new Clusters(fine, leaders));
  }

  static Contraction of(WeightedGraph fine, Clusters clusters) {
    CoarseRows rows = CoarseRows.of(fine, clusters);
    long[] keys = clusters.combine(vertex -> fine.keys()[vertex], Math::min);
    Anchors anchors = fine.anchors();
    WeightedGraph coarse =
        new WeightedGraph(
            new DistributedGraph(rows.halo(), rows.rows().offsets(), rows.rows().ends()),
            EdgeWeights.of(rows.rows().weights()),
            rows.halo().extend(keys),
            VertexWeights.of(clusters.weights),
            anchors.present()
                ? new Anchors(
                    true,
                    clusters.ofLeaders(anchors.parts()),
                    clusters.combine(anchors::pull, Anchors::combine))
                : Anchors.NONE);
    return new Contraction(coarse, clusters);
  }

  @Override
  public WeightedGraph coarse() {
    return coarse;
  }

  /** Collective: gives each fine vertex the part of its cluster. */
  public int[] spread(int[] coarseParts) {
    return clusters.spread(coarseParts);
  }

  @Override
  public Solution project(Solution solution) {
    return new Solution(spread(solution.parts()), solution.score());
  }

  /** Closes the coarse graph, and leaves the fine one open. */
  @Override
  public void close() {
    clusters.close();
    coarse.close();
  }
}
