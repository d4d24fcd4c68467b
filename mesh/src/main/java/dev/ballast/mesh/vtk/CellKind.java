package dev.ballast.mesh.vtk;

import dev.ballast.mesh.listing.ElementSpool;
import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.plan.columns.Rows;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a cell of a VTK file is to Ballast.
 *
 * @param order for each node in Gmsh's order, its position in VTK's list. If there are fewer than
 *     the cell has, the rest are left out
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record CellKind(ReferenceCell shape, int[] order, boolean cornersOnly) {
  static final int VERTEX = 1;
  static final int POLY_VERTEX = 2;
  static final int POLY_LINE = 4;
  static final int STRIP = 6;
  static final int POLYGON = 7;

  private static final int TRIANGLE = 5;
  private static final int QUADRILATERAL = 9;
  private static final Map<Integer, String> REFUSED =
      Map.of(
          0,
          "an empty cell",
          POLY_VERTEX,
          "a set of vertices",
          POLY_LINE,
          "a polyline",
          STRIP,
          "a strip of triangles",
          POLYGON,
          "a polygon",
          42,
          "a polyhedron");
  private static final Int2ObjectMap<CellKind> BY_NUMBER = table();

  private static Int2ObjectMap<CellKind> table() {
    Int2ObjectMap<CellKind> table = new Int2ObjectOpenHashMap<>();
    CellType.all()
        .forEach(
            entry -> {
              int[] inGmsh = entry.getValue().order();
              table.put(
                  entry.getValue().number(),
                  new CellKind(
                      entry.getKey(),
                      IntStream.range(0, inGmsh.length).map(IntList.of(inGmsh)::indexOf).toArray(),
                      false));
            });
    table.put(VERTEX, new CellKind(ReferenceCell.POINT, new int[] {0}, false));
    table.put(POLY_VERTEX, table.get(VERTEX));
    table.put(POLY_LINE, table.get(3));
    table.put(POLYGON, table.get(TRIANGLE));
    // A pixel and a voxel count their corners along the axes.
    table.put(8, new CellKind(ReferenceCell.QUADRILATERAL, new int[] {0, 1, 3, 2}, false));
    table.put(
        11, new CellKind(ReferenceCell.HEXAHEDRON, new int[] {0, 1, 3, 2, 4, 5, 7, 6}, false));
    // The other curved types, then Lagrange's and Bezier's. All start with their corners.
    putCorners(table, ReferenceCell.LINE, 35, 68, 75);
    putCorners(table, ReferenceCell.TRIANGLE, 34, 69, 76);
    putCorners(table, ReferenceCell.QUADRILATERAL, 30, 70, 77);
    putCorners(table, ReferenceCell.TETRAHEDRON, 71, 78);
    putCorners(table, ReferenceCell.HEXAHEDRON, 33, 72, 79);
    putCorners(table, ReferenceCell.PRISM, 31, 73, 80);
    putCorners(table, ReferenceCell.PYRAMID, 37, 74, 81);
    return table;
  }

  private static void putCorners(
      Int2ObjectMap<CellKind> table, ReferenceCell shape, int... numbers) {
    for (int number : numbers) {
      table.put(number, new CellKind(shape, Rows.range(0, shape.corners()), true));
    }
  }

  /** Returns the kind of a cell with this type and so many nodes, or null if Ballast has none. */
  static @Nullable CellKind of(int number, int nodes) {
    CellKind kind = BY_NUMBER.get(number == POLYGON && nodes == 4 ? QUADRILATERAL : number);
    return kind != null
            && (nodes == kind.order.length
                || (kind.cornersOnly && nodes > kind.order.length && nodes <= ElementSpool.MOST))
        ? kind
        : null;
  }

  /** Says why there is no such kind. */
  static String refusal(int number, int nodes) {
    String name = REFUSED.get(number);
    return name == null && BY_NUMBER.containsKey(number)
        ? "has %d nodes, which does not fit its type, %d".formatted(nodes, number)
        : "is %s with %d nodes, but Ballast takes only the standard shapes; ParaView's filter Tetrahedralize makes those"
            .formatted(name == null ? "of type " + number : name, nodes);
  }
}
