package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the distributed RCB against a sequential one that simply sorts. */
class RcbModelTest {
  @Test
  void matchesTheModelFromAnyStart() {
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      int size = random.nextInt(seed % 20 == 0 ? 20_000 : seed % 2 == 0 ? 300 : 20);
      Problem problem = Problem.awkward(random, size);
      int partCount = 1 + random.nextInt(seed % 7 == 0 ? 300 : 17);
      // Threads that outnumber the cores cost far more than the work does.
      int ranks = seed % 5 == 0 ? 4 + random.nextInt(6) : 1 + random.nextInt(3);

      int[] parts = problem.partition(Method.RCB, partCount, ranks, random);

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
