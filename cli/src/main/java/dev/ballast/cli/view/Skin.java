package dev.ballast.cli.view;

import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.Shape;
import dev.ballast.mesh.topology.FaceTable;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * The polygons of a mesh that may be seen: a solid's outer faces, and otherwise the elements. A few
 * inner faces, whose corners all lie on the surface, come along and are hidden by the rest.
 */
final class Skin {
  private static final int MAX_CORNERS = 8;

  /** A line, a triangle or a quadrilateral is its own polygon. The index is its corners less 2. */
  private static final int[][][] WHOLE = {{{0, 1}}, {{0, 1, 2}}, {{0, 1, 2, 3}}};

  private final IntArrayList elements = new IntArrayList();
  private final IntArrayList offsets = IntArrayList.of(0);
  private final IntArrayList nodes = new IntArrayList();

  Skin(Mesh mesh) {
    long[] unmatched = mesh.dimension() == 3 ? unmatchedFaces(mesh) : null;
    int[] corners = new int[MAX_CORNERS];
    for (int element = 0; element < mesh.elementCount(); element++) {
      for (int[] polygon : load(mesh, element, corners)) {
        if (unmatched == null || isOnSurface(polygon, corners, unmatched)) {
          for (int corner : polygon) {
            nodes.add(corners[corner]);
          }
          elements.add(element);
          offsets.add(nodes.size());
        }
      }
    }
  }

  int size() {
    return elements.size();
  }

  int element(int polygon) {
    return elements.getInt(polygon);
  }

  int corners(int polygon) {
    return offsets.getInt(polygon + 1) - offsets.getInt(polygon);
  }

  int node(int polygon, int corner) {
    return nodes.getInt(offsets.getInt(polygon) + corner);
  }

  /** Returns every polygon's nodes, with repeats. */
  int[] nodes() {
    return nodes.toIntArray();
  }

  /**
   * Returns, for each node, the exclusive or of its faces' hashes. An inner face comes twice and
   * cancels, which leaves 0 at the inner nodes without any table of faces.
   */
  private static long[] unmatchedFaces(Mesh mesh) {
    long[] unmatched = new long[mesh.nodeCount()];
    int[] corners = new int[MAX_CORNERS];
    for (int element = 0; element < mesh.elementCount(); element++) {
      for (int[] face : load(mesh, element, corners)) {
        long sum = 0;
        for (int corner : face) {
          sum += HashCommon.murmurHash3(corners[corner] + 1L);
        }
        long hash = HashCommon.murmurHash3(sum);
        int previous = corners[face[face.length - 1]];
        for (int corner : face) {
          // The two ends of a collapsed edge would cancel each other.
          unmatched[corners[corner]] ^= corners[corner] == previous ? 0 : hash;
          previous = corners[corner];
        }
      }
    }
    return unmatched;
  }

  private static boolean isOnSurface(int[] face, int[] corners, long[] unmatched) {
    for (int corner : face) {
      if (unmatched[corners[corner]] == 0) {
        return false;
      }
    }
    return true;
  }

  /** Fills in an element's corner nodes, and returns its polygons as positions among them. */
  private static int[][] load(Mesh mesh, int element, int[] corners) {
    Shape shape = mesh.shape(element);
    for (int corner = 0; corner < shape.corners(); corner++) {
      corners[corner] = mesh.elementNode(element, corner);
    }
    return shape.dimension() == 3 ? FaceTable.of(shape) : WHOLE[shape.corners() - 2];
  }
}
