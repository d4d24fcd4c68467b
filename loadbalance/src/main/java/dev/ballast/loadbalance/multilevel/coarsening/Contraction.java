package dev.ballast.loadbalance.multilevel.coarsening;

import dev.ballast.loadbalance.multilevel.model.Anchors;
import dev.ballast.loadbalance.multilevel.model.EdgeWeights;
import dev.ballast.loadbalance.multilevel.model.Graph;
import dev.ballast.transport.Internal;

/**
 * A coarser graph, in which each cluster of a finer one is a vertex, and the way between the two. A
 * coarse vertex lives on the rank of its cluster's leader, and has the least of its members' keys.
 */
@Internal
public final class Contraction implements AutoCloseable {

  private final Graph coarse;
  private final Clusters clusters;

  private Contraction(Graph coarse, Clusters clusters) {
    this.coarse = coarse;
    this.clusters = clusters;
  }

  /**
   * Collective: merges each vertex into its leader, which must have the same anchor.
   *
   * @param leaders an address for each vertex; a leader's is its own
   */
  public static Contraction of(Graph fine, long[] leaders) {
    return of(fine, new Clusters(fine, leaders));
  }

  static Contraction of(Graph fine, Clusters clusters) {
    CoarseRows rows = CoarseRows.of(fine, clusters);
    long[] keys = clusters.combine(vertex -> fine.keys()[vertex], Math::min);
    Anchors anchors = fine.anchors();
    Graph coarse =
        new Graph(
            rows.halo(),
            rows.rows().offsets(),
            rows.rows().ends(),
            EdgeWeights.of(rows.rows().weights()),
            rows.halo().extend(keys),
            clusters.weights,
            anchors.present()
                ? new Anchors(
                    true,
                    clusters.ofLeaders(anchors.parts()),
                    clusters.combine(anchors::pull, Anchors::combine))
                : Anchors.NONE);
    return new Contraction(coarse, clusters);
  }

  public Graph coarse() {
    return coarse;
  }

  /** Collective: gives each fine vertex the part of its cluster. */
  public int[] project(int[] coarseParts) {
    return clusters.spread(coarseParts);
  }

  /** Closes the coarse graph, and leaves the fine one open. */
  @Override
  public void close() {
    clusters.close();
    coarse.close();
  }
}
