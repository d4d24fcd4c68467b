package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the distributed RCB against a sequential one that simply sorts. */
class RcbModelTest {
  @Test
  void matchesTheModelFromAnyStart() {
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      int size = random.nextInt(seed % 20 == 0 ? 20_000 : seed % 2 == 0 ? 300 : 20);
      Problem problem = randomProblem(random, size);
      int partCount = 1 + random.nextInt(seed % 7 == 0 ? 300 : 17);

      int[] parts = problem.partition(Method.RCB, partCount, 1 + random.nextInt(9), random);

      assertThat(parts).as("seed %d", seed).isEqualTo(model(problem, partCount));
      int[] sizes = Problem.sizes(parts, partCount);
      assertThat(Arrays.stream(sizes).filter(n -> n > 0).count())
          .as("occupied parts, seed %d", seed)
          .isEqualTo(Math.min(size, partCount));
      if (problem.weights == null) {
        assertThat(Arrays.stream(sizes).max().orElseThrow())
            .as("largest part, seed %d", seed)
            .isEqualTo((size + partCount - 1) / partCount);
      }
    }
  }

  @Test
  void matchesTheModelOnManyRanks() {
    Random random = new Random(1);
    Problem problem = Problem.grid(50, 40);
    assertThat(problem.partition(Method.RCB, 12, 130, random)).isEqualTo(model(problem, 12));
  }

  @Test
  void cutsAGridIntoSquares() {
    Problem grid = Problem.grid(16, 16);
    Random random = new Random(2);
    int[] parts = grid.partition(Method.RCB, 16, 3, random);
    assertThat(grid.evaluate(parts, 16, 2, random)[0].edgeCut()).isEqualTo(6 * 16);
  }

  private static Problem randomProblem(Random random, int size) {
    int dimensions = 1 + random.nextInt(3);
    double[] extremes = {
      0.0, -0.0, Double.MIN_VALUE, -Double.MIN_VALUE, Double.MAX_VALUE, -Double.MAX_VALUE, 1
    };
    DoubleSupplier coordinate =
        switch (random.nextInt(7)) {
          case 0 -> random::nextGaussian;
          case 1 -> () -> random.nextInt(4);
          case 2 -> () -> 7;
          case 3 -> () -> Math.scalb(random.nextGaussian(), random.nextInt(2000) - 1000);
          case 4 -> () -> extremes[random.nextInt(extremes.length)];
          case 5 -> () -> random.nextInt(100) == 0 ? -1e30 : random.nextDouble();
          default -> () -> 1e9 + random.nextInt(50) * Math.ulp(1e9);
        };
    double[][] positions = new double[size][];
    Arrays.setAll(positions, i -> DoubleStream.generate(coordinate).limit(dimensions).toArray());
    Problem problem = new Problem(Problem.randomIds(random, size), dimensions, positions);
    // Whole numbers, so that the model's arithmetic is exact.
    problem.weights =
        switch (random.nextInt(5)) {
          case 0 -> random.ints(size, 1, 100).asDoubleStream().toArray();
          case 1 -> random.ints(size, 0, 6).mapToDouble(n -> n == 0 ? 1 : 0).toArray();
          case 2 -> random.ints(size, 0, 30).mapToDouble(n -> n == 0 ? 100_000 : 1).toArray();
          default -> null;
        };
    return problem;
  }

  private static int[] model(Problem problem, int partCount) {
    int[] parts = new int[problem.size()];
    List<Integer> all = new ArrayList<>(IntStream.range(0, parts.length).boxed().toList());
    bisect(problem, all, 0, partCount, parts);
    return parts;
  }

  private static void bisect(Problem problem, List<Integer> cell, int first, int k, int[] parts) {
    if (k == 1 || cell.size() <= 1) {
      cell.forEach(i -> parts[i] = first);
      return;
    }
    int axis = longestSide(problem, cell);
    cell.sort(
        Comparator.<Integer>comparingDouble(i -> problem.positions[i][axis] + 0.0)
            .thenComparingLong(i -> problem.ids[i]));
    int n = cell.size();
    boolean byCount =
        problem.weights == null || Arrays.stream(problem.weights).allMatch(w -> w == 0);
    long[] before = new long[n + 1];
    for (int i = 0; i < n; i++) {
      before[i + 1] = before[i] + (byCount ? 1 : (long) problem.weights[cell.get(i)]);
    }

    int lower = k / 2;
    int upper = k - lower;
    int m = 0;
    while (before[m + 1] * k < before[n] * lower
        || (before[m + 1] * k == before[n] * lower && m + 1 <= n * lower / k)) {
      m++;
    }
    if (before[m + 1] * upper < (before[n] - before[m]) * lower) {
      m++;
    }
    m = Math.max(Math.min(lower, n - upper), Math.min(m, Math.max(lower, n - upper)));
    bisect(problem, cell.subList(0, m), first, lower, parts);
    bisect(problem, cell.subList(m, n), first + lower, upper, parts);
  }

  private static int longestSide(Problem problem, List<Integer> cell) {
    double[] halves = new double[problem.dimensions];
    int longest = 0;
    for (int side = 0; side < halves.length; side++) {
      int axis = side;
      DoubleSummaryStatistics range =
          cell.stream().mapToDouble(i -> problem.positions[i][axis]).summaryStatistics();
      halves[side] = range.getMax() / 2 - range.getMin() / 2;
      longest = halves[side] > halves[longest] ? side : longest;
    }
    return longest;
  }
}
