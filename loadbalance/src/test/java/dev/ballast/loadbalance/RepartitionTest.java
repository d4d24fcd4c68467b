package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RepartitionTest {
  private final Random random = new Random(5);

  /** The three ways to say where objects are. */
  private enum From {
    PARTS,
    PARTITION,
    BOTH
  }

  /** Partitions one problem, deals the objects out anew, and repartitions them as another. */
  private Outcome repartition(
      From from, Problem before, Problem after, Options options, int ranks) {
    int[] parts = before.partition(options, 1, random).parts();
    int[][] firstHands = before.deal(ranks, random);
    return Outcome.of(
        random.nextInt(4) == 0 && after.size() == before.size()
            ? firstHands
            : after.deal(ranks, random),
        (comm, hand) -> {
          Balancer balancer = options.build(comm);
          Workload work = after.workload(hand);
          if (from == From.PARTS) {
            return balancer.repartition(work, Problem.pick(parts, hand));
          }
          Partition previous = balancer.partition(before.workload(firstHands[comm.rank()]));
          return from == From.PARTITION
              ? balancer.repartition(work, previous)
              : balancer.repartition(work, previous, Problem.pick(parts, hand));
        });
  }

  @ParameterizedTest
  @EnumSource
  void nothingMovesWithinTolerance(Method method) {
    Problem before = Problem.cloud(random, 300, 2);
    Problem after = before.copy();
    after.weights = random.doubles(300, 1, 1.15).toArray();
    Arrays.setAll(after.positions, i -> random.doubles(2).toArray());
    // A part may take 60 objects, which leaves room for the change in their weights.
    Options options = Options.of(method, 6).withTolerance(1.219);
    for (From from : From.values()) {
      Outcome outcome = repartition(from, before, after, options, 3);
      assertThat(outcome.parts()).isEqualTo(before.partition(options, 1, random).parts());
      assertThat(outcome.partition().movedObjects()).isZero();
      assertThat(outcome.partition().movedShare()).isZero();
      MethodContract.assertSound(after, options, outcome, from.name());
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void isSoundNoWorseAndTheSameAtAnyRankCount(Method method) {
    for (int seed = 0; seed < 36; seed++) {
      random.setSeed(seed);
      int size = random.nextInt(seed % 4 == 0 ? 12 : 200);
      Problem before = Problem.awkward(random, size).linked(random);
      if (seed % 5 == 0) {
        before.grouped(random);
      }
      Problem after = before.copy();
      after.weights = random.ints(size, 0, 9).mapToDouble(n -> n * n).toArray();
      after.migrationSizes = seed % 2 == 0 ? null : random.ints(size, 0, 50).toArray();
      Options options = Options.random(method, 1 + random.nextInt(9), random);
      From from = From.values()[seed % 3];
      String label = "seed " + seed;

      Outcome outcome = repartition(from, before, after, options, 1);

      repartition(from, before, after, options, 2 + random.nextInt(3)).assertSameAs(outcome, label);
      MethodContract.assertSound(after, options, outcome, label);
      int[] old = before.partition(options, 1, random).parts();
      assertMovementCounted(after, old, outcome, label);
      Outcome left = after.repartition(options.withTolerance(1e300), old, 1, random);
      assertThat(left.parts()).as(label).isEqualTo(old);
      assertThat(outcome.partition().imbalance())
          .as(label)
          .isLessThanOrEqualTo(left.partition().imbalance());
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"RCB", "RIB", "HSFC", "BLOCK", "CYCLIC", "RANDOM"})
  void noOtherNumberingKeepsMoreInPlace(Method method) {
    for (int seed = 0; seed < 30; seed++) {
      random.setSeed(seed);
      Problem cloud = Problem.cloud(random, 20 + random.nextInt(60), 2);
      cloud.migrationSizes =
          seed % 3 == 0 ? null : random.ints(cloud.size(), 0, 1000).map(n -> n * n * n).toArray();
      Options options = Options.random(method, 2 + random.nextInt(5), random);
      // Some objects are new, and some in a part that is no more.
      int[] old = random.ints(cloud.size(), -1, options.parts() + 1).toArray();
      old[0] = -1;
      String label = "seed " + seed;

      Outcome outcome = cloud.repartition(options, old, 1 + seed % 4, random);

      MethodContract.assertSound(cloud, options, outcome, label);
      assertMovementCounted(cloud, old, outcome, label);
      long[][] overlaps = new long[options.parts()][options.parts()];
      for (int i = 0; i < old.length; i++) {
        if (old[i] >= 0 && old[i] < options.parts()) {
          overlaps[outcome.parts()[i]][old[i]] += migrationSize(cloud, i);
        }
      }
      assertThat(IntStream.range(0, options.parts()).mapToLong(p -> overlaps[p][p]).sum())
          .as(label)
          .isEqualTo(mostInPlace(overlaps, options, 0, 0));
      if (outcome.partition().hasCuts()) {
        assertThat(
                Arrays.stream(cloud.positions)
                    .mapToInt(outcome.partition().cuts()::partAt)
                    .toArray())
            .as(label)
            .isEqualTo(outcome.parts());
      }
    }
  }

  /** Tries every way to give the parts from this one on a name that is free and of their size. */
  private static long mostInPlace(long[][] overlaps, Options options, int part, int taken) {
    long most = 0;
    for (int name = 0; part < overlaps.length && name < overlaps.length; name++) {
      if ((taken & (1 << name)) == 0 && options.share(name) == options.share(part)) {
        long rest = mostInPlace(overlaps, options, part + 1, taken | (1 << name));
        most = Math.max(most, overlaps[part][name] + rest);
      }
    }
    return most;
  }

  @ParameterizedTest
  @EnumSource(names = {"RCB", "RIB", "HSFC"})
  void keepsItsDirectionsWhenTheShapeChanges(Method method) {
    Problem wide = Problem.grid(20, 18);
    Problem tall = wide.copy();
    Arrays.stream(tall.positions).forEach(point -> point[1] *= 1.2);
    // Just the last column of the lower part has to cross the cut, or as much of the curve.
    tall.weights = IntStream.range(0, 360).mapToDouble(i -> i % 20 == 0 ? 3 : 1).toArray();
    Options options = Options.of(method, 2);
    int[] old = wide.partition(options, 1, random).parts();
    int[] afresh = tall.partition(options, 1, random).parts();
    assertThat(IntStream.range(0, 360).filter(i -> old[i] != afresh[i]).count())
        .as("a fresh cut turns")
        .isBetween(150L, 210L);
    for (From from : List.of(From.PARTITION, From.BOTH)) {
      Partition partition = repartition(from, wide, tall, options, 3).partition();
      assertThat(partition.toleranceMet()).isTrue();
      assertThat(partition.movedObjects()).isEqualTo(18);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"RCB", "RIB", "HSFC"})
  void findsTheDirectionsAgainFromThePartsAlone(Method method) {
    for (int seed = 0; seed < 10; seed++) {
      random.setSeed(seed);
      Problem before = Problem.cloud(random, 400, 2 + seed % 2);
      Problem after = before.copy();
      before.weights = Arrays.stream(before.positions).mapToDouble(at -> 0.1 + at[0]).toArray();
      after.weights = Arrays.stream(before.positions).mapToDouble(at -> 0.1 + at[1]).toArray();
      Options options = Options.random(method, 9, random);
      Outcome fromParts = repartition(From.PARTS, before, after, options, 2);
      assertThat(fromParts.partition().movedObjects()).isPositive();
      fromParts.assertSameAs(repartition(From.BOTH, before, after, options, 2), "seed " + seed);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"RCB", "RIB", "HSFC"})
  void aNewIdStartsInThePartThatHoldsIt(Method method) {
    Problem before = Problem.cloud(random, 200, 2);
    Problem after = before.copy();
    before.neighbours = null;
    after.neighbours = null;
    Arrays.setAll(before.ids, i -> i);
    Arrays.setAll(after.ids, i -> i % 2 == 0 ? i : 1000 + i);
    Options options = Options.of(method, 8);
    Outcome outcome = repartition(From.PARTITION, before, after, options, 3);
    assertThat(outcome.parts()).isEqualTo(before.partition(options, 1, random).parts());
    assertThat(outcome.partition().movedObjects()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void mendsASplitGroupAndAnEmptyPartWhateverTheTolerance(Method method) {
    Problem grid = Problem.grid(6, 4);
    Options lax = Options.of(method, 3).withTolerance(100);
    MethodContract.assertSound(grid, lax, grid.repartition(lax, new int[24], 2, random), "empty");
    grid.groups = LongStream.range(0, 24).map(i -> i / 2).toArray();
    int[] split = IntStream.range(0, 24).map(i -> i % 3).toArray();
    MethodContract.assertSound(grid, lax, grid.repartition(lax, split, 2, random), "split");
  }

  @ParameterizedTest
  @EnumSource
  void takesAPartitionOfAnyOtherKind(Method method) {
    Problem cloud = Problem.cloud(random, 120, 3);
    Problem flat = new Problem(cloud.ids, 2, Problem.cloud(random, 120, 2).positions);
    flat.neighbours = cloud.neighbours;
    Options options = Options.sized(method, 1, 1, 0, 1, 1);
    for (Options other :
        List.of(
            Options.of(method, 4),
            Options.of(method, 9),
            Options.sized(Method.RIB, 5, 1, 0, 1, 1),
            Options.sized(Method.HSFC, 5, 1, 0, 1, 1))) {
      for (Problem before : List.of(cloud, flat, Problem.cloud(random, 0, 3))) {
        int[][] firstHands = before.deal(2, random);
        Outcome outcome =
            Outcome.of(
                cloud.deal(2, random),
                (comm, hand) -> {
                  Partition previous =
                      other.build(comm).partition(before.workload(firstHands[comm.rank()]));
                  return options.build(comm).repartition(cloud.workload(hand), previous);
                });
        assertThat(outcome.sizes()).containsExactly(30, 30, 0, 30, 30);
      }
    }
  }

  private static void assertMovementCounted(
      Problem problem, int[] old, Outcome outcome, String label) {
    int[] moved =
        IntStream.range(0, old.length)
            .filter(i -> old[i] >= 0 && old[i] != outcome.parts()[i])
            .toArray();
    long size = Arrays.stream(moved).mapToLong(i -> migrationSize(problem, i)).sum();
    long all = IntStream.range(0, old.length).mapToLong(i -> migrationSize(problem, i)).sum();
    Partition partition = outcome.partition();
    assertThat(partition.movedObjects()).as(label).isEqualTo(moved.length);
    assertThat(partition.movedSize()).as(label).isEqualTo(size);
    assertThat(partition.movedShare())
        .as(label)
        .isEqualTo(all == 0 ? 0 : (double) size / (double) all);
  }

  private static long migrationSize(Problem problem, int object) {
    return problem.migrationSizes == null ? 1 : problem.migrationSizes[object];
  }

  @ParameterizedTest
  @EnumSource(names = {"RCB", "RIB"})
  void turnsACutThatHasComeToCostMuch(Method method) {
    Problem wide = Problem.grid(20, 18);
    Problem tall = wide.copy();
    Arrays.stream(tall.positions).forEach(point -> point[1] *= 4);
    tall.weights = IntStream.range(0, 360).mapToDouble(i -> i % 20 == 0 ? 3 : 1).toArray();
    Cuts cuts = repartition(From.BOTH, wide, tall, Options.of(method, 2), 3).partition().cuts();
    assertThat(cuts.partAt(0, 0)).isEqualTo(cuts.partAt(19, 0)).isNotEqualTo(cuts.partAt(0, 68));
  }
}
