package dev.ballast.mesh.vtk;

import dev.ballast.mesh.table.ElementTable;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.Internal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * What a VTU file holds.
 *
 * @param cells the arrays connectivity, offsets and types
 */
@Internal
public record Grid(
    DataArray points, List<DataArray> cells, List<DataArray> pointData, List<DataArray> cellData) {
  private static final int VERTEX = 1;

  /**
   * Returns a mesh's grid, with no data.
   *
   * @param quadratic whether elements of order 2 keep all their nodes; the others keep their
   *     corners
   */
  public static Grid of(MeshTable mesh, boolean quadratic) {
    ElementTable elements = mesh.elements();
    IntFunction<CellType> types =
        cell -> CellType.of(elements.shape(cell), quadratic ? elements.nodes().size(cell) : 0);
    int[] offsets =
        Rows.offsets(
            IntStream.range(0, mesh.size())
                .map(cell -> types.apply(cell).order().length)
                .toArray());
    int[] nodes = new int[offsets[mesh.size()]];
    for (int cell = 0, at = 0; cell < mesh.size(); cell++) {
      for (int position : types.apply(cell).order()) {
        nodes[at++] = elements.node(cell, position);
      }
    }
    double[] coordinates = mesh.nodes().coordinates();
    return of(
        DataArray.doubles("Points", 3, coordinates.length, at -> coordinates[at]),
        DataArray.ints("connectivity", nodes.length, at -> nodes[at]),
        DataArray.ints("offsets", mesh.size(), cell -> offsets[cell + 1]),
        DataArray.bytes("types", mesh.size(), cell -> types.apply(cell).number()));
  }

  /** Returns how many of a mesh's elements lose nodes in its quadratic grid. */
  public static long cutToCorners(MeshTable mesh) {
    ElementTable elements = mesh.elements();
    return IntStream.range(0, mesh.size())
        .filter(
            cell ->
                CellType.of(elements.shape(cell), elements.nodes().size(cell)).order().length
                    < elements.nodes().size(cell))
        .count();
  }

  /** Returns a grid with a vertex for each point, at 0 on the axes that it lacks. */
  public static Grid ofPoints(int dimensions, double[] coordinates) {
    int count = coordinates.length / dimensions;
    return of(
        DataArray.doubles(
            "Points",
            3,
            Rows.arrayLength(3L * count),
            at -> at % 3 < dimensions ? coordinates[at / 3 * dimensions + at % 3] : 0),
        DataArray.ints("connectivity", count, cell -> cell),
        DataArray.ints("offsets", count, cell -> cell + 1),
        DataArray.bytes("types", count, cell -> VERTEX));
  }

  private static Grid of(DataArray points, DataArray... cells) {
    return new Grid(points, List.of(cells), List.of(), List.of());
  }

  /** Returns the grid with this data. Of arrays with one name, the first is kept. */
  public Grid with(List<DataArray> ofPoints, List<DataArray> ofCells) {
    return new Grid(points, cells, distinct(ofPoints), distinct(ofCells));
  }

  private static List<DataArray> distinct(List<DataArray> arrays) {
    Map<String, DataArray> byName = new LinkedHashMap<>();
    arrays.forEach(array -> byName.putIfAbsent(array.name(), array));
    return List.copyOf(byName.values());
  }

  int pointCount() {
    return points.count() / 3;
  }

  public int cellCount() {
    return cells.get(cells.size() - 1).count();
  }
}
