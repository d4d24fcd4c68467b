package dev.ballast.mesh.gmsh;

import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import org.jspecify.annotations.Nullable;

/** What one of Gmsh's element type numbers stands for. */
@Internal
public record GmshElementType(ReferenceCell shape, int nodes) {

  private static final Int2ObjectMap<GmshElementType> BY_NUMBER = table();

  /** Returns the type, or null unless it is a point or a shape of order 1 to 5. */
  public static @Nullable GmshElementType of(int number) {
    return BY_NUMBER.get(number);
  }

  /** Each pair is a type's number and its node count: complete types first, then incomplete. */
  private static Int2ObjectMap<GmshElementType> table() {
    Int2ObjectMap<GmshElementType> table = new Int2ObjectOpenHashMap<>();
    put(table, ReferenceCell.POINT, new int[][] {{15, 1}});
    put(table, ReferenceCell.LINE, new int[][] {{1, 2}, {8, 3}, {26, 4}, {27, 5}, {28, 6}});
    put(table, ReferenceCell.TRIANGLE, new int[][] {{2, 3}, {9, 6}, {21, 10}, {23, 15}, {25, 21}});
    put(
        table,
        ReferenceCell.QUADRILATERAL,
        new int[][] {{3, 4}, {10, 9}, {36, 16}, {37, 25}, {38, 36}});
    put(
        table,
        ReferenceCell.TETRAHEDRON,
        new int[][] {{4, 4}, {11, 10}, {29, 20}, {30, 35}, {31, 56}});
    put(
        table,
        ReferenceCell.HEXAHEDRON,
        new int[][] {{5, 8}, {12, 27}, {92, 64}, {93, 125}, {94, 216}});
    put(table, ReferenceCell.PRISM, new int[][] {{6, 6}, {13, 18}, {90, 40}, {91, 75}, {106, 126}});
    put(
        table,
        ReferenceCell.PYRAMID,
        new int[][] {{7, 5}, {14, 14}, {118, 30}, {119, 55}, {120, 91}});

    put(table, ReferenceCell.TRIANGLE, new int[][] {{20, 9}, {22, 12}, {24, 15}});
    put(table, ReferenceCell.QUADRILATERAL, new int[][] {{16, 8}, {39, 12}, {40, 16}, {41, 20}});
    put(table, ReferenceCell.TETRAHEDRON, new int[][] {{137, 16}, {32, 22}, {33, 28}});
    put(table, ReferenceCell.HEXAHEDRON, new int[][] {{17, 20}, {99, 32}, {100, 44}, {101, 56}});
    put(table, ReferenceCell.PRISM, new int[][] {{18, 15}, {111, 24}, {112, 33}, {113, 42}});
    put(table, ReferenceCell.PYRAMID, new int[][] {{19, 13}, {125, 21}, {126, 29}, {127, 37}});
    return table;
  }

  private static void put(
      Int2ObjectMap<GmshElementType> table, ReferenceCell shape, int[][] types) {
    for (int[] type : types) {
      table.put(type[0], new GmshElementType(shape, type[1]));
    }
  }
}
