package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.table.ElementTable;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.table.NodeTable;
import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * Finds which of one rank's elements share a face whose home is that rank, in linear time.
 *
 * <p>A counting sort files each face under its least corner. The few faces filed under one node are
 * then matched in a hash table small enough to stay in the cache.
 */
final class FaceMatcher {
  private static final int NONE = -1;

  /** Edges grow with the square of the elements on a face, so there has to be a limit. */
  private static final int MAX_ELEMENTS_ON_A_FACE = 1024;

  private final ElementTable elements;
  private final NodeTable nodes;
  private final FaceHomes faces;

  /** For each element, a bit for each of its faces whose home is another rank. */
  private final byte[] elsewhere;

  /**
   * The ints in a face's record: its element and side, packed, then its corners after the least.
   */
  private final int width;

  private final int[] corners = new int[ReferenceCell.MAX_SIDE_CORNERS];
  private int[] records = {};
  private int[] table = {};
  private int[] previousEqual = {};
  private final IntArrayList pairs = new IntArrayList();

  private FaceMatcher(MeshTable mesh, int ranks) {
    elements = mesh.elements();
    nodes = mesh.nodes();
    faces = new FaceHomes(mesh, ranks);
    Rows.arrayLength(4L * mesh.size()); // Leaves three bits of an int for the side.
    elsewhere = new byte[mesh.size()];
    width = mostFaceCorners(elements);
  }

  /** Returns each element's neighbours across this rank's faces, unsorted and perhaps repeated. */
  static SharedFaces match(MeshTable mesh, int rank, int ranks) {
    FaceMatcher matcher = new FaceMatcher(mesh, ranks);
    if (ranks > 1) {
      matcher.markFacesNotAt(rank);
    }
    matcher.findPairs();
    return matcher.pairsAsRows();
  }

  private static int mostFaceCorners(ElementTable elements) {
    for (int element = 0; element < elements.size(); element++) {
      if (elements.shape(element).corners() > ReferenceCell.TETRAHEDRON.corners()) {
        return ReferenceCell.MAX_SIDE_CORNERS;
      }
    }
    return elements.dimension();
  }

  private void markFacesNotAt(int rank) {
    for (int element = 0; element < elsewhere.length; element++) {
      int[][] all = elements.shape(element).sides();
      int bits = 0;
      for (int face = 0; face < all.length; face++) {
        bits |= (faces.home(element, all[face]) == rank ? 0 : 1) << face;
      }
      elsewhere[element] = (byte) bits;
    }
  }

  private void findPairs() {
    int[] starts = Rows.offsets(countFaces());
    int faceCount = starts[nodes.size()];
    records = new int[Rows.arrayLength((long) width * faceCount)];
    fileFaces(starts.clone());
    pairs.ensureCapacity(faceCount);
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
      for (int left = facesHere(element, all); left != 0; left &= left - 1) {
        if (faces.sortCorners(element, all[Integer.numberOfTrailingZeros(left)], corners)) {
          counts[corners[0]]++;
        }
      }
    }
    return counts;
  }

  private void fileFaces(int[] next) {
    for (int element = 0; element < elements.size(); element++) {
      int[][] all = elements.shape(element).sides();
      for (int left = facesHere(element, all); left != 0; left &= left - 1) {
        int side = Integer.numberOfTrailingZeros(left);
        if (faces.sortCorners(element, all[side], corners)) {
          int record = width * next[corners[0]]++;
          records[record] = element << Sides.BITS | side;
          for (int corner = 1; corner < width; corner++) {
            records[record + corner] = corners[corner];
          }
        }
      }
    }
  }

  /** Returns a bit for each of an element's faces that is to be matched here. */
  private int facesHere(int element, int[][] all) {
    return ((1 << all.length) - 1) & ~elsewhere[element];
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
      pairs.add(face);
      pairs.add(other);
    }
  }

  private static int element(int face) {
    return face >>> Sides.BITS;
  }

  private SharedFaces pairsAsRows() {
    int[] ends = pairs.elements();
    int[] degrees = new int[elements.size()];
    for (int end = 0; end < pairs.size(); end++) {
      degrees[element(ends[end])]++;
    }
    int[] offsets = Rows.offsets(degrees);
    int[] next = offsets.clone();
    long[] neighbours = new long[pairs.size()];
    byte[] sides = new byte[pairs.size()];
    for (int end = 0; end < neighbours.length; end++) {
      int at = next[element(ends[end])]++;
      neighbours[at] = elements.ids()[element(ends[end ^ 1])];
      sides[at] = Sides.of(ends[end] & Sides.NONE, ends[end ^ 1] & Sides.NONE);
    }
    return new SharedFaces(
        new Lists<>(ArrayKind.LONGS, offsets, neighbours),
        new Lists<>(ArrayKind.BYTES, offsets, sides));
  }
}
