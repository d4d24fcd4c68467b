package dev.ballast.loadbalance.graph;

import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;

/**
 * A set of small numbers, such as vertices or parts, that is quick to add to, to walk and to empty.
 */
@Internal
public final class IndexSet {
  private final long[] bits;

  private final IntArrayList members = new IntArrayList();

  public IndexSet(int bound) {
    bits = new long[(bound >> 6) + 1];
  }

  public boolean contains(int index) {
    return (bits[index >> 6] & 1L << index) != 0;
  }

  public void add(int index) {
    if (!contains(index)) {
      bits[index >> 6] |= 1L << index;
      members.add(index);
    }
  }

  public int size() {
    return members.size();
  }

  public int get(int position) {
    return members.getInt(position);
  }

  /** Puts the members in ascending order, so that a walk goes through memory in one direction. */
  public void sort() {
    int[] elements = members.elements();
    for (int word = 0, at = 0; at < members.size(); word++) {
      for (long left = bits[word]; left != 0; left &= left - 1) {
        elements[at++] = (word << 6) + Long.numberOfTrailingZeros(left);
      }
    }
  }

  /** Tests each member once, and keeps those that pass. */
  public void retain(IntPredicate test) {
    int kept = 0;
    for (int i = 0; i < members.size(); i++) {
      int index = members.getInt(i);
      if (test.test(index)) {
        members.set(kept++, index);
      } else {
        bits[index >> 6] &= ~(1L << index);
      }
    }
    members.size(kept);
  }

  public void clear() {
    for (int i = 0; i < members.size(); i++) {
      bits[members.getInt(i) >> 6] = 0;
    }
    members.clear();
  }
}
