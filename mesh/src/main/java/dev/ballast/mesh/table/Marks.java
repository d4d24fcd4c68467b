package dev.ballast.mesh.table;

import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.function.LongPredicate;

/**
 * What a mesh says of each element beyond its shape and nodes: the tags of the element, its sides
 * and its nodes, and its nodes' periodic partners. Even a node's marks lie with the elements round
 * it, since an element has one home and so its marks never need merging.
 *
 * @param lists two longs a mark, ascending in each row: its kind and place, then its value
 */
@Internal
public record Marks(Lists<long[]> lists) {
  public static final int WIDTH = 2;

  // Checkpoints hold these numbers.

  /** The element has the tag whose key is the value. */
  public static final int ELEMENT_TAG = 0;

  /** The side at the place has the tag, and so do its corners. */
  public static final int SIDE_TAG = 1;

  /** The node at the place has the tag. */
  public static final int NODE_TAG = 2;

  /** The node at the place is a periodic image of the one whose id is the value. */
  public static final int PARTNER = 3;

  public static Marks none(int elements) {
    return new Marks(Lists.empty(ArrayKind.LONGS, elements, WIDTH));
  }

  /** Writes a mark into the values of such lists. */
  public static void pack(long[] values, int mark, int kind, int place, long value) {
    values[WIDTH * mark] = head(kind, place);
    values[WIDTH * mark + 1] = value;
  }

  private static long head(int kind, int place) {
    return (long) kind << Integer.SIZE | place;
  }

  public int start(int element) {
    return lists.start(element);
  }

  public int end(int element) {
    return lists.end(element);
  }

  public int kind(int mark) {
    return (int) (lists.values()[WIDTH * mark] >>> Integer.SIZE);
  }

  /** Returns a side's number, or a node's position in its element. */
  public int place(int mark) {
    return (int) lists.values()[WIDTH * mark];
  }

  public long value(int mark) {
    return lists.values()[WIDTH * mark + 1];
  }

  /** Tells whether an element has a tag of a kind, at a place, whose key passes a test. */
  public boolean has(int element, int kind, int place, LongPredicate tags) {
    for (int mark = start(element); mark < end(element); mark++) {
      if (kind(mark) == kind && place(mark) == place && tags.test(value(mark))) {
        return true;
      }
    }
    return false;
  }

  /** Returns the least number among an element's tags of a kind at a place, or 0 for none. */
  public int leastTag(int element, int kind, int place) {
    for (int mark = start(element); mark < end(element); mark++) {
      if (kind(mark) == kind && place(mark) == place) {
        return TagNames.number(value(mark));
      }
    }
    return 0;
  }

  /** Collects marks in any order. Repeats count once. */
  public static final class Builder {
    private final IntArrayList elements = new IntArrayList();
    private final LongArrayList heads = new LongArrayList();
    private final LongArrayList values = new LongArrayList();

    public void add(int element, int kind, int place, long value) {
      elements.add(element);
      heads.add(head(kind, place));
      values.add(value);
    }

    /** Gives an element all the marks of a row of other marks. */
    public void addAll(int element, Marks others, int row) {
      for (int mark = others.start(row); mark < others.end(row); mark++) {
        add(element, others.kind(mark), others.place(mark), others.value(mark));
      }
    }

    public Marks build(int elementCount) {
      Buckets rows = Buckets.of(elements.elements(), elements.size(), elementCount, mark -> mark);
      int[] order = rows.values();
      int[] offsets = new int[elementCount + 1];
      long[] packed = ArrayKind.LONGS.allocate((long) WIDTH * order.length);
      IntComparator ascending = this::compare;
      int kept = 0;
      for (int element = 0; element < elementCount; element++) {
        IntArrays.quickSort(order, rows.start(element), rows.end(element), ascending);
        for (int at = rows.start(element); at < rows.end(element); at++) {
          if (at == rows.start(element) || compare(order[at - 1], order[at]) != 0) {
            packed[WIDTH * kept] = heads.getLong(order[at]);
            packed[WIDTH * kept++ + 1] = values.getLong(order[at]);
          }
        }
        offsets[element + 1] = kept;
      }
      return new Marks(new Lists<>(ArrayKind.LONGS, offsets, packed, WIDTH));
    }

    private int compare(int mark, int other) {
      int byHead = Long.compare(heads.getLong(mark), heads.getLong(other));
      return byHead != 0 ? byHead : Long.compare(values.getLong(mark), values.getLong(other));
    }
  }
}
