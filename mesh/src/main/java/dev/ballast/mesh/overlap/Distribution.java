package dev.ballast.mesh.overlap;

import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.adjacency.Contacts;
import dev.ballast.mesh.adjacency.NodeClasses;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.table.Migration;
import dev.ballast.ordering.LocalOrder;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Shipment;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The pieces that have come to one rank. Own cells and ghosts travel together, in one shipment that
 * stays open to bring their fields. Piece p of k lives on rank {@code p * ranks / k}, as a
 * balancer's parts do.
 */
@Internal
public final class Distribution implements AutoCloseable {
  private final Group group;
  private final int pieceCount;
  private final int firstPiece;
  private final LocalOrder order;
  private final Shipment shipment;
  private final MeshTable arrived;
  private final Contacts arrivedContacts;
  private final int[] depths;
  private final long[] nodeClasses;
  private final List<Roster> cells;
  private final PieceNodes.Result nodes;
  private final int[] scratch;

  /**
   * Collective.
   *
   * @param owners the piece of each of this rank's cells
   * @param roundNodes whether a ghost layer reaches across nodes as well as contacts
   * @param order of the cells within each run of a roster; by id, unless each rank has one piece
   */
  public Distribution(
      Group group,
      MeshTable mesh,
      Contacts contacts,
      int[] owners,
      int pieceCount,
      int layers,
      boolean roundNodes,
      LocalOrder order) {
    if (order != LocalOrder.ID && pieceCount != group.size()) {
      throw new IllegalArgumentException(order + " needs one piece for each rank");
    }
    this.order = order;
    this.group = group;
    this.pieceCount = pieceCount;
    firstPiece = firstPieceOf(group.rank());
    GhostLayers.Copies copies =
        group.agree(() -> new GhostLayers(group, mesh, contacts, owners)).find(layers, roundNodes);
    shipment =
        Shipment.sending(
            group,
            copies.cells(),
            group.agree(() -> Arrays.stream(copies.pieces()).map(this::rankOf).toArray()));
    arrived = Migration.move(shipment, mesh);
    arrivedContacts = contacts.carriedBy(shipment);
    depths = ArrayKind.INTS.forward(group, shipment.plan(), copies.depths(), 1);
    int[] holders = ArrayKind.INTS.forward(group, shipment.plan(), copies.pieces(), 1);
    int[] arrivedOwners = shipment.carry(owners);
    cells = group.agree(() -> sortCells(holders, arrivedOwners));
    nodes = group.agree(this::listNodes).settle(group, pieceCount);
    nodeClasses = NodeClasses.of(group, arrived).ofEachNode();
    scratch = group.agree(() -> new int[arrived.nodes().size()]);
  }

  private int firstPieceOf(int rank) {
    return (int) -Math.floorDiv(-(long) rank * pieceCount, group.size());
  }

  public int rankOf(int piece) {
    return (int) ((long) piece * group.size() / pieceCount);
  }

  private List<Roster> sortCells(int[] holders, int[] owners) {
    Arrays.setAll(holders, row -> holders[row] - firstPiece);
    Buckets byPiece = Buckets.byKey(holders, firstPieceOf(group.rank() + 1) - firstPiece);
    return IntStream.range(0, byPiece.count())
        .mapToObj(
            piece -> Arrays.copyOfRange(byPiece.values(), byPiece.start(piece), byPiece.end(piece)))
        .map(
            rows ->
                Roster.of(
                    inOrder(rows),
                    arrived.elements().ids(),
                    owners,
                    depths,
                    order == LocalOrder.ID))
        .toList();
  }

  /** A roster sorts by id itself. Under any other order, the rows are all that have arrived. */
  private int[] inOrder(int[] rows) {
    if (order == LocalOrder.ID) {
      return rows;
    }
    Workload.Builder cells = Workload.builder(arrived.elements().ids());
    if (order == LocalOrder.HILBERT) {
      return order.of(cells.coordinates(3, arrived.centroids()).build());
    }
    return order.of(
        cells
            .neighbours(
                arrivedContacts.neighbours().offsets(), arrivedContacts.neighbours().values())
            .build());
  }

  private PieceNodes listNodes() {
    PieceNodes listed = new PieceNodes(arrived, order == LocalOrder.ID);
    for (int local = 0; local < cells.size(); local++) {
      listed.add(firstPiece + local, cells.get(local));
    }
    return listed;
  }

  /** Returns the number of this rank's first piece. The others follow it. */
  public int firstPiece() {
    return firstPiece;
  }

  /** Returns the cells of each of this rank's pieces. */
  public List<Roster> cells() {
    return cells;
  }

  /** Returns the nodes of each of this rank's pieces. */
  public List<Roster> nodes() {
    return nodes.rosters();
  }

  /** Makes one of this rank's pieces, counted from its first. Local. */
  public Piece piece(int local) {
    Roster itsCells = cells.get(local);
    Roster itsNodes = nodes().get(local);
    return new Piece(
        firstPiece + local,
        arrived.select(itsCells.rows(), itsNodes.rows(), scratch),
        arrivedContacts.select(itsCells.rows()),
        itsCells,
        Arrays.stream(itsCells.rows(), itsCells.owned(), itsCells.size())
            .map(row -> depths[row] - GhostLayers.BORDER)
            .toArray(),
        itsNodes,
        nodes.tags().get(local),
        ArrayKind.LONGS.select(nodeClasses, itsNodes.rows(), 1));
  }

  /** Returns the shipment that brings the cells' data, where each rank has one piece. */
  public Shipment cellShipment() {
    return shipment.ordered(cells.get(0).rows());
  }

  @Override
  public void close() {
    shipment.close();
  }
}
