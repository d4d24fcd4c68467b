package dev.ballast.loadbalance.geometric;

import dev.ballast.loadbalance.input.PartTree;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All the cuts of a recursive bisection, the same on every rank. Cut c lies between leaves c - 1
 * and c. A cell that was never cut, having one point or none, belongs to its first leaf.
 */
final class CutTree {
  private final PartTree shape;
  private final @Nullable Cut[] cuts;

  CutTree(PartTree shape) {
    this.shape = shape;
    cuts = new Cut[shape.leaves()];
  }

  PartTree shape() {
    return shape;
  }

  int leaves() {
    return cuts.length;
  }

  void set(int index, Cut cut) {
    cuts[index] = cut;
  }

  /** Collective: tells all ranks of these cuts, with their planes if they have any. */
  void share(Group group, IntArrayList indices, @Nullable Planes planes) {
    double[] normal = new double[planes == null ? 0 : planes.dimensions()];
    LongArrayList own = new LongArrayList();
    indices.forEach(
        (int index) -> {
          Cut cut = Objects.requireNonNull(cuts[index]);
          own.add(cut.takesPivot() ? index : -index);
          own.add(cut.pivotKey());
          own.add(cut.pivotId());
          for (int side = 0; planes != null && side < normal.length; side++) {
            own.add(Double.doubleToRawLongBits(planes.normal(index, side)));
          }
        });
    for (LongBuffer all = LongBuffer.wrap(group.allGather(own.toLongArray()));
        all.hasRemaining(); ) {
      int signedIndex = (int) all.get();
      // A cut's count and weight matter only until its cell is split.
      cuts[Math.abs(signedIndex)] = new Cut(all.get(), all.get(), signedIndex > 0, 0, 0);
      Arrays.setAll(normal, side -> Double.longBitsToDouble(all.get()));
      if (planes != null) {
        planes.set(Math.abs(signedIndex), normal);
      }
    }
  }

  /** Returns the leaf of the point with these keys. */
  int leafOf(IntToLongFunction keyAtCut, Predicate<Cut> tieGoesBelow) {
    int first = 0;
    for (int end = cuts.length; end - first > 1; ) {
      int index = shape.middle(first, end);
      Cut cut = cuts[index];
      if (cut == null) {
        break;
      }
      long key = keyAtCut.applyAsLong(index);
      if (key < cut.pivotKey() || (key == cut.pivotKey() && tieGoesBelow.test(cut))) {
        end = index;
      } else {
        first = index;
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
      int first, int end, IntToLongFunction least, IntToLongFunction greatest, IntConsumer leaves) {
    int index = shape.middle(first, end);
    Cut cut = end - first > 1 ? cuts[index] : null;
    if (cut == null) {
      leaves.accept(first);
      return;
    }
    if (least.applyAsLong(index) <= cut.pivotKey()) {
      visit(first, index, least, greatest, leaves);
    }
    if (greatest.applyAsLong(index) >= cut.pivotKey()) {
      visit(index, end, least, greatest, leaves);
    }
  }
}
