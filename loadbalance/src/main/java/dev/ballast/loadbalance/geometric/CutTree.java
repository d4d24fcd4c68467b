package dev.ballast.loadbalance.geometric;

import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All the cuts of a recursive bisection, the same on every rank. Cut c lies between leaves c - 1
 * and c. A cell that was never cut, having one point or none, belongs to its first leaf.
 */
final class CutTree {
  private final @Nullable Cut[] cuts;

  CutTree(int leaves) {
    cuts = new Cut[leaves];
  }

  int leaves() {
    return cuts.length;
  }

  void set(int index, Cut cut) {
    cuts[index] = cut;
  }

  /** Returns the leaf of the point with these keys. */
  int leafOf(IntToLongFunction keyAtCut, Predicate<Cut> tieGoesBelow) {
    int first = 0;
    for (int count = cuts.length; count > 1; ) {
      int index = first + count / 2;
      Cut cut = cuts[index];
      if (cut == null) {
        break;
      }
      long key = keyAtCut.applyAsLong(index);
      if (key < cut.pivotKey() || (key == cut.pivotKey() && tieGoesBelow.test(cut))) {
        count /= 2;
      } else {
        first = index;
        count -= count / 2;
      }
    }
    return first;
  }

  /** Tells whether no cut touches a range of keys that means the same at every cut. */
  boolean isOneLeaf(long firstKey, long lastKey) {
    return leafOf(cut -> firstKey, cut -> true) == leafOf(cut -> lastKey, cut -> false);
  }

  /** Names every leaf that could hold a point whose keys lie within these bounds. */
  void visit(IntToLongFunction least, IntToLongFunction greatest, IntConsumer leaves) {
    visit(0, cuts.length, least, greatest, leaves);
  }

  private void visit(
      int first,
      int count,
      IntToLongFunction least,
      IntToLongFunction greatest,
      IntConsumer leaves) {
    int index = first + count / 2;
    Cut cut = count > 1 ? cuts[index] : null;
    if (cut == null) {
      leaves.accept(first);
      return;
    }
    if (least.applyAsLong(index) <= cut.pivotKey()) {
      visit(first, count / 2, least, greatest, leaves);
    }
    if (greatest.applyAsLong(index) >= cut.pivotKey()) {
      visit(index, count - count / 2, least, greatest, leaves);
    }
  }
}
