package dev.ballast.mesh.adjacency;

import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * The contacts of each element that are not across a shared face. There are few, if any.
 *
 * @param lists for each join: the neighbour's id, the {@link Sides}, and the bits of the shift
 */
@Internal
public record Joins(Lists<long[]> lists) {
  private static final int NEIGHBOUR = 0;
  private static final int SIDES = 1;
  private static final int SHIFT = 2;
  private static final int WIDTH = SHIFT + 3;

  public int start(int element) {
    return lists.start(element);
  }

  public int end(int element) {
    return lists.end(element);
  }

  public long neighbour(int join) {
    return lists.values()[WIDTH * join + NEIGHBOUR];
  }

  public byte sides(int join) {
    return (byte) lists.values()[WIDTH * join + SIDES];
  }

  /** Returns what, added to the neighbour's coordinates, brings it beside the element. */
  public double shift(int join, int axis) {
    return Double.longBitsToDouble(lists.values()[WIDTH * join + SHIFT + axis]);
  }

  /** Collects joins in any order. */
  static final class Builder {
    private final IntArrayList elements = new IntArrayList();
    private final LongArrayList values = new LongArrayList();

    void add(int element, long neighbour, byte sides, double[] shifts, int at) {
      elements.add(element);
      values.add(neighbour);
      values.add(sides);
      for (int axis = 0; axis < 3; axis++) {
        values.add(Double.doubleToLongBits(shifts[at + axis] + 0.0)); // Never -0.0.
      }
    }

    Joins build(int elementCount) {
      Buckets rows = Buckets.of(elements.elements(), elements.size(), elementCount, join -> join);
      return new Joins(
          new Lists<>(
              ArrayKind.LONGS,
              rows.starts(),
              ArrayKind.LONGS.select(values.elements(), rows.values(), WIDTH),
              WIDTH));
    }
  }
}
