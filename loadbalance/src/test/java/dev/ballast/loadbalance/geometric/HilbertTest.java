package dev.ballast.loadbalance.geometric;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HilbertTest {
  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void visitsEveryCellOnceBySingleStepsAtTheCoarsestAndFinestLevels(int dimensions) {
    Hilbert curve = dimensions == 2 ? Hilbert.SQUARE : Hilbert.CUBE;
    int levels = 12 / dimensions; // More than one look-up in the table takes.
    for (int shift : new int[] {0, curve.levels - levels}) {
      int[][] path = new int[1 << 12][];
      for (int cell = 0; cell < path.length; cell++) {
        int mask = (1 << levels) - 1;
        int[] at = {cell & mask, (cell >> levels) & mask, cell >> (2 * levels)};
        long key = curve.key(at[0] << shift, at[1] << shift, at[2] << shift);
        path[Math.toIntExact(key >>> (shift * dimensions))] = at;
      }
      assertThat(Arrays.asList(path)).doesNotContainNull();
      for (int key = 1; key < path.length; key++) {
        int[] from = path[key - 1];
        int[] to = path[key];
        assertThat(IntStream.range(0, 3).map(side -> Math.abs(to[side] - from[side])).sum())
            .isEqualTo(1);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void thePointsBeforeAndAfterAnyPointAreItsNeighbours(int dimensions) {
    Hilbert curve = dimensions == 2 ? Hilbert.SQUARE : Hilbert.CUBE;
    Random random = new Random(dimensions);
    for (int trial = 0; trial < 3000; trial++) {
      // Trailing zeros put the point on the corner of a large cube, where the curve might jump.
      int zeros = random.nextInt(curve.levels);
      int[] at = new int[3];
      for (int side = 0; side < dimensions; side++) {
        at[side] = random.nextInt(1, 1 << (curve.levels - zeros)) << zeros;
      }
      long key = curve.key(at[0], at[1], at[2]);
      LongArrayList around = new LongArrayList();
      for (int way = 0; way < 2 * dimensions; way++) {
        int[] next = at.clone();
        next[way / 2] += way % 2 == 0 ? 1 : -1;
        around.add(curve.key(next[0], next[1], next[2]));
      }
      assertThat(around.toLongArray()).contains(key - 1, key + 1);
    }
  }
}
