package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.table.ElementTable;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.table.NodeTable;
import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds which of one rank's elements share a face, in linear time.
 *
 * <p>A counting sort files each face under its least corner. The few faces filed under one node are
 * then matched in a hash table small enough to stay in the cache.
 */
final class FaceMatcher {
  private static final int NONE = -1;

  /** Pads a face that has fewer corners than the most. It sorts after every node. */
  private static final int NO_CORNER = Integer.MAX_VALUE;

  /** Edges grow with the square of the elements on a face, so there has to be a limit. */
  private static final int MAX_ELEMENTS_ON_A_FACE = 1024;

  private final ElementTable elements;
  private final NodeTable nodes;
  private final int[] offsets;
  private final int[] connectivity;

  /** For each element, a bit for each of its faces that is to be matched. */
  private final byte[] wanted;

  /**
   * The ints in a face's record: its element and side, packed, then its corners after the least.
   */
  private final int width;

  private final int[] corners = new int[ReferenceCell.MAX_SIDE_CORNERS];
  private int[] records = {};
  private int[] table = {};
  private int[] previousEqual = {};

  /** For each side of each element, 1 more than the face that it first met, or 0. */
  private final int[] mates;

  private final int sidesEach;

  /** Each further meeting, where more than two share a face: the face, then the one that it met. */
  private final IntArrayList further = new IntArrayList();

  private int meetings;

  private FaceMatcher(MeshTable mesh, byte[] wanted) {
    elements = mesh.elements();
    nodes = mesh.nodes();
    offsets = elements.nodes().offsets();
    connectivity = elements.nodes().values();
    Rows.arrayLength(4L * mesh.size()); // Leaves three bits of an int for the side.
    this.wanted = wanted;
    int mostSides = 0;
    int mostCorners = 0;
    for (ReferenceCell shape : elements.shapesPresent()) {
      mostSides = Math.max(mostSides, shape.sides().length);
      for (int[] side : shape.sides()) {
        mostCorners = Math.max(mostCorners, side.length);
      }
    }
    sidesEach = mostSides;
    width = mostCorners;
    mates = ArrayKind.INTS.allocate((long) sidesEach * mesh.size());
  }

  /** Returns each element's neighbours across the faces that it has a bit for. */
  static SharedFaces match(MeshTable mesh, byte[] wanted) {
    FaceMatcher matcher = new FaceMatcher(mesh, wanted);
    matcher.findPairs();
    return matcher.pairsAsRows();
  }

  private void findPairs() {
    int[] starts = Rows.offsets(countFaces());
    int faceCount = starts[nodes.size()];
    records = new int[Rows.arrayLength((long) width * faceCount)];
    fileFaces(starts.clone());

    for (int node = 0; node < nodes.size(); node++) {
      if (starts[node + 1] - starts[node] > 1) {
        matchFiledUnder(node, starts[node], starts[node + 1] - starts[node]);
      }
    }
    records = IntArrays.EMPTY_ARRAY;
  }

  private int[] countFaces() {
    int[] counts = new int[nodes.size()];
    for (int element = 0; element < elements.size(); element++) {
      int[][] all = elements.shape(element).sides();
      for (int left = wanted[element]; left != 0; left &= left - 1) {
        if (sortCorners(element, all[Integer.numberOfTrailingZeros(left)])) {
          counts[corners[0]]++;
        }
      }
    }
    return counts;
  }

  private void fileFaces(int[] next) {
    for (int element = 0; element < elements.size(); element++) {
      int[][] all = elements.shape(element).sides();
      for (int left = wanted[element]; left != 0; left &= left - 1) {
        int side = Integer.numberOfTrailingZeros(left);
        if (sortCorners(element, all[side])) {
          int record = width * next[corners[0]]++;
          records[record] = element << Sides.BITS | side;
          for (int corner = 1; corner < width; corner++) {
            records[record + corner] = corners[corner];
          }
        }
      }
    }
  }

  private void matchFiledUnder(int node, int first, int count) {
    int slots = HashCommon.arraySize(count, 0.5f);
    table = IntArrays.grow(table, slots, 0);
    previousEqual = IntArrays.grow(previousEqual, count, 0);
    Arrays.fill(table, 0, slots, NONE);
    for (int face = 0; face < count; face++) {
      int record = width * (first + face);
      int slot = hash(record) & (slots - 1);
      while (table[slot] != NONE && !sameCorners(record, width * (first + table[slot]))) {
        slot = (slot + 1) & (slots - 1);
      }
      previousEqual[face] = table[slot];
      table[slot] = face;
      int sharing = 1;
      for (int other = previousEqual[face]; other != NONE; other = previousEqual[other]) {
        if (++sharing > MAX_ELEMENTS_ON_A_FACE) {
          throw new IllegalArgumentException(
              "more than %d elements share one face at node %d"
                  .formatted(MAX_ELEMENTS_ON_A_FACE, nodes.ids()[node]));
        }
        addPair(records[record], records[width * (first + other)]);
      }
    }
  }

  private int hash(int record) {
    int hash = 0;
    for (int corner = 1; corner < width; corner++) {
      hash = HashCommon.mix(hash + records[record + corner]);
    }
    return hash;
  }

  private boolean sameCorners(int record, int other) {
    for (int corner = 1; corner < width; corner++) {
      if (records[record + corner] != records[other + corner]) {
        return false;
      }
    }
    return true;
  }

  private void addPair(int face, int other) {
    // Two faces of a flattened element can coincide.
    if (element(face) != element(other)) {
      meet(face, other);
      meet(other, face);
    }
  }

  private void meet(int face, int other) {
    int slot = sidesEach * element(face) + (face & Sides.NONE);
    if (mates[slot] == 0) {
      mates[slot] = other + 1;
    } else {
      further.add(face);
      further.add(other);
    }
    meetings = Rows.arrayLength(meetings + 1L);
  }

  private static int element(int face) {
    return face >>> Sides.BITS;
  }

  private SharedFaces pairsAsRows() {
    int[] rows = new int[elements.size() + 1];
    long[] neighbours = new long[meetings];
    byte[] sides = new byte[meetings];
    Buckets extra =
        Buckets.byKey(
            IntStream.range(0, further.size() / 2)
                .map(at -> element(further.getInt(2 * at)))
                .toArray(),
            elements.size());
    int filled = 0;
    for (int element = 0; element < elements.size(); rows[++element] = filled) {
      for (int side = 0; side < sidesEach; side++) {
        int mate = mates[sidesEach * element + side];
        if (mate != 0) {
          neighbours[filled] = element(mate - 1);
          sides[filled++] = Sides.of(side, (mate - 1) & Sides.NONE);
        }
      }
      for (int at = extra.start(element); at < extra.end(element); at++) {
        int other = further.getInt(2 * extra.value(at) + 1);
        neighbours[filled] = element(other);
        sides[filled++] =
            Sides.of(further.getInt(2 * extra.value(at)) & Sides.NONE, other & Sides.NONE);
      }
    }
    // In a loop of their own, the processor waits for many of these scattered reads at once.
    long[] ids = elements.ids();
    for (int at = 0; at < filled; at++) {
      neighbours[at] = ids[(int) neighbours[at]];
    }
    return new SharedFaces(
        new Lists<>(ArrayKind.LONGS, rows, neighbours), new Lists<>(ArrayKind.BYTES, rows, sides));
  }

  /**
   * Fills {@link #corners} with a face's distinct node indices, ascending and padded. A
   * quadrilateral with a repeated node thus equals the triangle that it really is.
   *
   * @return false if the face has collapsed to an edge or a point, and so joins nothing
   */
  private boolean sortCorners(int element, int[] face) {
    int first = offsets[element];
    int a = connectivity[first + face[0]];
    int b = face.length > 1 ? connectivity[first + face[1]] : NO_CORNER;
    int c = face.length > 2 ? connectivity[first + face[2]] : NO_CORNER;
    int d = face.length > 3 ? connectivity[first + face[3]] : NO_CORNER;
    b = b == a ? NO_CORNER : b;
    c = c == a || c == b ? NO_CORNER : c;
    d = d == a || d == b || d == c ? NO_CORNER : d;

    // A sorting network: node order is as good as random, so branches would be mispredicted.
    int lowAb = Math.min(a, b);
    int highAb = Math.max(a, b);
    int lowCd = Math.min(c, d);
    int highCd = Math.max(c, d);
    int higherLow = Math.max(lowAb, lowCd);
    int lowerHigh = Math.min(highAb, highCd);
    corners[0] = Math.min(lowAb, lowCd);
    corners[1] = Math.min(higherLow, lowerHigh);
    corners[2] = Math.max(higherLow, lowerHigh);
    corners[3] = Math.max(highAb, highCd);
    return corners[Math.min(face.length, 3) - 1] != NO_CORNER;
  }
}
