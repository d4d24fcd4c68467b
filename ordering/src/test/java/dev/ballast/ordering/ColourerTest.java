package dev.ballast.ordering;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.loadbalance.Workload;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ColourerTest {
  private final Random random = new Random(1);

  private long[] colour(Sample graph, int ranks, UnaryOperator<Colourer.Builder> options) {
    return graph.onRanks(
        ranks,
        random,
        (comm, work, hand) -> {
          Colouring colouring = options.apply(Colourer.builder(comm)).build().colour(work);
          int[][] classes = colouring.classes();
          assertThat(classes.length).isEqualTo(colouring.colourCount());
          for (int colour = 0; colour < classes.length; colour++) {
            int wanted = colour;
            assertThat(classes[colour])
                .isEqualTo(
                    IntStream.range(0, hand.length)
                        .filter(at -> colouring.colours()[at] == wanted)
                        .toArray());
            assertThat(colouring.classSizes()[colour])
                .isPositive()
                .isEqualTo(comm.allReduce(classes[colour].length, Reduction.SUM));
          }
          return Arrays.stream(colouring.colours()).asLongStream().toArray();
        });
  }

  private static Set<Integer> conflicts(Sample graph, Distance distance, int vertex) {
    Set<Integer> others = distance == Distance.PARTIAL_TWO ? new HashSet<>() : graph.near(vertex);
    if (distance != Distance.ONE) {
      new HashSet<>(graph.rows().get(vertex)).forEach(end -> others.addAll(graph.rows().get(end)));
    }
    others.remove(vertex);
    return others;
  }

  private static boolean isValid(Sample graph, Distance distance, long[] colours) {
    return IntStream.range(0, graph.size())
        .allMatch(
            vertex ->
                colours[vertex] >= 0
                    && conflicts(graph, distance, vertex).stream()
                        .noneMatch(other -> colours[other] == colours[vertex]));
  }

  private static long count(long[] colours) {
    return 1 + Arrays.stream(colours).max().orElse(-1);
  }

  private static long spread(long[] colours) {
    LongSummaryStatistics sizes =
        Arrays.stream(colours)
            .boxed()
            .collect(groupingBy(colour -> colour, counting()))
            .values()
            .stream()
            .mapToLong(size -> size)
            .summaryStatistics();
    return sizes.getMax() - sizes.getMin();
  }

  @ParameterizedTest
  @EnumSource
  void isValidGreedyAndTheSameAtAnyRankCount(Distance distance) {
    for (int seed = 0; seed < 30; seed++) {
      random.setSeed(seed);
      Sample graph = Sample.awkward(seed % 3 == 0 ? 10 : 200, random);
      long[] first = colour(graph, 3, options -> options.distance(distance).recolourings(0));
      long[] colours = colour(graph, 1, options -> options.distance(distance));
      assertThat(isValid(graph, distance, first) && isValid(graph, distance, colours))
          .as("seed %d", seed)
          .isTrue();
      assertThat(count(colours)).isLessThanOrEqualTo(count(first));
      for (int vertex = 0; vertex < graph.size(); vertex++) {
        long own = colours[vertex];
        assertThat(
                conflicts(graph, distance, vertex).stream()
                    .mapToLong(other -> colours[other])
                    .filter(colour -> colour < own)
                    .distinct()
                    .count())
            .as("lower colours round a vertex")
            .isEqualTo(own);
      }
      assertThat(colour(graph, 2 + seed % 4, options -> options.distance(distance)))
          .as("seed %d", seed)
          .isEqualTo(colours);
    }
  }

  @ParameterizedTest
  @EnumSource
  void evenClassesStayValidAndTheSameAtAnyRankCount(Distance distance) {
    for (int seed = 0; seed < 12; seed++) {
      random.setSeed(seed);
      Sample graph = Sample.awkward(200, random);
      long[] plain = colour(graph, 1, options -> options.distance(distance));
      long[] even = colour(graph, 1, options -> options.distance(distance).evenClasses(true));
      assertThat(isValid(graph, distance, even)).as("seed %d", seed).isTrue();
      assertThat(count(even)).isEqualTo(count(plain));
      assertThat(spread(even)).isLessThanOrEqualTo(spread(plain));
      assertThat(colour(graph, 2, options -> options.distance(distance).evenClasses(true)))
          .isEqualTo(even);
    }
  }

  /** It is large and scattered enough to be relocated. */
  @Test
  void aLargeGridGetsEvenClassesAndRecolouringSavesColours() {
    Sample grid = Sample.grid(200, 200, random);
    long[] even = colour(grid, 3, options -> options.distance(Distance.TWO).evenClasses(true));
    assertThat(isValid(grid, Distance.TWO, even)).isTrue();
    assertThat(spread(even)).isLessThanOrEqualTo(1);
    assertThat(colour(grid, 1, options -> options.distance(Distance.TWO).evenClasses(true)))
        .isEqualTo(even);
    assertThat(count(even))
        .isLessThan(
            count(colour(grid, 2, options -> options.distance(Distance.TWO).recolourings(0))));
    assertThat(colour(grid, 2, options -> options.seed(1)))
        .isNotEqualTo(colour(grid, 2, options -> options));
  }

  @ParameterizedTest
  @EnumSource
  void theCheckAgreesWithAModel(Distance distance) {
    Set<Boolean> seen = new HashSet<>();
    for (int seed = 0; seed < 60; seed++) {
      random.setSeed(seed);
      Sample graph = Sample.awkward(12, random);
      long[] colours =
          random
              .longs(graph.size(), seed % 10 == 0 ? -1 : 1, 20)
              .map(colour -> colour * 1000)
              .toArray();
      boolean valid = isValid(graph, distance, colours);
      seen.add(valid);
      graph.onRanks(
          1 + seed % 3,
          random,
          (comm, work, hand) -> {
            assertThat(
                    Colourer.builder(comm)
                        .distance(distance)
                        .build()
                        .isValid(
                            work,
                            Arrays.stream(hand).map(vertex -> (int) colours[vertex]).toArray()))
                .isEqualTo(valid);
            return new long[hand.length];
          });
    }
    assertThat(seen).hasSize(2);
  }

  @Test
  void inOrderOfIdAGridGetsRedAndBlackAndAPathThreeColoursAtDistanceTwo() {
    for (Sample graph : List.of(Sample.grid(15, 15, random), Sample.grid(200, 1, random))) {
      Arrays.sort(graph.ids());
      Distance distance = graph.size() == 200 ? Distance.TWO : Distance.ONE;
      assertThat(colour(graph, 3, options -> options.distance(distance).inIdOrder(true)))
          .isEqualTo(
              LongStream.range(0, graph.size())
                  .map(vertex -> vertex % (distance == Distance.ONE ? 2 : 3))
                  .toArray());
    }
  }

  @Test
  void anEdgeListedFromOneEndCountsAndIsReported() {
    Ranks.run(
        2,
        comm -> {
          Workload work =
              Workload.builder(new long[] {comm.rank()})
                  .neighbours(new int[] {0, comm.rank()}, new long[comm.rank()])
                  .build();
          for (Distance distance : List.of(Distance.ONE, Distance.TWO)) {
            Colouring colouring = Colourer.builder(comm).distance(distance).build().colour(work);
            assertThat(colouring.colourCount()).isEqualTo(2);
            assertThat(colouring.warnings()).singleElement().asString().contains("id 1 lists id 0");
          }
        });
  }

  @Test
  void badCallsThrowOnEveryRankAndLeaveItUsable() {
    Ranks.run(
        2,
        comm -> {
          Workload work =
              Workload.builder(new long[] {comm.rank()})
                  .neighbours(new int[2], new long[0])
                  .build();
          Colourer colourer = Colourer.builder(comm).build();
          assertThatThrownBy(
                  () -> Colourer.builder(comm).distance(Distance.PARTIAL_TWO).build().colour(work))
              .hasMessageContaining("needs nets");
          assertThatThrownBy(
                  () -> colourer.colour(Workload.builder(new long[] {comm.rank()}).build()))
              .hasMessageContaining("needs neighbours");
          assertThatThrownBy(() -> Colourer.builder(comm).recolourings(-1).build().colour(work))
              .hasMessageContaining("recolourings is -1");
          assertThatThrownBy(() -> Colourer.builder(comm).seed(comm.rank()).build().colour(work))
              .hasMessageContaining("seed 0")
              .hasMessageContaining("seed 1");
          assertThatThrownBy(() -> colourer.isValid(work, new int[1 + comm.rank()]))
              .hasMessageContaining("rank 1")
              .hasMessageContaining("colours has length 2");
          assertThat(colourer.colour(work).colours()).containsExactly(0);
        });
  }
}
