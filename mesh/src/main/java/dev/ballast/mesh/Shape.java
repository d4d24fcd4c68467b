package dev.ballast.mesh;

/**
 * The shape of an element, of any order. An element lists its corners first, numbered as in Gmsh,
 * and then any other nodes.
 */
public enum Shape {
  /** Two ends. */
  LINE(1, 2, new int[][] {{0}, {1}}),
  /** Three corners. */
  TRIANGLE(2, 3, new int[][] {{0, 1}, {1, 2}, {2, 0}}),
  /** Four corners, in order round the edge. */
  QUADRILATERAL(2, 4, new int[][] {{0, 1}, {1, 2}, {2, 3}, {3, 0}}),
  /** Four corners. */
  TETRAHEDRON(3, 4, new int[][] {{0, 1, 2}, {0, 1, 3}, {0, 2, 3}, {1, 2, 3}}),
  /** A quadrilateral, then the corners opposite its own, in the same order. */
  HEXAHEDRON(
      3,
      8,
      new int[][] {
        {0, 1, 2, 3}, {4, 5, 6, 7}, {0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}
      }),
  /** A triangle, then the corners opposite its own, in the same order. */
  PRISM(3, 6, new int[][] {{0, 1, 2}, {3, 4, 5}, {0, 1, 4, 3}, {1, 2, 5, 4}, {2, 0, 3, 5}}),
  /** A quadrilateral, then the apex. */
  PYRAMID(3, 5, new int[][] {{0, 1, 2, 3}, {0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}});

  private static final Shape[] ALL = values();

  private final int dimension;
  private final int corners;

  @SuppressWarnings("ImmutableEnumChecker") // Only copies leave the package.
  private final int[][] faces;

  Shape(int dimension, int corners, int[][] faces) {
    this.dimension = dimension;
    this.corners = corners;
    this.faces = faces;
  }

  /** Returns 1, 2 or 3. */
  public int dimension() {
    return dimension;
  }

  /** Returns the number of corners. */
  public int corners() {
    return corners;
  }

  /** Returns the number of faces, which are one dimension lower: a triangle's are its edges. */
  public int faceCount() {
    return faces.length;
  }

  /**
   * Returns a new array of a face's corners, as positions in an element's list of nodes. They run
   * round the face's edge, in no fixed direction.
   */
  public int[] faceCorners(int face) {
    return faces[face].clone();
  }

  /** Returns the corners of every face, uncopied. */
  int[][] faces() {
    return faces;
  }

  /** Returns the byte that stands for this shape in arrays and messages. */
  @SuppressWarnings("EnumOrdinal") // Codes never outlive the job.
  byte code() {
    return (byte) ordinal();
  }

  static Shape ofCode(byte code) {
    return ALL[code];
  }
}
