package dev.ballast.mesh.distributed;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Partition;
import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.adjacency.Contacts;
import dev.ballast.mesh.adjacency.NodeNets;
import dev.ballast.mesh.overlap.Distribution;
import dev.ballast.mesh.overlap.Piece;
import dev.ballast.mesh.table.FieldData;
import dev.ballast.mesh.table.MeshContents;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.ordering.LocalOrder;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.Directory;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Shipment;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import java.util.List;
import java.util.function.Consumer;

/** A mesh's options, checked, and the collective steps that spread it by them. */
record Distributor(
    Group group,
    int layers,
    Adjacency ghostAdjacency,
    Adjacency adjacency,
    LocalOrder order,
    Consumer<String> warnings) {
  Distributor {
    if (layers < 0) {
      throw new IllegalArgumentException("the number of ghost layers is " + layers + ", below 0");
    }
    if (ghostAdjacency == Adjacency.CONFORMING) {
      throw new IllegalArgumentException(
          "ghost layers go across FACE or NODE; to leave out periodic sides and hanging nodes, set the adjacency to CONFORMING");
    }
  }

  /** A layout, and the fields' values for its cells and nodes. */
  record Placed(Layout layout, List<FieldData> fields) {}

  Contacts contacts(MeshTable mesh) {
    return Contacts.find(group, mesh, adjacency == Adjacency.CONFORMING);
  }

  /** Returns the shares after each cell has gone to a rank. */
  MeshContents move(MeshContents share, CommPlan plan) {
    try (Shipment shipment = Shipment.by(group, plan)) {
      return share.movedBy(shipment);
    }
  }

  Workload.Builder workload(MeshTable mesh, Contacts contacts, Balancer balancer) {
    Lists<long[]> graph = contacts.graph(group, mesh, adjacency == Adjacency.NODE);
    Workload.Builder work =
        Workload.builder(mesh.elements().ids())
            .coordinates(3, group.agree(mesh::centroids))
            .neighbours(graph.offsets(), graph.values());
    // Ranks with different balancers must get as far as the call that refuses them.
    return group.allReduce(balancer.needsNets() ? 1 : 0, Reduction.MAX) > 0
        ? NodeNets.addTo(work, group, mesh, adjacency == Adjacency.CONFORMING)
        : work;
  }

  /** Passes on what the balancer has to say, on rank 0. */
  Partition reported(Partition partition) {
    partition.warnings().forEach(this::warn);
    partition.toleranceMiss().ifPresent(this::warn);
    return partition;
  }

  void warn(String warning) {
    if (group.rank() == 0) {
      warnings.accept(warning);
    }
  }

  Distribution cut(
      MeshTable mesh, Contacts contacts, int[] pieces, int pieceCount, LocalOrder inPiece) {
    return new Distribution(
        group,
        mesh,
        contacts,
        pieces,
        pieceCount,
        layers,
        ghostAdjacency == Adjacency.NODE,
        inPiece);
  }

  /** Takes each cell to its rank and to those that need it as a ghost, and the fields likewise. */
  Placed place(MeshContents share, Contacts contacts, int[] ranks) {
    Piece piece;
    int[] parts;
    List<FieldData> fields;
    try (Distribution distribution = cut(share.cells(), contacts, ranks, group.size(), order)) {
      piece = group.agree(() -> distribution.piece(0));
      parts = distribution.cellShipment().carry(share.parts());
      fields = carry(share.fields(), /* onNodes= */ false, distribution.cellShipment());
    }
    if (fields.stream().anyMatch(FieldData::onNodes)) {
      Directory holders = Directory.create(group);
      holders.update(share.nodeIds());
      Directory.Entries found = holders.find(piece.nodes().ids());
      try (Shipment shipment = Shipment.fetching(group, found.localIndices(), found.owners())) {
        fields = carry(fields, /* onNodes= */ true, shipment);
      }
    }
    return new Placed(Layout.of(group, piece, parts), fields);
  }

  private static List<FieldData> carry(List<FieldData> fields, boolean onNodes, Shipment shipment) {
    return fields.stream()
        .map(
            field ->
                field.onNodes() == onNodes ? field.with(shipment.carry(field.column())) : field)
        .toList();
  }
}
