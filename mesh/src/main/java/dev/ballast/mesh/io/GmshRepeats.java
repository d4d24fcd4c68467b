package dev.ballast.mesh.io;

import dev.ballast.mesh.table.ElementTable;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntOpenCustomHashMap;
import it.unimi.dsi.fastutil.ints.IntHash;
import java.util.Arrays;

/**
 * Finds the elements that have the shape and nodes of an earlier one. Format 2.2 lists a cell once
 * for each of its physical groups, under a new tag and perhaps reversed, and the copies survive a
 * conversion to 4.1.
 */
final class GmshRepeats implements IntHash.Strategy {
  private final ElementTable mesh;
  private final int[] hashes;
  private final int[] nodes = new int[GmshElementType.MAX_NODES];
  private final int[] otherNodes = new int[GmshElementType.MAX_NODES];

  private GmshRepeats(ElementTable mesh) {
    this.mesh = mesh;
    this.hashes = new int[mesh.size()];
    Arrays.setAll(hashes, this::hashOfNodesInAnyOrder);
  }

  /**
   * Returns for each element the first that it repeats, or itself, in time linear in their size.
   */
  static int[] firstOfEach(ElementTable mesh) {
    Int2IntOpenCustomHashMap seen =
        new Int2IntOpenCustomHashMap(mesh.size(), new GmshRepeats(mesh));
    seen.defaultReturnValue(-1);
    int[] firsts = new int[mesh.size()];
    for (int element = 0; element < firsts.length; element++) {
      int first = seen.putIfAbsent(element, element);
      firsts[element] = first < 0 ? element : first;
    }
    return firsts;
  }

  @Override
  public int hashCode(int element) {
    return hashes[element];
  }

  @Override
  public boolean equals(int element, int other) {
    return hashes[element] == hashes[other]
        && mesh.shape(element) == mesh.shape(other)
        && Arrays.equals(
            nodes, 0, sortNodes(element, nodes), otherNodes, 0, sortNodes(other, otherNodes));
  }

  private int hashOfNodesInAnyOrder(int element) {
    int hash = 0;
    for (int position = 0; position < mesh.nodes().size(element); position++) {
      hash += HashCommon.murmurHash3(mesh.node(element, position));
    }
    return hash;
  }

  /** Returns how many nodes it put in {@code sorted}. */
  private int sortNodes(int element, int[] sorted) {
    int count = mesh.nodes().size(element);
    for (int position = 0; position < count; position++) {
      sorted[position] = mesh.node(element, position);
    }
    Arrays.sort(sorted, 0, count);
    return count;
  }
}
