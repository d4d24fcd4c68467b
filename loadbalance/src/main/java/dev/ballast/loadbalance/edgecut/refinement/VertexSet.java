package dev.ballast.loadbalance.edgecut.refinement;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;

/** A set of vertices that is quick to add to, to walk and to empty. */
final class VertexSet {
  private final long[] bits;
  private final IntArrayList members = new IntArrayList();

  VertexSet(int vertices) {
    bits = new long[(vertices >> 6) + 1];
  }

  boolean contains(int vertex) {
    return (bits[vertex >> 6] & 1L << vertex) != 0;
  }

  void add(int vertex) {
    if (!contains(vertex)) {
      bits[vertex >> 6] |= 1L << vertex;
      members.add(vertex);
    }
  }

  int size() {
    return members.size();
  }

  int get(int index) {
    return members.getInt(index);
  }

  /** Puts the members in ascending order, so that a walk goes through memory in one direction. */
  void sort() {
    int[] elements = members.elements();
    for (int word = 0, at = 0; at < members.size(); word++) {
      for (long left = bits[word]; left != 0; left &= left - 1) {
        elements[at++] = (word << 6) + Long.numberOfTrailingZeros(left);
      }
    }
  }

  /** Tests each member once, and keeps those that pass. */
  void retain(IntPredicate test) {
    int kept = 0;
    for (int i = 0; i < members.size(); i++) {
      int vertex = members.getInt(i);
      if (test.test(vertex)) {
        members.set(kept++, vertex);
      } else {
        bits[vertex >> 6] &= ~(1L << vertex);
      }
    }
    members.size(kept);
  }

  void clear() {
    for (int i = 0; i < members.size(); i++) {
      bits[members.getInt(i) >> 6] = 0;
    }
    members.clear();
  }
}
