package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Ranks;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every method promises. */
class BalancerTest {
  private final Random random = new Random(7);

  @ParameterizedTest
  @EnumSource
  void noObjectsGiveAnEmptyResult(Method method) {
    Ranks.run(
        3,
        comm -> {
          Balancer balancer = Balancer.builder(comm).method(method).build();
          Partition partition = balancer.partition(Workload.builder(new long[0]).build());
          assertThat(partition.parts()).isEmpty();
          assertThat(partition.imbalance()).isEqualTo(1.0);
          assertThat(partition.toleranceMet()).isTrue();
          assertThat(partition.emptyParts()).isEqualTo(3);
          try (CommPlan plan = partition.migrationPlan()) {
            assertThat(plan.receiveCount()).isZero();
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void spreadsOneRanksObjectsOverAll(Method method) {
    Workload all = Problem.grid(4, 3).workload(IntStream.range(0, 12).toArray());
    Workload bare = Workload.builder(new long[0]).build();
    Ranks.run(
        4,
        comm -> {
          Balancer balancer = Balancer.builder(comm).method(method).build();
          try (CommPlan plan = balancer.partition(comm.rank() == 2 ? all : bare).migrationPlan()) {
            assertThat(plan.receiveCount()).isEqualTo(3);
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void migrationTakesEachObjectToItsPartsRank(Method method) {
    Problem grid = Problem.grid(9, 7);
    for (int partCount : new int[] {2, 5, 13}) {
      int[] parts = grid.partition(method, partCount, 1, random);
      int[][] hands = grid.deal(5, random);
      Ranks.run(
          5,
          comm -> {
            int[] hand = hands[comm.rank()];
            Balancer balancer = Balancer.builder(comm).method(method).parts(partCount).build();
            Partition partition = balancer.partition(grid.workload(hand));
            Arrays.fill(partition.parts(), -1); // the caller's copy
            assertThat(partition.partCount()).isEqualTo(partCount);
            assertThat(partition.ranks())
                .isEqualTo(Arrays.stream(hand).map(i -> parts[i] * 5 / partCount).toArray());
            try (CommPlan plan = partition.migrationPlan()) {
              int[] arrived = new int[plan.receiveCount()];
              plan.doForward(hand, 1, arrived);
              assertThat(arrived)
                  .containsExactlyInAnyOrder(
                      IntStream.range(0, parts.length)
                          .filter(i -> parts[i] * 5 / partCount == comm.rank())
                          .toArray());
            }
          });
    }
  }

  @ParameterizedTest
  @EnumSource
  void leavesNoPartEmptyWhileThereAreObjects(Method method) {
    Problem grid = Problem.grid(4, 4);
    assertThat(Problem.sizes(grid.partition(method, 13, 3, random), 13)).doesNotContain(0);
    grid.weights = new double[16];
    grid.weights[5] = 1e9;
    assertThat(Problem.sizes(grid.partition(method, 13, 3, random), 13)).doesNotContain(0);
  }

  @ParameterizedTest
  @EnumSource
  void reportsEmptyPartsAndAMissedTolerance(Method method) {
    Problem path = Problem.grid(3, 1);
    Ranks.run(
        3,
        comm -> {
          Workload work = path.workload(new int[] {comm.rank()});
          Balancer.Builder builder = Balancer.builder(comm).method(method).parts(8);
          Partition partition = builder.build().partition(work);
          assertThat(comm.allGather(partition.parts())).doesNotHaveDuplicates();
          assertThat(partition.emptyParts()).isEqualTo(5);
          assertThat(partition.imbalance()).isEqualTo(8.0 / 3);
          assertThat(partition.toleranceMet()).isFalse();
          assertThat(builder.tolerance(8.0 / 3).build().partition(work).toleranceMet()).isTrue();
        });
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"CYCLIC", "RANDOM"}) // They ignore who is next to whom.
  void cutsAPathOfThreeOnce(Method method) {
    Problem path = Problem.grid(3, 1);
    int[] parts = path.partition(method, 2, 2, random);
    assertThat(Problem.sizes(parts, 2)).containsExactlyInAnyOrder(1, 2);
    assertThat(path.evaluate(parts, 2, 2, random)[0].edgeCut()).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource
  void balancesByWeightOrElseByCount(Method method) {
    Problem line = Problem.grid(16, 1);
    line.weights = new double[16];
    assertThat(Problem.sizes(line.partition(method, 2, 3, random), 2)).containsExactly(8, 8);
    Arrays.fill(line.weights, 0, 4, 1);
    assertThat(line.loads(line.partition(method, 2, 3, random), 2)).containsExactly(2, 2);
  }

  @ParameterizedTest
  @EnumSource
  void balancesPointsOnALineWithoutEdges(Method method) {
    Problem line = Problem.grid(1, 60);
    line.neighbours = new long[60][0];
    assertThat(Problem.sizes(line.partition(method, 5, 4, random), 5)).containsOnly(12);
  }

  @ParameterizedTest
  @EnumSource
  void theUnitOfWeightDoesNotMatter(Method method) {
    Problem grid = Problem.grid(20, 20);
    double[] weights = random.ints(400, 1, 8).asDoubleStream().toArray();
    grid.weights = weights;
    int[] expected = grid.partition(method, 6, 1, random);
    for (double unit : new double[] {Double.MIN_VALUE, 0x1p-900, 0x1p1021}) {
      grid.weights = Arrays.stream(weights).map(weight -> weight * unit).toArray();
      assertThat(grid.partition(method, 6, 3, random)).as("unit %s", unit).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @EnumSource
  void remembersNothingBetweenCalls(Method method) {
    Problem a = Problem.grid(5, 9);
    Problem b = Problem.grid(8, 3);
    int[][] handsOfA = a.deal(3, random);
    int[][] handsOfB = b.deal(3, random);
    Ranks.run(
        3,
        comm -> {
          Balancer balancer = Balancer.builder(comm).method(method).parts(5).build();
          Workload work = b.workload(handsOfB[comm.rank()]);
          int[] first = balancer.partition(work).parts();
          balancer.partition(a.workload(handsOfA[comm.rank()]));
          assertThat(balancer.partition(work).parts()).isEqualTo(first);
        });
  }

  @ParameterizedTest
  @EnumSource
  void givesTheSamePartsAtAnyRankCount(Method method) {
    Problem grid = Problem.grid(10, 10);
    // Tenths are inexact in binary, so a sum of doubles would depend on its order.
    double[] tenths = random.ints(100, 1, 4).mapToDouble(n -> n / 10.0).toArray();
    for (double[] weights : new double[][] {null, tenths}) {
      grid.weights = weights;
      int[] expected = grid.partition(method, 7, 1, random);
      for (int ranks : new int[] {1, 2, 3, 7}) {
        assertThat(grid.partition(method, 7, ranks, random)).isEqualTo(expected);
      }
    }
  }
}
