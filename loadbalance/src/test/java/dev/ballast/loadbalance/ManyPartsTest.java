package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.engine.Endpoint;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What only many parts or many ranks bring about: deep levels, sparse loads, relocation, and teams.
 */
class ManyPartsTest {
  private final Random random = new Random(1);

  private static Options graph(int parts) {
    return Options.of(Method.GRAPH, parts);
  }

  /**
   * The grid is large enough to be relocated and coarsened while distributed, and gets most of its
   * parts after the trials.
   */
  @ParameterizedTest
  @EnumSource(names = {"FAST", "DEFAULT"})
  void aDeepPartitionIsTheSameAtAnyRankCount(Preset preset) {
    Problem grid = Problem.grid(200, 180);
    BiFunction<Communicator, int[], Partition> call =
        (comm, hand) ->
            graph(300).builder(comm).preset(preset).build().partition(grid.workload(hand));
    Outcome inOrder = Outcome.of(new int[][] {IntStream.range(0, grid.size()).toArray()}, call);
    for (int ranks : new int[] {2, 7}) {
      Outcome.of(grid.deal(ranks, random), call).assertSameAs(inOrder, ranks + " ranks");
    }
    assertThat(inOrder.partition().toleranceMet()).isTrue();
    assertThat(inOrder.partition().emptyParts()).isZero();
    // Rectangles of 10 by 12 would cut 6,220.
    assertThat(grid.evaluate(inOrder.parts(), 300, 1, random)[0].edgeCut())
        .isLessThan(preset == Preset.FAST ? 7500 : 7000);
  }

  @Test
  void fixedObjectsUnequalTargetsAndARepartitionGoDeepToo() {
    Problem grid = Problem.grid(190, 180);
    Options options =
        Options.sized(
            Method.GRAPH, IntStream.range(0, 150).mapToDouble(part -> part % 7).toArray());
    grid.fixedParts =
        IntStream.range(0, grid.size())
            .map(object -> object % 331 == 0 && object / 331 % 7 > 0 ? object / 331 : -1)
            .toArray();
    Outcome first = grid.partition(options, 1, random);
    grid.partition(options, 5, random).assertSameAs(first, "afresh");
    grid.weights =
        IntStream.range(0, grid.size()).mapToDouble(object -> object < 3000 ? 1.4 : 1).toArray();
    Outcome next = grid.repartition(options, first.parts(), 1, random);
    grid.repartition(options, first.parts(), 4, random).assertSameAs(next, "again");
    for (Outcome outcome : List.of(first, next)) {
      assertThat(outcome.partition().toleranceMet()).isTrue();
      assertThat(IntStream.range(0, grid.size()))
          .allMatch(at -> grid.fixedParts[at] < 0 || grid.fixedParts[at] == outcome.parts()[at]);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"RCB", "RIB", "HSFC", "BLOCK"})
  void teamsOfRanksFindTheCutsThatOneRankDoes(Method method) {
    Problem cloud = Problem.cloud(random, 3000, 3);
    cloud.weights = random.doubles(3000).map(lot -> lot * lot * lot).toArray();
    Options options = Options.of(method, 150);
    Outcome alone = cloud.partition(options, 1, random);
    double[] probes =
        Arrays.stream(cloud.positions)
            .flatMapToDouble(Arrays::stream)
            .map(at -> at * (1 + random.nextInt(2) * 0.01))
            .toArray();
    for (int ranks : new int[] {32, 45}) {
      Outcome inTeams = cloud.partition(options, ranks, random);
      inTeams.assertSameAs(alone, ranks + " ranks");
      if (method.needsCoordinates()) {
        assertThat(inTeams.partition().cuts().partsAt(probes))
            .isEqualTo(alone.partition().cuts().partsAt(probes));
      }
    }
  }

  /**
   * Each rank has a square of a grid, and there is a part for each. The budgets are about a quarter
   * above the counts.
   */
  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "GRAPH, 4, 4000, 4700, 440000",
    "GRAPH, 12, 10000, 11500, 1030000",
    "RCB, 8, 680, 620, 450000",
    "RCB, 16, 1080, 1010, 620000"
  })
  void theBusiestRankStaysWithinItsBudget(
      Method method, int across, long rounds, long messages, long bytes) {
    int side = 40;
    Problem grid = Problem.grid(side * across, side * across);
    int[][] hands = new int[across * across][];
    Arrays.setAll(
        hands,
        rank ->
            IntStream.range(0, side * side)
                .map(
                    at ->
                        (rank / across * side + at / side) * side * across
                            + rank % across * side
                            + at % side)
                .toArray());
    Endpoint[] endpoints = new Endpoint[hands.length];
    Outcome outcome =
        Outcome.of(
            hands,
            (comm, hand) -> {
              endpoints[comm.rank()] = Group.of(comm).endpoint();
              return Balancer.builder(comm).method(method).build().partition(grid.workload(hand));
            });
    assertThat(outcome.partition().toleranceMet()).isTrue();

    assertThat(greatest(endpoints, Endpoint::rounds)).isLessThan(rounds);
    assertThat(greatest(endpoints, Endpoint::messagesSent)).isLessThan(messages);
    assertThat(greatest(endpoints, each -> each.bytesSent() + each.bytesReceived()))
        .isLessThan(bytes);
  }

  private static long greatest(Endpoint[] endpoints, ToLongFunction<Endpoint> count) {
    return Arrays.stream(endpoints).mapToLong(count).max().orElseThrow();
  }
}
