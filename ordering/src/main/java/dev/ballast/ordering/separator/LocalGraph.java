package dev.ballast.ordering.separator;

import dev.ballast.loadbalance.edgecut.model.RowBuilder;
import dev.ballast.loadbalance.graph.EdgeWeights;
import dev.ballast.loadbalance.graph.Subgraph;
import dev.ballast.plan.columns.Rows;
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

  /** Returns a block that has come to this rank, with its parallel edges merged. */
  public static LocalGraph of(Subgraph block, long[] weights) {
    int[] offsets = block.offsets();
    int[] same = Rows.range(0, block.size());
    EdgeWeights given = EdgeWeights.of(block.edgeWeights());
    RowBuilder rows = new RowBuilder(block.size(), block.size(), offsets[block.size()]);
    for (int vertex = 0; vertex < block.size(); vertex++) {
      rows.addAll(offsets[vertex], offsets[vertex + 1], block.ends(), same, given);
      rows.endRow();
    }
    return new LocalGraph(rows.offsets(), rows.ends(), EdgeWeights.of(rows.weights()), weights);
  }
}
