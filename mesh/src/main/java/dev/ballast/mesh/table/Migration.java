package dev.ballast.mesh.table;

import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import dev.ballast.plan.columns.Shipment;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Moves elements by a shipment. Their nodes follow by a second one, once for each destination
 * rather than once for each use, and an element names them by their place in that message.
 */
@Internal
public final class Migration {
  private final Shipment shipment;
  private final Group group;
  private final MeshTable mesh;
  private final IntArrayList sentNodes = new IntArrayList();
  private final IntArrayList nodeDestinations = new IntArrayList();

  private Migration(Shipment shipment, MeshTable mesh) {
    this.shipment = shipment;
    this.group = shipment.group();
    this.mesh = mesh;
  }

  /** Collective: returns the mesh that arrives. The shipment must keep the order of arrival. */
  public static MeshTable move(Shipment shipment, MeshTable mesh) {
    return new Migration(shipment, mesh).move();
  }

  private MeshTable move() {
    Lists<int[]> places = group.agree(this::listNodes).move(group, shipment.plan());
    NodeTable nodes;
    try (Shipment following =
        Shipment.sending(group, sentNodes.toIntArray(), nodeDestinations.toIntArray())) {
      NodeTable arrived =
          new NodeTable(
              following.carry(mesh.nodes().ids()), following.carry(mesh.nodes().coordinates(), 3));
      nodes = group.agree(() -> merge(arrived, following.plan().receiveCounts(), places));
    }
    ElementTable sent = mesh.elements();
    return new MeshTable(
        new ElementTable(
            shipment.carry(sent.ids()),
            shipment.carry(sent.shapes()),
            places,
            new Marks(shipment.carrySparse(sent.marks().lists()))),
        nodes,
        mesh.tags(),
        mesh.mixed());
  }

  /** Lists the nodes that each rank in turn needs, and returns each item's places in that list. */
  private Lists<int[]> listNodes() {
    int[] destinations = shipment.plan().destinations();
    Lists<int[]> lists =
        mesh.elements()
            .nodes()
            .select(IntStream.range(0, destinations.length).map(shipment::rowOf).toArray());
    int[] nodes = lists.values();
    Buckets items = Buckets.byKey(destinations, group.size());
    int[] lastListed = new int[mesh.nodes().size()];
    Arrays.fill(lastListed, -1);
    for (int rank = 0; rank < group.size(); rank++) {
      int first = sentNodes.size();
      for (int item = items.start(rank); item < items.end(rank); item++) {
        for (int at = lists.start(items.value(item)); at < lists.end(items.value(item)); at++) {
          if (lastListed[nodes[at]] < first) {
            lastListed[nodes[at]] = sentNodes.size();
            sentNodes.add(nodes[at]);
            nodeDestinations.add(rank);
          }
          nodes[at] = lastListed[nodes[at]] - first;
        }
      }
    }
    return lists;
  }

  /** Returns each arrived node once, and turns the elements' places into indices among those. */
  private NodeTable merge(NodeTable arrived, int[] nodesFromEach, Lists<int[]> places) {
    IdIndex distinct = new IdIndex();
    int[] indices = distinct.internAll(arrived.ids());
    int[] firstNodes = Rows.offsets(nodesFromEach);
    int[] firstElements = Rows.offsets(shipment.plan().receiveCounts());
    int[] nodes = places.values();
    for (int source = 0; source < nodesFromEach.length; source++) {
      for (int at = places.start(firstElements[source]);
          at < places.start(firstElements[source + 1]);
          at++) {
        nodes[at] = indices[firstNodes[source] + nodes[at]];
      }
    }
    int[] firsts = new int[distinct.size()];
    for (int node = indices.length - 1; node >= 0; node--) {
      firsts[indices[node]] = node;
    }
    return arrived.select(firsts);
  }
}
