package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.table.MeshTable;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * The faces of a mesh's elements, and the <em>home</em> rank at which each is matched. The home
 * depends only on the ids of a face's corners, so all elements that share a face agree on it.
 */
final class FaceHomes {

  /** Pads a face that has fewer corners than the most. It sorts after every node. */
  static final int NO_CORNER = Integer.MAX_VALUE;

  private final int[] offsets;
  private final int[] connectivity;

  private final int ranks;
  private final int[] nodeHashes;

  FaceHomes(MeshTable mesh, int ranks) {
    offsets = mesh.elements().nodes().offsets();
    connectivity = mesh.elements().nodes().values();

    this.ranks = ranks;
    nodeHashes = new int[mesh.nodes().size()];
    for (int node = 0; node < nodeHashes.length; node++) {
      nodeHashes[node] = (int) HashCommon.murmurHash3(mesh.nodes().ids()[node]);
    }
  }

  /**
   * Returns a face's home: that of its corner with the least hash. The faces round one corner tend
   * to agree, so a tetrahedron has at most two homes.
   */
  int home(int element, int[] face) {
    int first = offsets[element];
    int least = Integer.MAX_VALUE;
    for (int position : face) {
      least = Math.min(least, nodeHashes[connectivity[first + position]]);
    }
    // Minima lean towards small values, so mix again before scaling to the ranks.
    return (int) ((Integer.toUnsignedLong(HashCommon.mix(least)) * ranks) >>> Integer.SIZE);
  }

  /**
   * Fills {@code corners} with a face's distinct node indices, ascending and padded. A
   * quadrilateral with a repeated node thus equals the triangle that it really is.
   *
   * @return false if the face has collapsed to an edge or a point, and so joins nothing
   */
  boolean sortCorners(int element, int[] face, int[] corners) {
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
