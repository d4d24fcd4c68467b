package dev.ballast.mesh.io;

import dev.ballast.mesh.Mesh;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntHash;
import it.unimi.dsi.fastutil.ints.IntOpenCustomHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Finds the elements that have the shape and nodes of an earlier one. Format 2.2 lists a cell once
 * for each of its physical groups, under a new tag and perhaps reversed, and the copies survive a
 * conversion to 4.1.
 */
final class GmshRepeats implements IntHash.Strategy {
  private final Mesh mesh;
  private final int[] hashes;
  private final int[] nodes = new int[GmshElementType.MAX_NODES];
  private final int[] otherNodes = new int[GmshElementType.MAX_NODES];

  private GmshRepeats(Mesh mesh) {
    this.mesh = mesh;
    this.hashes = new int[mesh.elementCount()];
    Arrays.setAll(hashes, this::hashOfNodesInAnyOrder);
  }

  /** Returns the indices of the repeats, in time linear in the mesh's size. */
  static BitSet in(Mesh mesh) {
    IntSet seen = new IntOpenCustomHashSet(mesh.elementCount(), new GmshRepeats(mesh));
    BitSet repeats = new BitSet();
    for (int element = 0; element < mesh.elementCount(); element++) {
      if (!seen.add(element)) {
        repeats.set(element);
      }
    }
    return repeats;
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
    for (int position = 0; position < mesh.elementNodeCount(element); position++) {
      hash += HashCommon.murmurHash3(mesh.elementNode(element, position));
    }
    return hash;
  }

  /** Returns how many nodes it put in {@code sorted}. */
  private int sortNodes(int element, int[] sorted) {
    int count = mesh.elementNodeCount(element);
    for (int position = 0; position < count; position++) {
      sorted[position] = mesh.elementNode(element, position);
    }
    Arrays.sort(sorted, 0, count);
    return count;
  }
}
