package dev.ballast.mesh.table;

import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.transport.Internal;
import java.util.List;
import java.util.stream.Stream;

/**
 * Elements, a row each.
 *
 * @param nodes indices into a {@link NodeTable}, corners first
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record ElementTable(long[] ids, byte[] shapes, Lists<int[]> nodes, Marks marks) {
  public int size() {
    return ids.length;
  }

  public ReferenceCell shape(int element) {
    return ReferenceCell.ofCode(shapes[element]);
  }

  public int node(int element, int position) {
    return nodes.values()[nodes.start(element) + position];
  }

  /** Returns where a node first stands among an element's first {@code limit} nodes, or -1. */
  public int positionOf(int node, int element, int limit) {
    for (int position = 0; position < limit; position++) {
      if (node(element, position) == node) {
        return position;
      }
    }
    return -1;
  }

  /** Returns the highest dimension, or 0 if there are no elements. */
  public int dimension() {
    return shapesPresent().stream().mapToInt(ReferenceCell::dimension).max().orElse(0);
  }

  public List<ReferenceCell> shapesPresent() {
    int present = 0;
    for (byte shape : shapes) {
      present |= 1 << shape;
    }
    int codes = present;
    return Stream.of(ReferenceCell.values())
        .filter(shape -> (codes >> shape.code() & 1) != 0)
        .toList();
  }

  /** Returns the elements round each node, ascending. */
  public Buckets byNode(int nodeCount) {
    return Buckets.transposing(nodes.offsets(), nodes.values(), size(), nodeCount);
  }

  public ElementTable select(int[] rows) {
    return new ElementTable(
        ArrayKind.LONGS.select(ids, rows, 1),
        ArrayKind.BYTES.select(shapes, rows, 1),
        nodes.select(rows),
        new Marks(marks.lists().select(rows)));
  }

  public ElementTable withIds(long[] newIds) {
    return new ElementTable(newIds, shapes, nodes, marks);
  }

  public ElementTable withMarks(Marks newMarks) {
    return new ElementTable(ids, shapes, nodes, newMarks);
  }
}
