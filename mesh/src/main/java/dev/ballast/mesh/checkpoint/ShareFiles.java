package dev.ballast.mesh.checkpoint;

import dev.ballast.mesh.table.ElementTable;
import dev.ballast.mesh.table.FieldData;
import dev.ballast.mesh.table.Marks;
import dev.ballast.mesh.table.MeshContents;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.table.NodeTable;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Column;
import dev.ballast.plan.columns.FixedWidth;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The file of one rank's share of a checkpoint. */
final class ShareFiles {
  private final List<ArrayReader> readers;

  private interface Reading<A> {
    A read(ArrayReader in) throws IOException;
  }

  private ShareFiles(List<ArrayReader> readers) {
    this.readers = readers;
  }

  /** The fields must have no rows but the share's. */
  static void write(MeshContents share, ArrayWriter out) throws IOException {
    NodeTable nodes = share.cells().nodes();
    ElementTable cells = share.cells().elements();
    out.write(nodes.ids());
    out.write(nodes.coordinates());
    out.write(cells.ids());
    out.write(cells.shapes());
    out.write(cells.nodes().offsets());
    out.write(cells.nodes().values());
    out.write(cells.marks().lists().offsets());
    out.write(cells.marks().lists().values());
    out.write(share.parts());
    out.write(share.nodeIds());
    for (FieldData field : share.fields()) {
      if (field.column() instanceof Lists<?> lists) {
        out.write(lists.offsets());
      }
      out.write(field.column().values());
    }
  }

  /** Returns any number of shares as one. A node that several use is in it several times. */
  static MeshContents read(List<ArrayReader> readers, Manifest manifest) throws IOException {
    return new ShareFiles(readers).read(manifest);
  }

  private MeshContents read(Manifest manifest) throws IOException {
    List<long[]> nodeIds = fromEach(ArrayReader::longs);
    NodeTable nodes =
        new NodeTable(
            ArrayKind.LONGS.concat(nodeIds), joined(ArrayKind.DOUBLES, ArrayReader::doubles));
    ElementTable cells =
        new ElementTable(
            joined(ArrayKind.LONGS, ArrayReader::longs),
            joined(ArrayKind.BYTES, ArrayReader::bytes),
            new Lists<>(ArrayKind.INTS, offsets(), connectivity(nodeIds)),
            new Marks(
                new Lists<>(
                    ArrayKind.LONGS,
                    offsets(),
                    joined(ArrayKind.LONGS, ArrayReader::longs),
                    Marks.WIDTH)));
    int[] parts = joined(ArrayKind.INTS, ArrayReader::ints);
    long[] ownedNodes = joined(ArrayKind.LONGS, ArrayReader::longs);
    List<FieldData> fields = new ArrayList<>();
    for (Manifest.Field field : manifest.fields()) {
      Column<double[]> column =
          field.lists()
              ? new Lists<>(
                  ArrayKind.DOUBLES,
                  offsets(),
                  joined(ArrayKind.DOUBLES, ArrayReader::doubles),
                  field.width())
              : new FixedWidth<>(
                  ArrayKind.DOUBLES,
                  joined(ArrayKind.DOUBLES, ArrayReader::doubles),
                  field.width());
      fields.add(new FieldData(field.name(), field.onNodes(), column));
    }
    return new MeshContents(
        new MeshTable(cells, nodes, manifest.tags(), manifest.mixed()), parts, ownedNodes, fields);
  }

  private int[] connectivity(List<long[]> nodeIds) throws IOException {
    List<int[]> indices = fromEach(ArrayReader::ints);
    for (int share = 0, first = 0; share < indices.size(); first += nodeIds.get(share++).length) {
      for (int at = 0; at < indices.get(share).length; at++) {
        indices.get(share)[at] += first;
      }
    }
    return ArrayKind.INTS.concat(indices);
  }

  private int[] offsets() throws IOException {
    return Rows.offsets(
        fromEach(ArrayReader::ints).stream()
            .flatMapToInt(
                starts -> IntStream.range(1, starts.length).map(at -> starts[at] - starts[at - 1]))
            .toArray());
  }

  private <A> A joined(ArrayKind<A> kind, Reading<A> reading) throws IOException {
    return kind.concat(fromEach(reading));
  }

  private <A> List<A> fromEach(Reading<A> reading) throws IOException {
    List<A> arrays = new ArrayList<>();
    for (ArrayReader reader : readers) {
      arrays.add(reading.read(reader));
    }
    return arrays;
  }
}
