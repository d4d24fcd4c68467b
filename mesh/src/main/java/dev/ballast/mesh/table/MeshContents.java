package dev.ballast.mesh.table;

import dev.ballast.plan.columns.Shipment;
import dev.ballast.transport.Internal;
import java.util.List;

/**
 * A rank's share of a mesh and its fields, without ghosts. Each cell is in one share, and so is
 * each node's row of the fields, though not always in a share whose cells use it.
 *
 * @param parts each cell's part
 * @param nodeIds the nodes that the fields on nodes have rows for
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record MeshContents(MeshTable cells, int[] parts, long[] nodeIds, List<FieldData> fields) {
  /** Returns cells that have no parts or fields yet. */
  public static MeshContents of(MeshTable cells) {
    return new MeshContents(cells, new int[cells.size()], new long[0], List.of());
  }

  public MeshContents withParts(int[] others) {
    return new MeshContents(cells, others, nodeIds, fields);
  }

  /** Collective: moves the cells with their rows of the fields. The nodes' rows stay. */
  public MeshContents movedBy(Shipment shipment) {
    return new MeshContents(
        Migration.move(shipment, cells),
        shipment.carry(parts),
        nodeIds,
        fields.stream()
            .map(field -> field.onNodes() ? field : field.with(shipment.carry(field.column())))
            .toList());
  }
}
