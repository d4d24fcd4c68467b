package dev.ballast.mesh;

/**
 * The shape of an element, of any order. An element lists its corners first, numbered as in Gmsh,
 * and then any other nodes.
 */
public enum Shape {
  /** Two ends. */
  LINE(1, 2),
  /** Three corners. */
  TRIANGLE(2, 3),
  /** Four corners, in order round the edge. */
  QUADRILATERAL(2, 4),
  /** Four corners. */
  TETRAHEDRON(3, 4),
  /** A quadrilateral, then the corners opposite its own, in the same order. */
  HEXAHEDRON(3, 8),
  /** A triangle, then the corners opposite its own, in the same order. */
  PRISM(3, 6),
  /** A quadrilateral, then the apex. */
  PYRAMID(3, 5);

  private static final Shape[] ALL = values();

  private final int dimension;
  private final int corners;

  Shape(int dimension, int corners) {
    this.dimension = dimension;
    this.corners = corners;
  }

  /** Returns 1, 2 or 3. */
  public int dimension() {
    return dimension;
  }

  /** Returns the number of corners. */
  public int corners() {
    return corners;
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
