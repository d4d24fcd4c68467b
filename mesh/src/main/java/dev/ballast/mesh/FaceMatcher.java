package dev.ballast.mesh;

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

  private final Mesh mesh;
  private final Faces faces;

  /** For each element, a bit for each of its faces whose home is another rank. */
  private final byte[] elsewhere;

  /** The ints in a face's record: its element, then its corners after the least. */
  private final int width;

  private final int[] corners = new int[Faces.MAX_CORNERS];
  private int[] records = {};
  private int[] table = {};
  private int[] previousEqual = {};
  private final IntArrayList pairs = new IntArrayList();

  private FaceMatcher(Mesh mesh, int ranks) {
    this.mesh = mesh;
    this.faces = new Faces(mesh, ranks);
    this.elsewhere = new byte[mesh.elementCount()];
    this.width = mostFaceCorners(mesh);
  }

  /** Returns each element's neighbours across this rank's faces, unsorted and perhaps repeated. */
  static DualGraph match(Mesh mesh, int rank, int ranks) {
    FaceMatcher matcher = new FaceMatcher(mesh, ranks);
    if (ranks > 1) {
      matcher.markFacesNotAt(rank);
    }
    matcher.findPairs();
    return matcher.pairsAsRows();
  }

  private static int mostFaceCorners(Mesh mesh) {
    for (int element = 0; element < mesh.elementCount(); element++) {
      if (mesh.shape(element).corners() > Shape.TETRAHEDRON.corners()) {
        return Faces.MAX_CORNERS;
      }
    }
    return mesh.dimension();
  }

  private void markFacesNotAt(int rank) {
    for (int element = 0; element < elsewhere.length; element++) {
      int[][] all = mesh.shape(element).faces();
      int bits = 0;
      for (int face = 0; face < all.length; face++) {
        bits |= (faces.home(element, all[face]) == rank ? 0 : 1) << face;
      }
      elsewhere[element] = (byte) bits;
    }
  }

  private void findPairs() {
    int[] starts = Rows.offsets(countFaces());
    int faceCount = starts[mesh.nodeCount()];
    records = new int[Mesh.arrayLength((long) width * faceCount)];
    fileFaces(starts.clone());
    pairs.ensureCapacity(faceCount);
    for (int node = 0; node < mesh.nodeCount(); node++) {
      if (starts[node + 1] - starts[node] > 1) {
        matchFiledUnder(node, starts[node], starts[node + 1] - starts[node]);
      }
    }
    records = IntArrays.EMPTY_ARRAY;
  }

  private int[] countFaces() {
    int[] counts = new int[mesh.nodeCount()];
    for (int element = 0; element < mesh.elementCount(); element++) {
      int[][] all = mesh.shape(element).faces();
      for (int left = facesHere(element, all); left != 0; left &= left - 1) {
        if (faces.sortCorners(element, all[Integer.numberOfTrailingZeros(left)], corners)) {
          counts[corners[0]]++;
        }
      }
    }
    return counts;
  }

  private void fileFaces(int[] next) {
    for (int element = 0; element < mesh.elementCount(); element++) {
      int[][] all = mesh.shape(element).faces();
      for (int left = facesHere(element, all); left != 0; left &= left - 1) {
        if (faces.sortCorners(element, all[Integer.numberOfTrailingZeros(left)], corners)) {
          int record = width * next[corners[0]]++;
          records[record] = element;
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
        if (++sharing > DualGraph.MAX_ELEMENTS_ON_A_FACE) {
          throw new IllegalArgumentException(
              "more than %d elements share one face at node %d"
                  .formatted(DualGraph.MAX_ELEMENTS_ON_A_FACE, mesh.nodeId(node)));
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

  private void addPair(int element, int other) {
    // Two faces of a flattened element can coincide.
    if (element != other) {
      pairs.add(element);
      pairs.add(other);
    }
  }

  private DualGraph pairsAsRows() {
    int[] ends = pairs.elements();
    int[] degrees = new int[mesh.elementCount()];
    for (int end = 0; end < pairs.size(); end++) {
      degrees[ends[end]]++;
    }
    int[] offsets = Rows.offsets(degrees);
    int[] next = offsets.clone();
    long[] neighbours = new long[pairs.size()];
    for (int end = 0; end < neighbours.length; end++) {
      neighbours[next[ends[end]]++] = mesh.elementId(ends[end ^ 1]);
    }
    return new DualGraph(offsets, neighbours);
  }
}
