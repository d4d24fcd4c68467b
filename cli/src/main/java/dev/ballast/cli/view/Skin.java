package dev.ballast.cli.view;

import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.Shape;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The polygons of a mesh that may be seen: a solid's outer faces, and otherwise the elements. A few
 * inner faces, whose corners all lie on the surface, come along and are hidden by the rest.
 */
final class Skin {
  private static final int MAX_CORNERS = 8;

  private static final Map<Shape, int[][]> POLYGONS =
      new EnumMap<Shape, int[][]>(
          Arrays.stream(Shape.values()).collect(Collectors.toMap(shape -> shape, Skin::polygons)));

  private final IntArrayList elements = new IntArrayList();
  private final IntArrayList offsets = IntArrayList.of(0);
  private final IntArrayList nodes = new IntArrayList();

  Skin(Mesh mesh) {
    long[] unmatched = mesh.dimension() == 3 ? unmatchedFaces(mesh) : null;
    int[] corners = new int[MAX_CORNERS];
    for (int element = 0; element < mesh.elementCount(); element++) {
      for (int[] polygon : load(mesh, element, corners)) {
        if (unmatched == null
            || mesh.shape(element).dimension() < 3
            || isOnSurface(polygon, corners, unmatched)) {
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

  /** Returns the nodes of the polygons, each once. */
  int[] nodes() {
    BitSet used = new BitSet();
    for (int at = 0; at < nodes.size(); at++) {
      used.set(nodes.getInt(at));
    }
    return used.stream().toArray();
  }

  boolean hasLines() {
    for (int polygon = 0; polygon < size(); polygon++) {
      if (corners(polygon) == 2) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns, for each node, the exclusive or of its faces' hashes. An inner face comes twice and
   * cancels, which leaves 0 at the inner nodes without any table of faces.
   */
  private static long[] unmatchedFaces(Mesh mesh) {
    long[] unmatched = new long[mesh.nodeCount()];
    int[] corners = new int[MAX_CORNERS];
    for (int element = 0; element < mesh.elementCount(); element++) {
      if (mesh.shape(element).dimension() < 3) {
        continue;
      }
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
    return Objects.requireNonNull(POLYGONS.get(shape));
  }

  /** A line, a triangle or a quadrilateral is its own polygon. */
  private static int[][] polygons(Shape shape) {
    return shape.dimension() == 3
        ? IntStream.range(0, shape.faceCount()).mapToObj(shape::faceCorners).toArray(int[][]::new)
        : new int[][] {IntStream.range(0, shape.corners()).toArray()};
  }
}
