package dev.ballast.mesh.exodus;

import dev.ballast.mesh.table.ReferenceCell;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How Exodus numbers the nodes and sides of a shape (Schoof and Yarberry, "EXODUS II: A Finite
 * Element Data Model"). Corners are as in Gmsh. A further node is known by the corners that it lies
 * between, and a side by its corners.
 */
enum Topology {
  POINT(ReferenceCell.POINT, "", "", ""),
  LINE(ReferenceCell.LINE, "0 1", "01", "01"),
  TRIANGLE(ReferenceCell.TRIANGLE, "01 12 20", "01 12 20", "01 12 20"),
  QUADRILATERAL(ReferenceCell.QUADRILATERAL, "01 12 23 30", "01 12 23 30 0123", "01 12 23 30 0123"),
  TETRAHEDRON(
      ReferenceCell.TETRAHEDRON, "013 123 032 021", "01 12 20 03 13 23", "01 12 20 03 23 13"),
  HEXAHEDRON(
      ReferenceCell.HEXAHEDRON,
      "0154 1265 2376 0473 0321 4567",
      "01 12 23 30 04 15 26 37 45 56 67 74 01234567 0123 4567 0374 1265 0154 2376",
      "01 03 04 12 15 23 26 37 45 47 56 67 0123 0154 0374 1265 2376 4567 01234567"),
  PRISM(
      ReferenceCell.PRISM,
      "0143 1254 0352 021 345",
      "01 12 20 03 14 25 34 45 53 0143 1254 2035",
      "01 02 03 12 14 25 34 35 45 0143 0352 1254"),
  PYRAMID(
      ReferenceCell.PYRAMID,
      "014 124 234 043 0321",
      "01 12 23 30 04 14 24 34 0123",
      "01 03 04 12 14 23 24 34 0123");

  final ReferenceCell shape;
  private final String sides;
  private final String nodes;
  private final String nodesInGmsh;

  Topology(ReferenceCell shape, String sides, String nodes, String nodesInGmsh) {
    this.shape = shape;
    this.sides = sides;
    this.nodes = nodes;
    this.nodesInGmsh = nodesInGmsh;
  }

  /**
   * Returns null for a type that is no standard shape. Programs differ in all but a name's first
   * letters.
   */
  static @Nullable Topology of(String type, long nodeCount, int dimensions) {
    return switch (type.substring(0, Math.min(3, type.length()))) {
      case "SPH", "CIR" -> POINT;
      case "BAR", "BEA", "TRU", "EDG", "LIN", "ROD" -> LINE;
      case "TRI" -> TRIANGLE;
      case "QUA" -> QUADRILATERAL;
      case "SHE" ->
          nodeCount == 2 || (nodeCount == 3 && dimensions < 3)
              ? LINE
              : nodeCount == 3 || nodeCount == 6 || nodeCount == 7 ? TRIANGLE : QUADRILATERAL;
      case "TET" -> TETRAHEDRON;
      case "HEX" -> HEXAHEDRON;
      case "WED" -> PRISM;
      case "PYR" -> PYRAMID;
      default -> null;
    };
  }

  /**
   * Returns where each node in Gmsh's order stands in Exodus's. Unless the element is of order 2 as
   * Gmsh has it, those are its corners alone.
   */
  int[] order(int nodeCount) {
    List<Integer> own = masks(nodes);
    int edges = (int) own.stream().filter(corners -> Integer.bitCount(corners) == 2).count();
    int further = nodeCount - shape.corners();
    return IntStream.concat(
            IntStream.range(0, shape.corners()),
            masks(nodesInGmsh).stream()
                .limit(further == edges || further == own.size() ? further : 0)
                .mapToInt(corners -> shape.corners() + own.indexOf(corners)))
        .toArray();
  }

  /**
   * Returns the positions in Gmsh's order of each side's nodes: its corners, then any others of an
   * element of order 2.
   */
  int[][] sides() {
    List<Integer> further = masks(nodesInGmsh);
    return words(sides)
        .map(
            side ->
                IntStream.concat(
                        side.chars().map(digit -> digit - '0'),
                        IntStream.range(0, further.size())
                            .filter(node -> (further.get(node) & ~mask(side)) == 0)
                            .map(node -> shape.corners() + node))
                    .toArray())
        .toArray(int[][]::new);
  }

  private static List<Integer> masks(String sets) {
    return words(sets).map(Topology::mask).toList();
  }

  private static int mask(String corners) {
    return corners.chars().map(digit -> 1 << (digit - '0')).sum();
  }

  private static Stream<String> words(String text) {
    return Stream.of(text.split(" ")).filter(word -> !word.isEmpty());
  }
}
