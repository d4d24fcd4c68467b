package dev.ballast.loadbalance.multilevel.model;

import dev.ballast.loadbalance.graph.Halo;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;

/**
 * One level of the hierarchy: a symmetric graph without self-loops, spread over the ranks.
 *
 * <p>The <em>cost</em> of a partition is the weight of its cut edges, plus the pull of each vertex
 * that is away from its anchor. All such weights together stay below 2^60.
 *
 * <p>The order of vertices, and of the edges in a row, depends on the distribution. No decision may
 * follow from it: ties are broken by key.
 *
 * @param keys of the vertices and ghosts: distinct, and the same in any distribution
 * @param weights of the vertices
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record Graph(
    Halo halo,
    int[] offsets,
    int[] ends,
    EdgeWeights edgeWeights,
    long[] keys,
    long[] weights,
    Anchors anchors)
    implements AutoCloseable {

  public Group group() {
    return halo.group();
  }

  /** Returns the number of vertices on this rank. */
  public int size() {
    return weights.length;
  }

  /** Returns the number of vertices on all ranks. */
  public long total() {
    return halo.ownership().total();
  }

  /** Returns the number of this rank's vertices and ghosts together. */
  public int span() {
    return keys.length;
  }

  public long edgeWeight(int edge) {
    return edgeWeights.get(edge);
  }

  /** Returns the same graph with other anchors. Closing either closes both. */
  public Graph anchored(Anchors others) {
    return new Graph(halo, offsets, ends, edgeWeights, keys, weights, others);
  }

  @Override
  public void close() {
    halo.close();
  }
}
