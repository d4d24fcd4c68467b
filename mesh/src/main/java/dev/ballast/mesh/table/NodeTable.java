package dev.ballast.mesh.table;

import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.transport.Internal;

/** Nodes, a row each, with three coordinates. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record NodeTable(long[] ids, double[] coordinates) {
  public int size() {
    return ids.length;
  }

  public double coordinate(int node, int axis) {
    return coordinates[3 * node + axis];
  }

  public NodeTable select(int[] rows) {
    return new NodeTable(
        ArrayKind.LONGS.select(ids, rows, 1), ArrayKind.DOUBLES.select(coordinates, rows, 3));
  }
}
