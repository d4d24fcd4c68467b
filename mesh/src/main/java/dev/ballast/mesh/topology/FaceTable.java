package dev.ballast.mesh.topology;

import dev.ballast.mesh.Shape;

/** The faces of each shape, with their corners in order round the edge. */
public final class FaceTable {
  private static final int[][] LINE = {{0}, {1}};
  private static final int[][] TRIANGLE = {{0, 1}, {1, 2}, {2, 0}};
  private static final int[][] QUADRILATERAL = {{0, 1}, {1, 2}, {2, 3}, {3, 0}};
  private static final int[][] TETRAHEDRON = {{0, 1, 2}, {0, 1, 3}, {0, 2, 3}, {1, 2, 3}};
  private static final int[][] HEXAHEDRON = {
    {0, 1, 2, 3}, {4, 5, 6, 7}, {0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}
  };
  private static final int[][] PRISM = {
    {0, 1, 2}, {3, 4, 5}, {0, 1, 4, 3}, {1, 2, 5, 4}, {2, 0, 3, 5}
  };
  private static final int[][] PYRAMID = {{0, 1, 2, 3}, {0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}};

  private FaceTable() {}

  /**
   * Returns each face of a shape, as positions in the element's list of nodes. Do not change it.
   */
  public static int[][] of(Shape shape) {
    return switch (shape) {
      case LINE -> LINE;
      case TRIANGLE -> TRIANGLE;
      case QUADRILATERAL -> QUADRILATERAL;
      case TETRAHEDRON -> TETRAHEDRON;
      case HEXAHEDRON -> HEXAHEDRON;
      case PRISM -> PRISM;
      case PYRAMID -> PYRAMID;
    };
  }
}
