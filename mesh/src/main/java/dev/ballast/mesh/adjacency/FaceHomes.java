package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.table.MeshTable;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;

/**
 * Gives each face the <em>home</em> rank at which it is matched. The home depends only on a face's
 * corners, so all elements that share a face agree on it.
 */
final class FaceHomes {
  /** The home of a face that no other rank can have. */
  static final int HERE = -1;

  private static final int UNSHARED = Integer.MIN_VALUE;

  private final int[] offsets;
  private final int[] connectivity;
  private final int ranks;
  private final int[] nodeHashes;

  /** Takes the number of ranks that hold each node. */
  FaceHomes(MeshTable mesh, int[] holders, int ranks) {
    offsets = mesh.elements().nodes().offsets();
    connectivity = mesh.elements().nodes().values();
    this.ranks = ranks;
    nodeHashes = new int[holders.length];
    long[] ids = mesh.nodes().ids();
    Arrays.setAll(
        nodeHashes,
        node -> holders[node] == 1 ? UNSHARED : (int) HashCommon.murmurHash3(ids[node]) | 1);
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
    return least == UNSHARED
        ? HERE
        : (int) ((Integer.toUnsignedLong(HashCommon.mix(least)) * ranks) >>> Integer.SIZE);
  }
}
