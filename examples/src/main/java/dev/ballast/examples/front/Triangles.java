package dev.ballast.examples.front;

import dev.ballast.loadbalance.Arrivals;
import dev.ballast.loadbalance.Field;
import dev.ballast.loadbalance.Fields;
import dev.ballast.loadbalance.Partition;
import dev.ballast.loadbalance.Workload;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * One rank's triangles of the original mesh, each cut into elements by a {@link Pattern}. The
 * triangles are what Ballast balances, so the elements that will merge always share a rank.
 *
 * @param corners x and y of each triangle's three corners
 * @param across for each of its three sides, the {@linkplain #sideId id} of the side that touches
 *     it. At a wall, that is its own
 * @param offsets where each triangle's elements start in {@code masses} and, last, where they end
 * @param masses the dye in each element, in whole grains, so that totals are exact
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Triangles(long[] ids, double[] corners, long[] across, int[] offsets, long[] masses) {
  static long sideId(long triangleId, int side) {
    return 3 * triangleId + side;
  }

  int count() {
    return ids.length;
  }

  int elementCount(int triangle) {
    return offsets[triangle + 1] - offsets[triangle];
  }

  double corner(int triangle, int corner, int axis) {
    return corners[6 * triangle + 2 * corner + axis];
  }

  double centre(int triangle, int axis) {
    return (corner(triangle, 0, axis) + corner(triangle, 1, axis) + corner(triangle, 2, axis)) / 3;
  }

  double area(int triangle) {
    double x = corner(triangle, 0, 0);
    double y = corner(triangle, 0, 1);
    return Math.abs(
            (corner(triangle, 1, 0) - x) * (corner(triangle, 2, 1) - y)
                - (corner(triangle, 2, 0) - x) * (corner(triangle, 1, 1) - y))
        / 2;
  }

  /** Splits and merges elements until each triangle has as many as are wanted of it. */
  Triangles adapt(IntUnaryOperator wanted) {
    int[] newOffsets = new int[count() + 1];
    LongArrayList newMasses = new LongArrayList(masses.length);
    for (int triangle = 0; triangle < count(); triangle++) {
      int before = elementCount(triangle);
      int after = wanted.applyAsInt(triangle);
      for (int element = 0; element < after; element++) {
        int source = offsets[triangle] + element * before / after;
        newMasses.add(
            after > before
                ? piece(masses[source], element % (after / before), after / before)
                : merged(source, before / after));
      }
      newOffsets[triangle + 1] = newMasses.size();
    }
    return new Triangles(ids, corners, across, newOffsets, newMasses.toLongArray());
  }

  /** The first pieces take the grains that are left over. */
  private static long piece(long mass, int piece, int pieces) {
    return mass / pieces + (piece < mass % pieces ? 1 : 0);
  }

  private long merged(int first, int elements) {
    long mass = 0;
    for (int element = first; element < first + elements; element++) {
      mass += masses[element];
    }
    return mass;
  }

  /** A triangle's elements are both its load and what it costs to move. */
  Workload workload() {
    int[] elements = new int[count()];
    Arrays.setAll(elements, this::elementCount);
    double[] centres = new double[2 * count()];
    Arrays.setAll(centres, i -> centre(i / 2, i % 2));
    return Workload.builder(ids)
        .coordinates(2, centres)
        .weights(Arrays.stream(elements).asDoubleStream().toArray())
        .migrationSizes(elements)
        .build();
  }

  /** Collective: sends every triangle to its part's rank, and returns those that belong here. */
  Triangles migrate(Partition partition) {
    Fields fields = new Fields();
    Field<double[]> cornerField = fields.add(corners, 6);
    Field<long[]> acrossField = fields.add(across, 3);
    Field<long[]> massField = fields.addLists(offsets, masses);
    Arrivals arrived = partition.migrate(fields);
    return new Triangles(
        arrived.ids(),
        arrived.get(cornerField),
        arrived.get(acrossField),
        arrived.offsets(massField),
        arrived.get(massField));
  }
}
