package dev.ballast.mesh.table;

import dev.ballast.transport.Internal;

/** The corners and sides of a shape, numbered as in Gmsh. A side is one dimension lower. */
@Internal
public enum ReferenceCell {
  /** Only ever marks a node. */
  POINT(0, 1, new int[][] {}),
  LINE(1, 2, new int[][] {{0}, {1}}),
  TRIANGLE(2, 3, new int[][] {{0, 1}, {1, 2}, {2, 0}}),
  QUADRILATERAL(2, 4, new int[][] {{0, 1}, {1, 2}, {2, 3}, {3, 0}}),
  TETRAHEDRON(3, 4, new int[][] {{0, 1, 2}, {0, 1, 3}, {0, 2, 3}, {1, 2, 3}}),
  HEXAHEDRON(
      3,
      8,
      new int[][] {
        {0, 1, 2, 3}, {4, 5, 6, 7}, {0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}
      }),
  PRISM(3, 6, new int[][] {{0, 1, 2}, {3, 4, 5}, {0, 1, 4, 3}, {1, 2, 5, 4}, {2, 0, 3, 5}}),
  PYRAMID(3, 5, new int[][] {{0, 1, 2, 3}, {0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}});

  public static final int MAX_SIDE_CORNERS = 4;

  private static final ReferenceCell[] ALL = values();

  private final int dimension;
  private final int corners;

  @SuppressWarnings("ImmutableEnumChecker") // Only copies leave the module.
  private final int[][] sides;

  ReferenceCell(int dimension, int corners, int[][] sides) {
    this.dimension = dimension;
    this.corners = corners;
    this.sides = sides;
  }

  public int dimension() {
    return dimension;
  }

  public int corners() {
    return corners;
  }

  /** Returns the corners of every side, in order round it, uncopied. */
  public int[][] sides() {
    return sides;
  }

  /** Returns the byte that stands for this shape in arrays, messages and checkpoints. */
  @SuppressWarnings("EnumOrdinal") // The checkpoint's fixture holds the order.
  public byte code() {
    return (byte) ordinal();
  }

  public static ReferenceCell ofCode(byte code) {
    return ALL[code];
  }
}
