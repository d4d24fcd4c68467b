package dev.ballast.ordering.separator;

import dev.ballast.loadbalance.graph.EdgeWeights;
import dev.ballast.transport.Internal;

/**
 * A graph that is all on one rank: symmetric, without self-loops or parallel edges. The arrays of
 * edges may be longer than the rows need.
 *
 * @param weights of the vertices, all above zero
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record LocalGraph(int[] offsets, int[] ends, EdgeWeights edgeWeights, long[] weights) {
  public int size() {
    return weights.length;
  }

  public int degree(int vertex) {
    return offsets[vertex + 1] - offsets[vertex];
  }

  public long totalWeight() {
    long total = 0;
    for (long weight : weights) {
      total += weight;
    }
    return total;
  }
}
