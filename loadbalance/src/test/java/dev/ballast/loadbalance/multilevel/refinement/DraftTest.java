package dev.ballast.loadbalance.multilevel.refinement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.loadbalance.multilevel.Sample;
import dev.ballast.loadbalance.multilevel.model.Graph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DraftTest {
  private static final int PARTS = 5;

  private final Random random = new Random(1);

  @Test
  void itsFiguresEqualARecountAfterMovesAndReverts() {
    for (int ranks = 1; ranks <= 4; ranks++) {
      Sample sample = Sample.awkward(150, random).anchored(PARTS, random);
      long seed = random.nextLong();
      sample.spread(ranks, random, (graph, hand) -> wander(sample, graph, hand, new Random(seed)));
    }
  }

  private static void wander(Sample sample, Graph graph, int[] hand, Random shared) {
    int[] kept = sample.randomParts(PARTS, shared);
    int[] parts = kept;
    Draft draft = new Draft(graph, sample.capacities(PARTS, 1.03), Sample.pick(parts, hand));
    for (int step = 0; step < 25; step++) {
      switch (shared.nextInt(6)) {
        case 0 -> {
          draft.keep();
          kept = parts;
        }
        case 1 -> {
          draft.revert();
          parts = kept;
        }
        default -> {
          int[] before = parts;
          int[] others = sample.randomParts(PARTS, shared);
          parts = new int[sample.size()];
          Arrays.setAll(parts, vertex -> shared.nextInt(3) == 0 ? others[vertex] : before[vertex]);
          int[] own = Sample.pick(parts, hand);
          draft.move(
              IntArrayList.toList(
                  IntStream.range(0, hand.length).filter(i -> own[i] != before[hand[i]])),
              vertex -> own[vertex]);
        }
      }
      assertMatches(draft, sample, parts, hand);
    }
  }

  private static void assertMatches(Draft draft, Sample sample, int[] parts, int[] hand) {
    assertThat(draft.parts).isEqualTo(draft.graph.halo().extend(Sample.pick(parts, hand)));
    assertThat(draft.cost()).isEqualTo(sample.cost(parts));
    assertThat(IntStream.range(0, PARTS).mapToLong(draft::load).toArray())
        .isEqualTo(sample.loads(parts, PARTS));
    assertThat(IntStream.range(0, PARTS).mapToLong(draft::vertices).toArray())
        .isEqualTo(new Sample(sample.size()).loads(parts, PARTS));
    assertThat(IntStream.range(0, hand.length).filter(i -> !draft.border.contains(i)))
        .allMatch(
            i -> sample.rows.get(hand[i]).stream().allMatch(e -> parts[e.end()] == parts[hand[i]]));
  }
}
