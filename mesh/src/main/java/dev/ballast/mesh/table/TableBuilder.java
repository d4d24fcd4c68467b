package dev.ballast.mesh.table;

import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;

/** Collects a {@link MeshTable}. A refused call leaves it as it was. */
@Internal
public final class TableBuilder {
  private final IdIndex nodeIndex = new IdIndex();
  private final LongArrayList nodeIds = new LongArrayList();
  private final DoubleArrayList coordinates = new DoubleArrayList();
  private final SortedMap<Long, String> names = new TreeMap<>();
  private final LongOpenHashSet usedTags = new LongOpenHashSet();

  /** A list of elements on this builder's nodes. */
  public final class Elements {
    private final LongArrayList ids = new LongArrayList();
    private byte[] shapes = {};
    private final IntArrayList offsets = IntArrayList.of(0);
    private final IntArrayList nodes = new IntArrayList();
    private final Marks.Builder marks = new Marks.Builder();

    private Elements() {}

    public int size() {
      return ids.size();
    }

    public ReferenceCell shape(int element) {
      return ReferenceCell.ofCode(shapes[element]);
    }

    public void add(long id, ReferenceCell shape, long[] nodeList) {
      int start = nodes.size();
      int end = Rows.arrayLength((long) start + nodeList.length);
      for (long nodeId : nodeList) {
        int node = nodeIndex.find(nodeId);
        if (node == IdIndex.ABSENT) {
          nodes.size(start);
          throw new IllegalArgumentException(
              "the element uses node " + nodeId + ", which has not been defined");
        }
        nodes.add(node);
      }
      shapes = ByteArrays.grow(shapes, size() + 1);
      shapes[size()] = shape.code();
      ids.add(id);
      offsets.add(end);
    }

    /** Puts the last element in the group of its dimension that has this number. */
    public void tagLast(int number) {
      long key = TagNames.key(shape(size() - 1).dimension(), number);
      usedTags.add(key);
      marks.add(size() - 1, Marks.ELEMENT_TAG, 0, key);
    }

    public ElementTable build() {
      return new ElementTable(
          ids.toLongArray(),
          Arrays.copyOf(shapes, size()),
          new Lists<>(ArrayKind.INTS, offsets.toIntArray(), nodes.toIntArray()),
          marks.build(size()));
    }
  }

  public Elements newElements() {
    return new Elements();
  }

  public void addNode(long id, double x, double y, double z) {
    if (!(Double.isFinite(x) && Double.isFinite(y) && Double.isFinite(z))) {
      throw new IllegalArgumentException(
          "node " + id + " is at (" + x + ", " + y + ", " + z + "), which is not finite");
    }
    if (!nodeIndex.add(id)) {
      throw new IllegalArgumentException("node " + id + " is defined twice");
    }
    nodeIds.add(id);
    coordinates.add(x);
    coordinates.add(y);
    coordinates.add(z);
  }

  /** Returns a node's index, or {@link IdIndex#ABSENT}. */
  public int indexOfNode(long id) {
    return nodeIndex.find(id);
  }

  public void nameTag(int dimension, int number, String name) {
    TagNames.put(names, TagNames.key(dimension, number), name);
  }

  public MeshTable build(Elements elements, boolean mixed) {
    SortedMap<Long, String> all = new TreeMap<>(names);
    usedTags.forEach((long key) -> all.putIfAbsent(key, ""));
    return new MeshTable(
        elements.build(),
        new NodeTable(nodeIds.toLongArray(), coordinates.toDoubleArray()),
        new TagNames(all),
        mixed);
  }
}
