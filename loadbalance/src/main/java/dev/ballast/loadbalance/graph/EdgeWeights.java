package dev.ballast.loadbalance.graph;

import dev.ballast.transport.Internal;

/**
 * The weights of a graph's edges, all above zero.
 *
 * @param each empty where all are {@code uniform}, as on the largest level of most graphs
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record EdgeWeights(long[] each, long uniform) {
  public static EdgeWeights of(long[] each) {
    return new EdgeWeights(each, 0);
  }

  public static EdgeWeights all(long weight) {
    return new EdgeWeights(new long[0], weight);
  }

  /**
   * Tells whether an edge is so light beside its vertex's heaviest that merging would hide a seam.
   */
  public static boolean isFaint(long weight, long heaviest) {
    return weight < heaviest / 32;
  }

  public boolean isUniform() {
    return uniform != 0;
  }

  public long get(int edge) {
    return uniform != 0 ? uniform : each[edge];
  }
}
