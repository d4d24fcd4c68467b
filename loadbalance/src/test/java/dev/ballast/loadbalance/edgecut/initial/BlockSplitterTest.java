package dev.ballast.loadbalance.edgecut.initial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.loadbalance.edgecut.Sample;
import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.multilevel.Score;
import dev.ballast.loadbalance.multilevel.Solution;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlockSplitterTest {
  private static final Comparator<Sample.Edge> BY_END_THEN_WEIGHT =
      Comparator.comparingInt(Sample.Edge::end).thenComparingLong(Sample.Edge::weight);

  private final Random random = new Random(1);

  @Test
  void eachBlockArrivesInOrderOfKeyFromAnyDistribution() {
    for (int ranks = 1; ranks <= 5; ranks++) {
      Sample sample = Sample.awkward(300, random).anchored(4, random);
      int[] blocks = random.ints(sample.size(), 0, 3).toArray();
      sample.spread(
          ranks,
          random,
          (graph, hand) -> {
            int[] labels =
                BlockSplitter.splitEach(
                    graph,
                    Sample.pick(blocks, hand),
                    3,
                    (block, subgraph) ->
                        checked(subgraph, sample, vertex -> blocks[vertex] == block));
            assertThat(labels).isEqualTo(hand);
          });
    }
  }

  @Test
  void theWinningTrialAnswersForTheWholeGraph() {
    for (int ranks = 1; ranks <= 5; ranks++) {
      Sample sample = Sample.awkward(300, random);
      sample.spread(
          ranks,
          random,
          (graph, hand) ->
              assertThat(
                      BlockSplitter.compete(
                          graph,
                          3,
                          (whole, trial) ->
                              new Solution(
                                  trial == 2
                                      ? checked(whole, sample, vertex -> true)
                                      : new int[whole.size()],
                                  new Score(0, 0, 9 - trial))))
                  .isEqualTo(hand));
    }
  }

  /** Returns the sample's number of each vertex. */
  private static int[] checked(WeightedGraph subgraph, Sample sample, IntPredicate member) {
    int[] order = IntStream.range(0, sample.size()).filter(member).toArray();
    IntArrays.quickSort(order, (a, b) -> Long.compare(Sample.key(a), Sample.key(b)));
    Sample arrived = Sample.of(subgraph);
    assertThat(arrived.size()).isEqualTo(order.length);
    for (int number = 0; number < order.length; number++) {
      int vertex = order[number];
      assertThat(arrived.weights[number]).isEqualTo(sample.weights[vertex]);
      assertThat(arrived.anchors.part(number)).isEqualTo(sample.anchors.part(vertex));
      assertThat(arrived.anchors.pull(number)).isEqualTo(sample.anchors.pull(vertex));
      List<Sample.Edge> row = arrived.rows.get(number);
      assertThat(row).isSortedAccordingTo(BY_END_THEN_WEIGHT);
      assertThat(row.stream().map(edge -> new Sample.Edge(order[edge.end()], edge.weight())))
          .containsExactlyInAnyOrderElementsOf(
              sample.rows.get(vertex).stream().filter(edge -> member.test(edge.end())).toList());
    }
    return order;
  }
}
