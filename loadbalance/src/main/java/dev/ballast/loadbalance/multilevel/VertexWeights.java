package dev.ballast.loadbalance.multilevel;

import dev.ballast.transport.Internal;
import java.util.Arrays;

/**
 * The weights of a rank's vertices, in fixed point.
 *
 * @param each empty where all weigh 1, as on the largest level of most graphs
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record VertexWeights(int size, long[] each) {
  public static VertexWeights of(long[] each) {
    return new VertexWeights(each.length, each);
  }

  public static VertexWeights ones(int size) {
    return new VertexWeights(size, new long[0]);
  }

  public long get(int vertex) {
    return each.length == 0 ? 1 : each[vertex];
  }

  public long sum() {
    return each.length == 0 ? size : Arrays.stream(each).sum();
  }
}
