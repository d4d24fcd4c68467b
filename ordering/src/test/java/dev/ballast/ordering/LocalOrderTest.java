package dev.ballast.ordering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.loadbalance.Workload;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocalOrderTest {
  private final Random random = new Random(1);

  private int[] shuffled(int size) {
    return IntArrays.shuffle(IntStream.range(0, size).toArray(), random);
  }

  private static int[] vertices(LocalOrder order, Workload work, int[] hand) {
    return Arrays.stream(order.of(work)).map(at -> hand[at]).toArray();
  }

  @ParameterizedTest
  @EnumSource(names = {"ID", "REVERSE_CUTHILL_MCKEE"})
  void theSameObjectsComeOutAlikeWhateverElseTheyList(LocalOrder order) {
    for (int seed = 0; seed < 50; seed++) {
      Sample graph = Sample.awkward(100, random);
      int[] hand = Arrays.copyOf(shuffled(graph.size()), random.nextInt(graph.size() + 1));
      int[] vertices = vertices(order, graph.workload(hand), hand);
      assertThat(vertices).containsExactlyInAnyOrder(hand);
      IntArrays.shuffle(hand, random);
      assertThat(vertices(order, graph.workload(hand), hand)).isEqualTo(vertices);
    }
  }

  @Test
  void cuthillMcKeeGivesAGridTheBandwidthOfItsShortSide() {
    Sample grid = Sample.grid(60, 9, random);
    // Its vertex of least degree is in the middle, so the search has to find an end.
    grid.rows().get(30).removeIf(end -> end < 60);
    grid.rows().get(29).remove((Integer) 30);
    grid.rows().get(31).remove((Integer) 30);
    int[] hand = shuffled(grid.size());
    List<Integer> order =
        Arrays.stream(vertices(LocalOrder.REVERSE_CUTHILL_MCKEE, grid.workload(hand), hand))
            .boxed()
            .toList();
    for (int vertex = 0; vertex < grid.size(); vertex++) {
      for (int end : grid.rows().get(vertex)) {
        assertThat(order.indexOf(end) - order.indexOf(vertex)).isLessThanOrEqualTo(11);
      }
    }
  }

  @Test
  void theReversePutsAStarsHubAfterAllButOneOfItsLeaves() {
    Sample star = Sample.edgeless(9, random);
    IntStream.range(1, 9).forEach(leaf -> star.join(0, leaf));
    int[] hand = shuffled(9);
    assertThat(vertices(LocalOrder.REVERSE_CUTHILL_MCKEE, star.workload(hand), hand)[7]).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void theCurveStepsFromEachPointOfALatticeToOneBesideIt(int dimensions) {
    // Each point is there twice, and its lesser id comes first.
    int[] hand = shuffled(2 << (3 * dimensions));
    double[] coordinates = new double[dimensions * hand.length];
    Arrays.setAll(
        coordinates, at -> ((hand[at / dimensions] >> (1 + 3 * (at % dimensions))) & 7) - 3);
    int[] order =
        LocalOrder.HILBERT.of(
            Workload.builder(Arrays.stream(hand).asLongStream().toArray())
                .coordinates(dimensions, coordinates)
                .build());
    for (int step = 1; step < order.length; step++) {
      int from = order[step - 1];
      int to = order[step];
      assertThat(
              IntStream.range(0, dimensions)
                  .mapToDouble(
                      axis ->
                          Math.abs(
                              coordinates[dimensions * from + axis]
                                  - coordinates[dimensions * to + axis]))
                  .sum())
          .isEqualTo(1 - step % 2);
      assertThat(hand[to] % 2).isEqualTo(step % 2);
    }
  }

  @Test
  void missingOrBadDataIsNamed() {
    Workload bare = Workload.builder(new long[] {5}).build();
    assertThatThrownBy(() -> LocalOrder.HILBERT.of(bare)).hasMessageContaining("needs coordinates");
    assertThatThrownBy(() -> LocalOrder.REVERSE_CUTHILL_MCKEE.of(bare))
        .hasMessageContaining("needs neighbours");
    assertThatThrownBy(
            () ->
                LocalOrder.HILBERT.of(
                    Workload.builder(new long[] {5})
                        .coordinates(1, new double[] {Double.NaN})
                        .build()))
        .hasMessageContaining("id 5");
  }
}
