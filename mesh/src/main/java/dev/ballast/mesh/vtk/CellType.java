package dev.ballast.mesh.vtk;

import static java.util.Objects.requireNonNull;

import dev.ballast.mesh.table.ReferenceCell;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One of VTK's cell types.
 *
 * @param order for each of VTK's nodes, its position in Gmsh's list
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record CellType(int number, int[] order) {
  /** For each shape, by ascending number of nodes: the linear type, then the quadratic ones. */
  private static final Map<ReferenceCell, List<CellType>> BY_SHAPE =
      new EnumMap<>(
          Map.of(
              ReferenceCell.LINE, List.of(of(3, 0, 1), of(21, 0, 1, 2)),
              ReferenceCell.TRIANGLE, List.of(of(5, 0, 1, 2), of(22, 0, 1, 2, 3, 4, 5)),
              ReferenceCell.QUADRILATERAL,
                  List.of(
                      of(9, 0, 1, 2, 3),
                      of(23, 0, 1, 2, 3, 4, 5, 6, 7),
                      of(28, 0, 1, 2, 3, 4, 5, 6, 7, 8)),
              ReferenceCell.TETRAHEDRON,
                  List.of(of(10, 0, 1, 2, 3), of(24, 0, 1, 2, 3, 4, 5, 6, 7, 9, 8)),
              ReferenceCell.HEXAHEDRON,
                  List.of(
                      of(12, 0, 1, 2, 3, 4, 5, 6, 7),
                      of(25, 0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 13, 9, 16, 18, 19, 17, 10, 12, 14, 15),
                      of(
                          29, 0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 13, 9, 16, 18, 19, 17, 10, 12, 14, 15,
                          22, 23, 21, 24, 20, 25, 26)),
              ReferenceCell.PRISM,
                  List.of(
                      of(13, 0, 1, 2, 3, 4, 5),
                      of(26, 0, 1, 2, 3, 4, 5, 6, 9, 7, 12, 14, 13, 8, 10, 11),
                      of(32, 0, 1, 2, 3, 4, 5, 6, 9, 7, 12, 14, 13, 8, 10, 11, 15, 17, 16)),
              ReferenceCell.PYRAMID,
                  List.of(
                      of(14, 0, 1, 2, 3, 4), of(27, 0, 1, 2, 3, 4, 5, 8, 10, 6, 7, 9, 11, 12))));

  private static CellType of(int number, int... order) {
    return new CellType(number, order);
  }

  /** Returns the type that has so many nodes, or else the linear one. */
  static CellType of(ReferenceCell shape, int nodes) {
    List<CellType> types = requireNonNull(BY_SHAPE.get(shape));
    for (int at = 1; at < types.size(); at++) {
      if (types.get(at).order.length == nodes) {
        return types.get(at);
      }
    }
    return types.get(0);
  }

  /** Returns each type that Ballast writes, with its shape. */
  static Stream<Map.Entry<ReferenceCell, CellType>> all() {
    return BY_SHAPE.entrySet().stream()
        .flatMap(types -> types.getValue().stream().map(type -> Map.entry(types.getKey(), type)));
  }
}
