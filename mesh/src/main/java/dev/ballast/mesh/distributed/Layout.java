package dev.ballast.mesh.distributed;

import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.overlap.Piece;
import dev.ballast.mesh.table.FieldData;
import dev.ballast.mesh.table.MeshContents;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.ordering.Colourer;
import dev.ballast.ordering.Colouring;
import dev.ballast.ordering.Distance;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import java.util.List;

/** Where a mesh lies between two rebalances: one rank's piece, and the views of it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Layout(Piece piece, Cells cells, Nodes nodes, Faces faces, long[] ownIds, int[] parts) {
  /** Collective. Takes the part of each cell, ghosts included. */
  static Layout of(Group group, Piece piece, int[] parts) {
    Cells cells = new Cells(group, piece);
    Nodes nodes = new Nodes(group, piece);
    int owned = cells.ownedCount();
    return group.agree(
        () ->
            new Layout(
                piece,
                cells,
                nodes,
                new Faces(piece, cells.index),
                Arrays.copyOf(cells.ids(), owned),
                Arrays.copyOf(parts, owned)));
  }

  /** Collective: returns a bit for each dimension that a cell has, on any rank. */
  int dimensions(Group group) {
    int[] present = new int[4];
    for (ReferenceCell shape : piece.mesh().elements().shapesPresent()) {
      present[shape.dimension()] = 1 << shape.dimension();
    }
    group.allReduce(Region.of(present), Reduction.MAX);
    return Arrays.stream(present).sum();
  }

  /** Collective. */
  Colouring colourCells(Group group) {
    Workload work =
        group.agree(
            () -> {
              int[] offsets = Arrays.copyOf(cells.nodeOffsets(), ownIds.length + 1);
              return Workload.builder(ownIds)
                  .nets(
                      offsets,
                      ArrayKind.LONGS.select(
                          piece.nodeClasses(),
                          Arrays.copyOf(cells.nodes(), offsets[ownIds.length]),
                          1))
                  .build();
            });
    Colouring own =
        Colourer.builder(group)
            .distance(Distance.PARTIAL_TWO)
            .evenClasses(true)
            .build()
            .colour(work);
    int[] all = group.agree(() -> Arrays.copyOf(own.colours(), cells.count()));
    cells.halo.update(Region.of(all));
    return own.with(all);
  }

  int[] ownRows() {
    return Rows.range(0, cells.ownedCount());
  }

  /** Returns the own cells and the fields. A field may have further rows, which are its ghosts'. */
  MeshContents contents(List<FieldData> fields) {
    int[] rows = ownRows();
    MeshTable mesh = piece.mesh();
    return new MeshContents(
        mesh.select(rows, mesh.nodesOf(rows)),
        parts,
        Arrays.copyOf(nodes.ids(), nodes.ownedCount()),
        fields);
  }

  /** Returns a field without its ghosts' rows. */
  FieldData ownPart(FieldData field) {
    return field.with(
        field.column().select(Rows.range(0, (field.onNodes() ? nodes : cells).ownedCount())));
  }

  /** Lets go of the staging memory of its exchanges. */
  void release() {
    cells.halo.exchange.close();
    nodes.halo.exchange.close();
  }
}
