package dev.ballast.loadbalance.edgecut.connection;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.input.Targets;
import dev.ballast.loadbalance.multilevel.Capacities;
import dev.ballast.loadbalance.quality.Balance;
import dev.ballast.transport.Reduction;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * The parts of this rank's vertices, and what the whole partition is judged by.
 *
 * @param splitParts the parts that are in several pieces
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Candidate(int[] parts, long[] loads, long splitParts, long pieces, long cost) {
  private static final Comparator<Candidate> ORDER =
      Comparator.comparingLong(Candidate::splitParts)
          .thenComparingLong(Candidate::pieces)
          .thenComparingLong(Candidate::cost);

  /** Collective. */
  static Candidate of(Pieces pieces) {
    WeightedGraph graph = pieces.graph;
    long[] weights = pieces.weights();
    long[] counts = pieces.sumByPart(piece -> 1);
    return new Candidate(
        graph.group().agree(() -> Arrays.copyOf(pieces.parts, graph.size())),
        pieces.sumByPart(piece -> weights[piece]),
        Arrays.stream(counts).filter(count -> count > 1).count(),
        Arrays.stream(counts).sum(),
        cost(graph, pieces.parts));
  }

  private static long cost(WeightedGraph graph, int[] parts) {
    int[] offsets = graph.offsets();
    int[] ends = graph.ends();
    long cost = 0;
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      cost += graph.anchors().cost(vertex, parts[vertex]);
      for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        if (parts[vertex] < parts[ends[edge]]) {
          cost += graph.edgeWeight(edge);
        }
      }
    }
    return graph.group().allReduce(cost, Reduction.SUM);
  }

  boolean beats(Candidate other) {
    return ORDER.compare(this, other) < 0;
  }

  /** Returns the weight above the limits. */
  long excess(Capacities capacities) {
    return IntStream.range(0, loads.length)
        .mapToLong(part -> Math.max(0, loads[part] - capacities.limits()[part]))
        .sum();
  }

  /** Returns the very figure that the result will report. */
  double imbalance(Targets targets) {
    long total = Arrays.stream(loads).sum();
    return IntStream.range(0, loads.length)
        .mapToDouble(
            part ->
                Balance.load(
                    loads[part], total, targets.shareOfLeaves(part, 1), targets.allShares()))
        .reduce(1, Math::max);
  }
}
