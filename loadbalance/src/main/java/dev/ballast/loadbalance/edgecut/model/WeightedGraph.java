package dev.ballast.loadbalance.edgecut.model;

import dev.ballast.loadbalance.graph.DistributedGraph;
import dev.ballast.loadbalance.graph.Halo;
import dev.ballast.loadbalance.multilevel.Anchors;
import dev.ballast.loadbalance.multilevel.VertexWeights;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;

/**
 * One level of the hierarchy: a graph with weights on its vertices and edges.
 *
 * <p>The <em>cost</em> of a partition is the weight of its cut edges, plus the pull of each vertex
 * that is away from its anchor. All such weights together stay below 2^60.
 *
 * <p>No decision may follow from the order of vertices or edges: ties are broken by key.
 *
 * @param keys of the vertices and ghosts: distinct, and the same in any distribution
 * @param weights of the vertices
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record WeightedGraph(
    DistributedGraph topology,
    EdgeWeights edgeWeights,
    long[] keys,
    VertexWeights weights,
    Anchors anchors)
    implements AutoCloseable {

  public Halo halo() {
    return topology.halo();
  }

  public int[] offsets() {
    return topology.offsets();
  }

  public int[] ends() {
    return topology.ends();
  }

  public Group group() {
    return topology.group();
  }

  /** Returns the number of vertices on this rank. */
  public int size() {
    return weights.size();
  }

  /** Returns the number of vertices on all ranks. */
  public long total() {
    return halo().ownership().total();
  }

  /** Returns the number of this rank's vertices and ghosts together. */
  public int span() {
    return keys.length;
  }

  public long weight(int vertex) {
    return weights.get(vertex);
  }

  public long edgeWeight(int edge) {
    return edgeWeights.get(edge);
  }

  /** Returns the same graph with other anchors. Closing either closes both. */
  public WeightedGraph anchored(Anchors others) {
    return new WeightedGraph(topology, edgeWeights, keys, weights, others);
  }

  @Override
  public void close() {
    halo().close();
  }
}
