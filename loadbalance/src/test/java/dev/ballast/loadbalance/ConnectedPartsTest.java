package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The option for connected parts, judged by a plain flood fill. */
@Timeout(120)
class ConnectedPartsTest {
  private final Random random = new Random(1);

  @Test
  void meshesWithHolesGetConnectedParts() {
    int splitWithout = 0;
    for (int seed = 0; seed < 8; seed++) {
      Problem mesh = thinned(Problem.grid(32, 32));
      Ask ask = new Ask(seed % 2 == 0 ? 8 : 16, 1.03, seed);
      Outcome plain = ask.plain(mesh, random);
      Outcome outcome = ask.connected(mesh, null, 1 + seed % 3, random);
      splitWithout += splitParts(mesh, plain.parts());
      assertConnected(mesh, outcome);
      assertThat(cut(mesh, outcome.parts())).isLessThan(cut(mesh, plain.parts()) * 5 / 4);
    }
    assertThat(splitWithout).as("parts that needed the option").isPositive();
  }

  @Test
  void anyGraphKeepsItsRulesAndGetsOneTrueAnswer() {
    for (int seed = 0; seed < 36; seed++) {
      Problem problem = Problem.awkward(random, 1 + random.nextInt(120)).linked(random);
      Ask ask = new Ask(1 + random.nextInt(9), seed % 5 == 0 ? 1 : 1.1, seed);
      if (seed % 3 == 0) {
        problem.grouped(random);
      } else if (seed % 3 == 1) {
        problem.fixedParts = random.ints(problem.size(), -20 * ask.parts, ask.parts).toArray();
      }
      int[] current = seed % 2 == 0 ? null : random.ints(problem.size(), 0, ask.parts).toArray();
      if (seed % 4 == 3) {
        current = ask.plain(problem, random).parts();
      }
      Partition plain = ask.call(false, problem, current, 1, random).partition();
      Outcome outcome = ask.connected(problem, current, 1, random);
      Outcome spread = ask.connected(problem, current, 2 + random.nextInt(3), random);

      outcome.assertSameAs(spread, "seed " + seed);
      assertThat(spread.partition().warnings()).isEqualTo(outcome.partition().warnings());
      assertThat(outcome.partition().imbalance())
          .isLessThanOrEqualTo(Math.max(ask.tolerance, plain.imbalance()));
      assertThat(outcome.partition().emptyParts()).isEqualTo(plain.emptyParts());
      for (int i = 0; problem.fixedParts != null && i < problem.size(); i++) {
        assertThat(problem.fixedParts[i] < 0 || problem.fixedParts[i] == outcome.parts()[i])
            .isTrue();
      }
      if (splitParts(problem, outcome.parts()) == 0) {
        assertThat(outcome.partition().warnings()).isEmpty();
      } else {
        assertWarns(problem, outcome, "");
      }
    }
  }

  @Test
  void tooManyComponentsAreNamed() {
    Problem dust = Problem.grid(500, 1);
    Arrays.fill(dust.neighbours, new long[0]);
    Outcome outcome = new Ask(4, 1.03, 0).connected(dust, null, 3, random);
    assertWarns(dust, outcome, "500 components, more than there are parts");
  }

  @Test
  void componentsThatDoNotFitAreNamed() {
    Problem paths = Problem.grid(20, 1);
    unlink(paths, 14, 15);
    Outcome outcome = new Ask(2, 1.03, 0).connected(paths, null, 2, random);
    assertWarns(paths, outcome, "2 components do not fit");
    assertThat(outcome.sizes()).containsExactly(10, 10);
  }

  @Test
  void fixedObjectsAreNamed() {
    Problem path = Problem.grid(8, 1);
    path.fixedParts = new int[] {0, -1, -1, 1, -1, -1, -1, 0};
    assertWarns(path, new Ask(2, 1.03, 0).connected(path, null, 2, random), "fixed objects");
  }

  @Test
  void theBalanceComesFirst() {
    Problem star = Problem.grid(40, 1);
    Arrays.fill(star.neighbours, new long[] {0});
    star.neighbours[0] = LongStream.range(1, 40).toArray();
    Outcome outcome = new Ask(4, 1.03, 0).connected(star, null, 2, random);
    assertWarns(star, outcome, "balance");
    assertThat(outcome.sizes()).containsOnly(10);
  }

  @Test
  void aPartGathersAroundItsFixedObject() {
    Problem grid = Problem.grid(20, 20);
    int[] strips = IntStream.range(0, 400).map(i -> i / 100).toArray();
    strips[50] = 3;
    grid.fixedParts = IntStream.range(0, 400).map(i -> i == 50 ? 3 : -1).toArray();
    Ask ask = new Ask(4, 1.03, 0);
    assertThat(splitParts(grid, ask.call(false, grid, strips, 2, random).parts())).isOne();
    Outcome outcome = ask.connected(grid, strips, 2, random);
    assertConnected(grid, outcome);
    assertThat(outcome.parts()[50]).isEqualTo(3);
  }

  @Test
  void aGroupCountsAsOneVertex() {
    Problem path = Problem.grid(8, 1);
    path.groups = new long[] {3, -1, -1, -1, -1, -1, -1, 3};
    path.fixedParts = new int[] {0, -1, -1, 1, -1, -1, -1, -1};
    assertConnected(path, new Ask(2, 1.03, 0).connected(path, null, 2, random));
  }

  @Test
  void repartitionKeepsConnectedPartsAndMendsOthers() {
    Problem grid = Problem.grid(20, 20);
    Ask ask = new Ask(4, 1.03, 0);
    int[] strips = IntStream.range(0, 400).map(i -> i / 100).toArray();
    assertThat(ask.connected(grid, strips, 2, random).parts()).isEqualTo(strips);

    int[] specked = strips.clone();
    specked[50] = 3;
    specked[350] = 0;
    Outcome mended = ask.connected(grid, specked, 3, random);
    assertConnected(grid, mended);
    assertThat(mended.partition().movedObjects()).isPositive();

    int[] scattered = IntStream.range(0, 400).map(i -> (i + i / 20) % 4).toArray();
    assertConnected(grid, ask.connected(grid, scattered, 2, random));
  }

  @Test
  void repartitionWarnsOfThePiecesThatItKeeps() {
    Problem dust = Problem.grid(12, 1);
    Arrays.fill(dust.neighbours, new long[0]);
    int[] current = IntStream.range(0, 12).map(i -> i % 3).toArray();
    Outcome outcome = new Ask(3, 1.03, 0).connected(dust, current, 2, random);
    assertThat(outcome.parts()).isEqualTo(current);
    assertThat(outcome.partition().movedObjects()).isZero();
    assertWarns(dust, outcome, "components");
  }

  @Test
  void repartitionThatCanDoNoBetterPassesOnTheWarnings() {
    Problem path = Problem.grid(3, 1);
    path.neighbours[2] = new long[0];
    int[] current = {0, 1, 1};
    Ask ask = new Ask(2, 1.03, 0);
    Outcome outcome = ask.call(false, path, current, 2, random);
    assertThat(outcome.parts()).isEqualTo(current);
    assertThat(outcome.partition().warnings())
        .isNotEmpty()
        .isEqualTo(ask.plain(path, random).partition().warnings());
  }

  private record Ask(int parts, double tolerance, long seed) {
    Outcome plain(Problem problem, Random random) {
      return call(false, problem, null, 1, random);
    }

    Outcome connected(Problem problem, int[] current, int ranks, Random random) {
      return call(true, problem, current, ranks, random);
    }

    Outcome call(boolean connected, Problem problem, int[] current, int ranks, Random random) {
      return Outcome.of(
          problem.deal(ranks, random),
          (comm, hand) -> {
            Balancer balancer =
                Balancer.builder(comm)
                    .method(Method.GRAPH)
                    .parts(parts)
                    .tolerance(tolerance)
                    .seed(seed)
                    .connectedParts(connected)
                    .build();
            return current == null
                ? balancer.partition(problem.workload(hand))
                : balancer.repartition(problem.workload(hand), Problem.pick(current, hand));
          });
    }
  }

  private static void assertConnected(Problem problem, Outcome outcome) {
    assertThat(outcome.partition().warnings()).isEmpty();
    assertThat(splitParts(problem, outcome.parts())).isZero();
    assertThat(outcome.partition().toleranceMet()).isTrue();
  }

  private static void assertWarns(Problem problem, Outcome outcome, String cause) {
    assertThat(outcome.partition().warnings())
        .singleElement()
        .asString()
        .startsWith(splitParts(problem, outcome.parts()) + " part")
        .contains("connected", cause);
  }

  /** Drops three edges in ten, but none without which the grid would fall apart. */
  private Problem thinned(Problem grid) {
    for (int i = 0; i < grid.size(); i++) {
      for (long end : grid.neighbours[i]) {
        if (end > i && random.nextInt(10) < 3) {
          long[][] before = grid.neighbours.clone();
          unlink(grid, i, (int) end);
          if (splitParts(grid, new int[grid.size()]) > 0) {
            grid.neighbours = before;
          }
        }
      }
    }
    return grid;
  }

  private static void unlink(Problem grid, int one, int other) {
    grid.neighbours[one] =
        Arrays.stream(grid.neighbours[one]).filter(end -> end != other).toArray();
    grid.neighbours[other] =
        Arrays.stream(grid.neighbours[other]).filter(end -> end != one).toArray();
  }

  private static long cut(Problem grid, int[] parts) {
    return IntStream.range(0, grid.size())
        .mapToLong(
            i ->
                Arrays.stream(grid.neighbours[i])
                    .filter(end -> parts[(int) end] < parts[i])
                    .count())
        .sum();
  }

  /** Floods each piece, along the edges and through the groups. */
  private static int splitParts(Problem problem, int[] parts) {
    Long2IntOpenHashMap places =
        new Long2IntOpenHashMap(problem.ids, IntStream.range(0, parts.length).toArray());
    int[] pieces = new int[Arrays.stream(parts).max().orElseThrow() + 1];
    boolean[] reached = new boolean[parts.length];
    for (int start = 0; start < parts.length; start++) {
      pieces[parts[start]] += reached[start] ? 0 : 1;
      for (IntArrayList stack = IntArrayList.of(start); !stack.isEmpty(); ) {
        int object = stack.popInt();
        if (reached[object] || parts[object] != parts[start]) {
          continue;
        }
        reached[object] = true;
        for (long id : problem.neighbours[object]) {
          stack.push(places.get(id));
        }
        for (int i = 0; problem.groups != null && i < parts.length; i++) {
          if (problem.groups[i] >= 0 && problem.groups[i] == problem.groups[object]) {
            stack.push(i);
          }
        }
      }
    }
    return (int) Arrays.stream(pieces).filter(count -> count > 1).count();
  }
}
