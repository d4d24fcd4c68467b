package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.ballast.transport.Ranks;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(names = {"RCB", "RIB", "HSFC"})
class CutsTest {
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  private final Method method;
  private final Random random = new Random(3);

  CutsTest(Method method) {
    this.method = method;
  }

  @Test
  void everyUntiedObjectLiesInItsPartOnEveryRank() {
    for (int seed = 0; seed < 30; seed++) {
      random.setSeed(seed);
      Problem cloud = Problem.cloud(random, 1 + random.nextInt(200), 1 + seed % 3);
      cloud.weights = seed % 2 == 0 ? null : random.doubles(cloud.size()).toArray();
      Options options = Options.random(method, 1 + random.nextInt(30), random);
      double[] all = Arrays.stream(cloud.positions).flatMapToDouble(Arrays::stream).toArray();
      int[][] answers = new int[3][];
      Outcome outcome =
          Outcome.of(
              cloud.deal(3, random),
              (comm, hand) -> {
                Partition partition = options.build(comm).partition(cloud.workload(hand));
                answers[comm.rank()] = partition.cuts().partsAt(all);
                return partition;
              });
      for (int[] answer : answers) {
        assertThat(answer).as("seed %d", seed).isEqualTo(outcome.parts());
      }
    }
  }

  @Test
  void aBoxMeetsThePartOfEveryObjectAndPointInIt() {
    for (int seed = 0; seed < 60; seed++) {
      random.setSeed(seed);
      Problem problem = Problem.awkward(random, 1 + random.nextInt(150));
      Options options = Options.random(method, 1 + random.nextInt(30), random);
      Outcome outcome = problem.partition(options, 1, random);
      Cuts cuts = outcome.partition().cuts();
      for (int one = 0; one < problem.size(); one += 3) {
        // Objects are the corners, so that boxes often end exactly on a cut.
        double[] a = problem.positions[one];
        double[] b = one % 2 == 0 ? a : problem.positions[random.nextInt(problem.size())];
        double[] low = each(a.length, side -> Math.min(a[side], b[side]));
        double[] high = each(a.length, side -> Math.max(a[side], b[side]));
        int[] within =
            IntStream.range(0, problem.size())
                .filter(i -> holds(low, high, problem.positions[i]))
                .map(i -> outcome.parts()[i])
                .distinct()
                .toArray();
        assertThat(cuts.partsMeeting(low, high))
            .as("seed %d", seed)
            .isSorted()
            .doesNotHaveDuplicates()
            .contains(within)
            .contains(cuts.partAt(low), cuts.partAt(high));
      }
    }
  }

  @Test
  void aBoxMeetsNoPartThatIsFarFromIt() {
    Problem grid = Problem.grid(16, 16);
    Outcome outcome = grid.partition(Options.of(method, 16), 2, random);
    Cuts cuts = outcome.partition().cuts();
    int[] parts = outcome.parts();
    assertThat(cuts.partsMeeting(at(5, 5), at(6, 6))).containsExactly(parts[5 * 16 + 5]);
    assertThat(cuts.partsMeeting(at(5, 5), at(10, 6)))
        .containsExactlyInAnyOrder(parts[5 * 16 + 5], parts[5 * 16 + 10]);
    assertThat(cuts.partsMeeting(at(-INFINITY, -INFINITY), at(1, 1))).containsExactly(parts[0]);
    assertThat(cuts.partsMeeting(at(-INFINITY, -INFINITY), at(INFINITY, INFINITY))).hasSize(16);
    assertThat(cuts.partAt(1e300, 1e300)).isEqualTo(parts[255]);
  }

  @Test
  void periodicQueriesSeeEveryImage() {
    for (int seed = 0; seed < 12; seed++) {
      random.setSeed(seed);
      int dimensions = 1 + seed % 3;
      Problem cloud = Problem.cloud(random, 150, dimensions);
      Outcome outcome = cloud.partition(Options.of(method, 25), 1, random);
      Cuts plain = outcome.partition().cuts();
      Cuts cuts = plain.periodic(new double[dimensions], each(dimensions, side -> 1));
      for (int query = 0; query < 40; query++) {
        // Eighths fall exactly on the domain's ends, and wrap without rounding.
        double[] low = each(dimensions, side -> random.nextInt(-24, 24) / 8.0);
        double[] high = each(dimensions, side -> low[side] + random.nextInt(10) / 8.0);
        int[] found = cuts.partsMeeting(low, high);
        assertThat(found).contains(cuts.partAt(low), cuts.partAt(high));
        for (int i = 0; i < cloud.size(); i++) {
          double[] point = cloud.positions[i];
          double[] image = each(dimensions, s -> point[s] + Math.ceil(low[s] - point[s]));
          if (holds(low, high, image)) {
            assertThat(found).as("seed %d", seed).contains(outcome.parts()[i]);
          }
        }
        double[] inside = random.doubles(dimensions).toArray();
        assertThat(cuts.partAt(each(dimensions, side -> inside[side] + random.nextInt(-3, 4))))
            .isEqualTo(plain.partAt(inside));
      }
    }
  }

  @Test
  void onlySidesWithFiniteEndsWrap() {
    Outcome outcome = Problem.grid(16, 16).partition(Options.of(method, 16), 1, random);
    int[] parts = outcome.parts();
    Cuts tube = outcome.partition().cuts().periodic(at(-0.5, -INFINITY), at(15.5, INFINITY));
    assertThat(tube.partAt(17, 17)).isEqualTo(parts[15 * 16 + 1]);
    assertThat(tube.partsMeeting(at(-2, -2), at(1, 1)))
        .containsExactlyInAnyOrder(parts[0], parts[15]);
    assertThat(tube.partsMeeting(at(-0.5, 1), at(1, 1)))
        .containsExactlyInAnyOrder(parts[0], parts[15]);
    assertThat(tube.partsMeeting(at(-INFINITY, 1), at(0, 1))).hasSize(4);
  }

  @Test
  void refusesQueriesThatMakeNoSense() {
    Cuts cuts = Problem.grid(4, 4).partition(Options.of(method, 2), 1, random).partition().cuts();
    assertRefused(() -> cuts.partAt(1, 2, 3), "point has length 3, but the cuts have 2");
    assertRefused(() -> cuts.partAt(1, Double.NaN), "coordinate 1 is NaN");
    assertRefused(() -> cuts.partsAt(new double[3]), "length 3, not a multiple of 2");
    assertRefused(() -> cuts.partsMeeting(at(0, 2), at(1, 1)), "side 1 runs from 2.0 to 1.0");
    assertRefused(() -> cuts.partsMeeting(at(Double.NaN, 0), at(1, 1)), "side 0 runs from NaN");
    assertRefused(() -> cuts.periodic(at(0, 1), at(1, 1)), "no period");
  }

  @Test
  void cutsOutliveARepartitionThatMovesNothingOnlyWhileTheyHoldTheObjects() {
    Problem grid = Problem.grid(9, 7); // Cuts pass through rows of tied points.
    Problem drifted = grid.copy();
    drifted.positions[0] = at(8, 6.5);
    int[][] hands = grid.deal(2, random);
    Ranks.run(
        2,
        comm -> {
          int[] hand = hands[comm.rank()];
          Balancer balancer = Options.of(method, 7).build(comm);
          Partition first = balancer.partition(grid.workload(hand));
          assertThat(balancer.repartition(grid.workload(hand), first).cuts().partAt(4.2, 2.9))
              .isEqualTo(first.cuts().partAt(4.2, 2.9));
          assertThat(balancer.repartition(grid.workload(hand), first.parts()).hasCuts()).isFalse();
          Partition stale = balancer.repartition(drifted.workload(hand), first);
          assertThat(stale.hasCuts()).isFalse();
          assertThatIllegalStateException().isThrownBy(stale::cuts);
        });
  }

  private static void assertRefused(Runnable query, String message) {
    assertThatIllegalArgumentException().isThrownBy(query::run).withMessageContaining(message);
  }

  private static boolean holds(double[] low, double[] high, double[] point) {
    return IntStream.range(0, point.length)
        .allMatch(s -> low[s] <= point[s] && point[s] <= high[s]);
  }

  private static double[] each(int dimensions, IntToDoubleFunction coordinate) {
    return IntStream.range(0, dimensions).mapToDouble(coordinate).toArray();
  }

  private static double[] at(double... point) {
    return point;
  }
}
