package dev.ballast.loadbalance.multilevel;

import dev.ballast.transport.Internal;
import java.util.Arrays;

/**
 * The weights of a rank's vertices, in fixed point.
 *
 * @param each empty where all are {@code uniform}ly 1, as on the largest level of most graphs
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record VertexWeights(int size, boolean uniform, long[] each) {
  public static VertexWeights of(long[] each) {
    return new VertexWeights(each.length, false, each);
  }

  public static VertexWeights ones(int size) {
    return new VertexWeights(size, true, new long[0]);
  }

  public long get(int vertex) {
    return uniform ? 1 : each[vertex];
  }

  public long sum() {
    return uniform ? size : Arrays.stream(each).sum();
  }
}
