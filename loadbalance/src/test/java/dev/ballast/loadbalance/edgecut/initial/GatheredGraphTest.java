package dev.ballast.loadbalance.edgecut.initial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.loadbalance.edgecut.Sample;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GatheredGraphTest {
  private static final Comparator<Sample.Edge> BY_END_THEN_WEIGHT =
      Comparator.comparingInt(Sample.Edge::end).thenComparingLong(Sample.Edge::weight);

  private final Random random = new Random(1);

  @Test
  void everyRankGetsTheGraphInOrderOfKeyFromAnyDistribution() {
    for (int ranks = 1; ranks <= 5; ranks++) {
      Sample sample = Sample.awkward(300, random).anchored(4, random);
      int[] order = IntStream.range(0, sample.size()).toArray();
      IntArrays.quickSort(order, (a, b) -> Long.compare(Sample.key(a), Sample.key(b)));
      sample.spread(
          ranks,
          random,
          (graph, hand) -> {
            try (GatheredGraph gathered = GatheredGraph.of(graph)) {
              assertThat(gathered.ownParts(order)).isEqualTo(hand);
              assertIsReordered(Sample.of(gathered.whole()), sample, order);
            }
          });
    }
  }

  private static void assertIsReordered(Sample whole, Sample sample, int[] order) {
    assertThat(whole.size()).isEqualTo(sample.size());
    for (int number = 0; number < order.length; number++) {
      int vertex = order[number];
      assertThat(whole.weights[number]).isEqualTo(sample.weights[vertex]);
      assertThat(whole.anchors.part(number)).isEqualTo(sample.anchors.part(vertex));
      assertThat(whole.anchors.pull(number)).isEqualTo(sample.anchors.pull(vertex));
      List<Sample.Edge> row = whole.rows.get(number);
      assertThat(row).isSortedAccordingTo(BY_END_THEN_WEIGHT);
      assertThat(row.stream().map(edge -> new Sample.Edge(order[edge.end()], edge.weight())))
          .containsExactlyInAnyOrderElementsOf(sample.rows.get(vertex));
    }
  }
}
