package dev.ballast.mesh;

import dev.ballast.mesh.table.ReferenceCell;

/**
 * The shape of an element, of any order. An element lists its corners first, numbered as in Gmsh,
 * and then any other nodes.
 */
public enum Shape {
  /** Two ends. */
  LINE(ReferenceCell.LINE),
  /** Three corners. */
  TRIANGLE(ReferenceCell.TRIANGLE),
  /** Four corners, in order round the edge. */
  QUADRILATERAL(ReferenceCell.QUADRILATERAL),
  /** Four corners. */
  TETRAHEDRON(ReferenceCell.TETRAHEDRON),
  /** A quadrilateral, then the corners opposite its own, in the same order. */
  HEXAHEDRON(ReferenceCell.HEXAHEDRON),
  /** A triangle, then the corners opposite its own, in the same order. */
  PRISM(ReferenceCell.PRISM),
  /** A quadrilateral, then the apex. */
  PYRAMID(ReferenceCell.PYRAMID);

  private static final Shape[] ALL = values();

  private final ReferenceCell reference;

  Shape(ReferenceCell reference) {
    this.reference = reference;
  }

  /** Returns 1, 2 or 3. */
  public int dimension() {
    return reference.dimension();
  }

  /** Returns the number of corners. */
  public int corners() {
    return reference.corners();
  }

  /** Returns the number of faces, which are one dimension lower: a triangle's are its edges. */
  public int faceCount() {
    return reference.sides().length;
  }

  /**
   * Returns a new array of a face's corners, as positions in an element's list of nodes. They run
   * round the face's edge, in no fixed direction.
   */
  public int[] faceCorners(int face) {
    return reference.sides()[face].clone();
  }

  ReferenceCell reference() {
    return reference;
  }

  static Shape of(ReferenceCell reference) {
    return ALL[reference.code() - ReferenceCell.LINE.code()];
  }
}
