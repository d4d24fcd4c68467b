package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Ranks;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * What every method promises. Each problem has both coordinates and neighbours. Methods that heed
 * weights pass {@link WeightedContract} too.
 */
abstract class MethodContract {
  final Method method;
  final Random random = new Random(7);

  MethodContract(Method method) {
    this.method = method;
  }

  /** Checks what the method promises of any result's balance. */
  abstract void assertBalanced(Problem problem, Options options, Outcome outcome, String label);

  @Test
  void keepsItsPromisesOnAwkwardProblemsFromAnyStart() {
    for (int seed = 0; seed < 80; seed++) {
      random.setSeed(seed);
      Problem problem =
          Problem.awkward(random, random.nextInt(seed % 2 == 0 ? 400 : 20)).linked(random);
      if (seed % 3 == 0) {
        problem.grouped(random);
      }
      Options options = Options.random(method, 1 + random.nextInt(seed % 7 == 0 ? 70 : 9), random);
      String label = "seed " + seed;

      Outcome outcome = problem.partition(options, 1, random);

      problem.partition(options, 2 + random.nextInt(4), random).assertSameAs(outcome, label);
      assertSound(problem, options, outcome, label);
      assertBalanced(problem, options, outcome, label);
    }
  }

  /** Checks the rules that every result keeps, and its figures against a plain count. */
  static void assertSound(Problem problem, Options options, Outcome outcome, String label) {
    Map<Long, Integer> partOfGroup = new HashMap<>();
    for (int i = 0; i < problem.size(); i++) {
      int part = outcome.parts()[i];
      assertThat(options.share(part)).as("the share of part %d, %s", part, label).isPositive();
      if (problem.groups != null && problem.groups[i] >= 0) {
        assertThat(partOfGroup.computeIfAbsent(problem.groups[i], group -> part))
            .as("the part of group %d, %s", problem.groups[i], label)
            .isEqualTo(part);
      }
    }
    int[] open = IntStream.range(0, options.parts()).filter(p -> options.share(p) > 0).toArray();
    Partition partition = outcome.partition();
    assertThat((long) partition.emptyParts())
        .as("empty parts, %s", label)
        .isEqualTo(Arrays.stream(outcome.sizes()).filter(size -> size == 0).count())
        .isEqualTo(options.parts() - Math.min(open.length, problem.unitWeights().length));

    double[] loads = problem.loads(outcome.parts(), options.parts());
    double total = Arrays.stream(loads).sum();
    double imbalance =
        Arrays.stream(open)
            .mapToDouble(part -> total == 0 ? 1 : loads[part] / (total * options.share(part)))
            .max()
            .orElseThrow();
    assertThat(partition.imbalance()).as(label).isCloseTo(imbalance, withinPercentage(1e-7));
    assertThat(partition.toleranceMet())
        .as(label)
        .isEqualTo(partition.imbalance() <= options.tolerance())
        .isEqualTo(partition.toleranceMiss().isEmpty());
  }

  @Test
  void givesTheSamePartsAtAnyRankCount() {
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

  @Test
  void remembersNothingBetweenCalls() {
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

  @Test
  void noObjectsGiveAnEmptyResult() {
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

  @Test
  void spreadsOneRanksObjectsOverAll() {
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

  @Test
  void migrationTakesEachObjectToItsPartsRank() {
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

  @Test
  void leavesNoPartEmptyWhileThereAreObjects() {
    Problem grid = Problem.grid(4, 4);
    Options lax = Options.of(method, 13).withTolerance(2);
    assertThat(grid.partition(lax, 3, random).sizes()).doesNotContain(0);
    assertThat(Problem.sizes(grid.partition(method, 13, 3, random), 13)).doesNotContain(0);
    grid.weights = new double[16];
    grid.weights[5] = 1e9;
    assertThat(Problem.sizes(grid.partition(method, 13, 3, random), 13)).doesNotContain(0);
  }

  @Test
  void reportsEmptyPartsAndAMissedTolerance() {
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
          assertThat(partition.toleranceMiss().orElseThrow()).contains("8 parts", "only 3");
          assertThat(builder.tolerance(8.0 / 3).build().partition(work).toleranceMet()).isTrue();
        });
  }

  @Test
  void balancesPointsOnALineWithoutEdges() {
    Problem line = Problem.grid(1, 60);
    line.neighbours = new long[60][0];
    assertThat(Problem.sizes(line.partition(method, 5, 4, random), 5)).containsOnly(12);
  }

  @Test
  void balancesByWeightOrElseByCount() {
    Problem line = Problem.grid(16, 1);
    line.weights = new double[16];
    assertThat(Problem.sizes(line.partition(method, 2, 3, random), 2)).containsExactly(8, 8);
    Arrays.fill(line.weights, 0, 4, 1);
    assertThat(line.loads(line.partition(method, 2, 3, random), 2)).containsExactly(2, 2);
  }

  @Test
  void theUnitOfWeightDoesNotMatter() {
    Problem grid = Problem.grid(50, 50);
    double[] weights = random.ints(2500, 1, 8).asDoubleStream().toArray();
    grid.weights = weights;
    int[] expected = grid.partition(method, 6, 1, random);
    for (double unit : new double[] {Double.MIN_VALUE, 0x1p-900, 0x1p1021}) {
      grid.weights = Arrays.stream(weights).map(weight -> weight * unit).toArray();
      assertThat(grid.partition(method, 6, 3, random)).as("unit %s", unit).isEqualTo(expected);
    }
  }

  @Test
  void aPartOfSizeZeroStaysEmpty() {
    Outcome outcome = Problem.grid(6, 4).partition(Options.sized(method, 0, 1, 0, 1, 0), 3, random);
    assertThat(outcome.sizes()).containsExactly(0, 12, 0, 12, 0);
    assertThat(outcome.partition().toleranceMet()).isTrue();
  }

  @Test
  void blamesAMissOnAnObjectThatNoPartCanHold() {
    Problem grid = Problem.grid(4, 4);
    grid.weights = IntStream.range(0, 16).mapToDouble(i -> i == 5 ? 15 : 1).toArray();
    assertThat(grid.partition(Options.of(method, 4), 3, random).partition().toleranceMiss())
        .get(STRING)
        .contains("tolerance of 1.03", "one object alone weighs 2.000 times");
  }

  @Test
  void blamesAMissOnAGroupThatNoPartCanHold() {
    Problem grid = Problem.grid(4, 4);
    grid.groups = LongStream.range(0, 16).map(i -> i % 2 == 0 ? 3 : -1).toArray();
    assertThat(grid.partition(Options.of(method, 4), 3, random).partition().toleranceMiss())
        .get(STRING)
        .contains("group alone weighs 2.000 times");
  }

  @Test
  void blamesAMissOnObjectsThatDoNotDivideEvenly() {
    Outcome outcome = Problem.grid(3, 1).partition(Options.of(method, 2), 2, random);
    assertThat(outcome.sizes()).containsExactlyInAnyOrder(1, 2);
    assertThat(outcome.partition().toleranceMiss())
        .get(STRING)
        .contains("1.33333 times its target", "too coarse");
  }

  @Test
  void keepsTheEndsOfAPathTogetherThoughTheyStartApart() {
    Problem path = Problem.grid(8, 1);
    path.groups = new long[] {0, -1, -1, -1, -1, -1, -1, 0};
    Options options = Options.of(method, 2);
    Outcome outcome =
        Outcome.of(
            new int[][] {{0, 1, 2}, {3, 4}, {5, 6, 7}},
            (comm, hand) -> options.build(comm).partition(path.workload(hand)));
    assertThat(outcome.parts()[0]).isEqualTo(outcome.parts()[7]);
    assertThat(outcome.sizes()[0]).isBetween(3, 5);
    assertBalanced(path, options, outcome, "a path");
  }

  @Test
  void refusesABadObjectOnEveryRankByItsId() {
    assertRefused(grid -> grid.ids[24] = 3, "duplicate id 3");
    assertRefused(grid -> grid.positions[17][1] = Double.NaN, "id 17 has coordinate NaN");
    assertRefused(grid -> grid.weights[11] = Double.NaN, "id 11 has weight NaN");
    assertRefused(grid -> grid.weights[11] = -1, "id 11 has weight -1");
    assertRefused(grid -> grid.neighbours[4][0] = 99, "id 4 has neighbour 99");
  }

  private void assertRefused(Consumer<Problem> spoil, String message) {
    Problem grid = Problem.grid(5, 5);
    grid.weights = new double[25];
    spoil.accept(grid);
    int[][] hands = grid.deal(3, random);
    Ranks.run(
        3,
        comm -> {
          Balancer balancer = Options.of(method, 4).build(comm);
          assertThatIllegalArgumentException()
              .isThrownBy(() -> balancer.partition(grid.workload(hands[comm.rank()])))
              .withMessageContaining(message);
        });
  }
}
