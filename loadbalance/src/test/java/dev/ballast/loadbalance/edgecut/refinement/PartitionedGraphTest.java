package dev.ballast.loadbalance.edgecut.refinement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.loadbalance.edgecut.Sample;
import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PartitionedGraphTest {
  private static final int PARTS = 40;

  private final Random random = new Random(1);

  @Test
  void itsFiguresEqualARecountAfterMovesAndReverts() {
    for (int ranks = 1; ranks <= 4; ranks++) {
      Sample sample = Sample.awkward(150, random).anchored(PARTS, random);
      long seed = random.nextLong();
      sample.spread(ranks, random, (graph, hand) -> wander(sample, graph, hand, new Random(seed)));
    }
  }

  private static void wander(Sample sample, WeightedGraph graph, int[] hand, Random shared) {
    int[] kept = sample.randomParts(PARTS, shared);
    int[] parts = kept;
    PartitionedGraph partition =
        new PartitionedGraph(graph, sample.capacities(PARTS, 1.03), Sample.pick(parts, hand));
    for (int step = 0; step < 25; step++) {
      switch (shared.nextInt(6)) {
        case 0 -> {
          partition.keep();
          kept = parts;
        }
        case 1 -> {
          partition.revert();
          parts = kept;
        }
        default -> {
          int[] before = parts;
          int[] others = sample.randomParts(PARTS, shared);
          parts = new int[sample.size()];
          Arrays.setAll(parts, vertex -> shared.nextInt(3) == 0 ? others[vertex] : before[vertex]);
          int[] own = Sample.pick(parts, hand);
          partition.move(
              IntArrayList.toList(
                  IntStream.range(0, hand.length).filter(i -> own[i] != before[hand[i]])),
              vertex -> own[vertex]);
        }
      }
      assertMatches(partition, sample, parts, hand);
    }
  }

  private static void assertMatches(
      PartitionedGraph partition, Sample sample, int[] parts, int[] hand) {
    assertThat(partition.parts).isEqualTo(partition.graph.halo().extend(Sample.pick(parts, hand)));
    assertThat(partition.cost()).isEqualTo(sample.cost(parts));
    long[] loads = sample.loads(parts, PARTS);
    long[] counts = new Sample(sample.size()).loads(parts, PARTS);
    for (int part : partition.parts) {
      assertThat(partition.loads.load(part)).isEqualTo(loads[part]);
      assertThat(partition.loads.vertices(part)).isEqualTo(counts[part]);
    }
    long limit = partition.loads.capacities().limits()[0];
    assertThat(partition.score().excess())
        .isEqualTo(Arrays.stream(loads).map(load -> Math.max(0, load - limit)).sum());
    assertThat(partition.score().emptyParts())
        .isEqualTo(Arrays.stream(counts).filter(count -> count == 0).count());
    assertThat(IntStream.range(0, hand.length).filter(i -> !partition.border.contains(i)))
        .allMatch(
            i -> sample.rows.get(hand[i]).stream().allMatch(e -> parts[e.end()] == parts[hand[i]]));
  }
}
