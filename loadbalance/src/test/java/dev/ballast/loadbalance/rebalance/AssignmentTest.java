package dev.ballast.loadbalance.rebalance;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AssignmentTest {
  private static final long NO_EDGE = -1;

  @Test
  void isAsHeavyAsTheBestOfAllMatchings() {
    for (int seed = 0; seed < 2000; seed++) {
      Random random = new Random(seed);
      int columns = 1 + random.nextInt(6);
      long[][] worth = new long[random.nextInt(7)][columns];
      long bound = seed % 3 == 0 ? 3 : seed % 3 == 1 ? 100 : 1L << 58;
      double density = random.nextDouble();
      LongArrayList edges = new LongArrayList();
      for (int row = 0; row < worth.length; row++) {
        for (int column = 0; column < columns; column++) {
          worth[row][column] = random.nextDouble() < density ? random.nextLong(bound) : NO_EDGE;
          if (worth[row][column] != NO_EDGE) {
            add(edges, row, column, worth[row][column]);
          }
        }
      }

      int[] chosen = Assignment.solve(edges.toLongArray(), worth.length, columns);

      int[] matched =
          IntStream.range(0, worth.length).filter(row -> chosen[row] != Assignment.NONE).toArray();
      long[] gains = Arrays.stream(matched).mapToLong(row -> worth[row][chosen[row]]).toArray();
      assertThat(Arrays.stream(matched).map(row -> chosen[row]).toArray()).doesNotHaveDuplicates();
      assertThat(gains).doesNotContain(NO_EDGE);
      assertThat(Arrays.stream(gains).sum()).as("seed %d", seed).isEqualTo(best(worth, 0, 0));
    }
  }

  /**
   * Parts that have all shifted by half overlap like this. Quadratic work would pass the time
   * limit.
   */
  @Test
  void solvesALongChainOfTies() {
    int rows = 1_000_000;
    LongArrayList edges = new LongArrayList();
    for (int row = 0; row < rows; row++) {
      add(edges, row, row, 5);
      add(edges, row, row + 1, 5);
    }
    int[] chosen = Assignment.solve(edges.toLongArray(), rows, rows + 1);
    assertThat(Arrays.stream(chosen).filter(column -> column != Assignment.NONE).count())
        .isEqualTo(rows);
  }

  private static void add(LongArrayList edges, int row, int column, long worth) {
    edges.add((long) row << Integer.SIZE | column);
    edges.add(worth);
  }

  private static long best(long[][] worth, int row, int taken) {
    if (row == worth.length) {
      return 0;
    }
    long best = best(worth, row + 1, taken);
    for (int column = 0; column < worth[row].length; column++) {
      if (worth[row][column] != NO_EDGE && (taken & (1 << column)) == 0) {
        best = Math.max(best, worth[row][column] + best(worth, row + 1, taken | (1 << column)));
      }
    }
    return best;
  }
}
