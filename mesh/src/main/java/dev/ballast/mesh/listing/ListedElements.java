package dev.ballast.mesh.listing;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import dev.ballast.plan.columns.Shipment;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A run of the elements that a file lists.
 *
 * @param nodes their ids, in Gmsh's order
 * @param tags the number of each group, from 1
 * @param lines where each stands in the file, if it has lines
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record ListedElements(byte[] shapes, Lists<long[]> nodes, Lists<long[]> tags, long[] lines) {
  public int size() {
    return shapes.length;
  }

  public ReferenceCell shape(int element) {
    return ReferenceCell.ofCode(shapes[element]);
  }

  long line(int element) {
    return element < lines.length ? lines[element] : MalformedFileException.NO_LINE;
  }

  public ListedElements select(int[] rows) {
    return new ListedElements(
        ArrayKind.BYTES.select(shapes, rows, 1),
        nodes.select(rows),
        tags.select(rows),
        lines.length == 0 ? lines : ArrayKind.LONGS.select(lines, rows, 1));
  }

  /** Collective: the lines stay behind. */
  public ListedElements carriedBy(Shipment shipment) {
    return new ListedElements(
        shipment.carry(shapes), shipment.carry(nodes), shipment.carry(tags), new long[0]);
  }

  /** Returns the elements with one more tag on each of some rows. */
  public ListedElements withMoreTags(int[] rows, long[] more) {
    Lists<long[]> all =
        concat(tags, new Lists<>(ArrayKind.LONGS, Rows.range(0, rows.length + 1), more));
    return rows.length == 0
        ? this
        : new ListedElements(
            shapes,
            nodes,
            all.joinedBy(
                Buckets.byKey(ArrayKind.INTS.concat(List.of(Rows.range(0, size()), rows)), size())),
            lines);
  }

  public ListedElements followedBy(ListedElements others) {
    return others.size() == 0
        ? this
        : new ListedElements(
            ArrayKind.BYTES.concat(List.of(shapes, others.shapes)),
            concat(nodes, others.nodes),
            concat(tags, others.tags),
            lines);
  }

  static Lists<long[]> concat(Lists<long[]> first, Lists<long[]> second) {
    return new Lists<>(
        ArrayKind.LONGS,
        IntStream.concat(
                Arrays.stream(first.offsets()),
                Arrays.stream(second.offsets())
                    .skip(1)
                    .map(offset -> offset + first.values().length))
            .toArray(),
        ArrayKind.LONGS.concat(List.of(first.values(), second.values())));
  }

  /** Collective: returns the highest dimension on any rank, or 0 if there is no element. */
  public int dimension(Group group) {
    int highest = 0;
    for (int element = 0; element < size(); element++) {
      highest = Math.max(highest, shape(element).dimension());
    }
    return (int) group.allReduce(highest, Reduction.MAX);
  }

  /** Collects elements on one rank. */
  public static final class Builder {
    private final ByteArrayOutputStream shapes = new ByteArrayOutputStream();
    private final IntArrayList nodeOffsets = IntArrayList.of(0);
    private final LongArrayList nodes = new LongArrayList();
    private final IntArrayList tagOffsets = IntArrayList.of(0);
    private final LongArrayList tags = new LongArrayList();

    public Builder() {}

    /** Adds a node to the next element. */
    public void addNode(long id) {
      nodes.add(id);
    }

    /** Takes a tag below 1 as none. */
    public void endElement(ReferenceCell shape, long tag) {
      if (tag > 0) {
        tags.add(tag);
      }
      shapes.write(shape.code());
      nodeOffsets.add(nodes.size());
      tagOffsets.add(tags.size());
    }

    public ListedElements build() {
      return new ListedElements(
          shapes.toByteArray(),
          new Lists<>(ArrayKind.LONGS, nodeOffsets.toIntArray(), nodes.toLongArray()),
          new Lists<>(ArrayKind.LONGS, tagOffsets.toIntArray(), tags.toLongArray()),
          new long[0]);
    }
  }
}
