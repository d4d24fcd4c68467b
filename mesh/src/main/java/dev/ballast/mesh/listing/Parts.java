package dev.ballast.mesh.listing;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.loadbalance.graph.SparseAllToAll;
import dev.ballast.mesh.table.ElementTable;
import dev.ballast.mesh.table.Hosts;
import dev.ballast.mesh.table.IdIndex;
import dev.ballast.mesh.table.Marks;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Lists;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The elements of lower dimension, on any rank, that may be faces, edges or corners of this rank's.
 * Each travels to the ranks that have its first corner.
 */
final class Parts {
  // A part travels as these, then its nodes, then its tags.
  private static final int ADDRESS = 0;
  private static final int SHAPE = 1;
  private static final int NODES = 2;
  private static final int TAGS = 3;
  private static final int HEAD = 4;

  private final Ownership listed;

  /** On this rank's nodes. A part's id is its address among all listed elements. */
  final ElementTable table;

  /** Collective: takes some rows of this rank's elements. */
  Parts(NodeHomes homes, IdIndex index, Ownership listed, MeshTable all, int[] rows) {
    this.listed = listed;
    long[] firstCorners =
        Arrays.stream(rows)
            .mapToLong(row -> all.nodes().ids()[all.elements().node(row, 0)])
            .toArray();
    long[] arrived = homes.passOn(firstCorners, listed.group().agree(() -> pack(all, rows)));
    table = listed.group().agree(() -> unpack(arrived, index));
  }

  private Lists<long[]> pack(MeshTable all, int[] rows) {
    ElementTable elements = all.elements();
    Marks tags = elements.marks();
    int[] offsets = new int[rows.length + 1];
    LongArrayList values = new LongArrayList();
    for (int i = 0; i < rows.length; i++) {
      int row = rows[i];
      values.add(listed.address(row));
      values.add(elements.shapes()[row]);
      values.add(elements.nodes().size(row));
      values.add(tags.lists().size(row));
      for (int position = 0; position < elements.nodes().size(row); position++) {
        values.add(all.nodes().ids()[elements.node(row, position)]);
      }
      for (int tag = tags.start(row); tag < tags.end(row); tag++) {
        values.add(tags.value(tag));
      }
      offsets[i + 1] = values.size();
    }
    return new Lists<>(ArrayKind.LONGS, offsets, values.toLongArray());
  }

  /**
   * Leaves out those that have a corner that this rank lacks, and of the others any further node
   * that it lacks.
   */
  private static ElementTable unpack(long[] values, IdIndex index) {
    LongArrayList ids = new LongArrayList();
    ByteArrayOutputStream shapes = new ByteArrayOutputStream();
    IntArrayList offsets = IntArrayList.of(0);
    IntArrayList nodes = new IntArrayList();
    Marks.Builder tags = new Marks.Builder();
    for (int at = 0;
        at < values.length;
        at += HEAD + (int) values[at + NODES] + (int) values[at + TAGS]) {
      int corners = ReferenceCell.ofCode((byte) values[at + SHAPE]).corners();
      boolean here = true;
      for (int position = 0; position < values[at + NODES]; position++) {
        int node = index.find(values[at + HEAD + position]);
        if (node != IdIndex.ABSENT) {
          nodes.add(node);
        } else {
          here &= position >= corners;
        }
      }
      if (!here) {
        nodes.size(offsets.topInt());
        continue;
      }
      for (int tag = 0; tag < values[at + TAGS]; tag++) {
        tags.add(
            ids.size(), Marks.ELEMENT_TAG, 0, values[at + HEAD + (int) values[at + NODES] + tag]);
      }
      ids.add(values[at + ADDRESS]);
      shapes.write((byte) values[at + SHAPE]);
      offsets.add(nodes.size());
    }
    return new ElementTable(
        ids.toLongArray(),
        shapes.toByteArray(),
        new Lists<>(ArrayKind.INTS, offsets.toIntArray(), nodes.toIntArray()),
        tags.build(ids.size()));
  }

  /**
   * Collective: returns this rank's listed elements that are a part of one of the hosts, on any
   * rank.
   */
  BitSet lyingOn(MeshTable hosts) {
    return report(
        listed
            .group()
            .agree(
                () -> {
                  Hosts search =
                      new Hosts(hosts.elements(), hosts.nodes().size(), table, new int[0]);
                  return IntStream.range(0, table.size())
                      .filter(part -> !search.of(table, part).isEmpty())
                      .mapToLong(part -> table.ids()[part])
                      .toArray();
                }));
  }

  /** Collective: returns this rank's listed elements whose address any rank gives. */
  BitSet report(long[] addresses) {
    BitSet rows = new BitSet();
    for (long address : SparseAllToAll.deliver(listed.group(), addresses, 1, listed::owner)) {
      rows.set(listed.vertex(address));
    }
    return rows;
  }
}
