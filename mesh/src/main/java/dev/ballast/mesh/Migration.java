package dev.ballast.mesh;

import dev.ballast.mesh.Mesh.Elements;
import dev.ballast.mesh.Mesh.Nodes;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Moves elements by a plan. Their nodes follow by a second plan, once for each destination rather
 * than once for each use. Every large allocation is agreed on, so that a rank that runs out of
 * memory fails all of them.
 */
final class Migration {
  private final Communicator comm;
  private final Group group;
  private final Mesh mesh;
  private final NodeIndex arrivedNodes = new NodeIndex();

  private Migration(Communicator comm, Mesh mesh) {
    this.comm = comm;
    this.group = Group.of(comm);
    this.mesh = mesh;
  }

  /** Collective: returns the mesh that arrives here. */
  static Mesh move(Communicator comm, Mesh mesh, CommPlan plan) {
    Migration migration = new Migration(comm, mesh);
    Nodes nodes = migration.moveNodes(plan);
    return new Mesh(migration.moveElements(plan), nodes);
  }

  private Nodes moveNodes(CommPlan elementPlan) {
    IntArrayList wanted = new IntArrayList();
    int[] destinations = group.agree(() -> listNodes(elementPlan, wanted));
    try (CommPlan plan = CommPlan.create(comm, destinations)) {
      Nodes sent = group.agree(() -> select(mesh.nodes, wanted));
      Nodes received = group.agree(() -> roomForNodes(plan.receiveCount()));
      plan.doForward(sent.ids(), 1, received.ids());
      plan.doForward(sent.coordinates(), 3, received.coordinates());
      return group.agree(() -> withoutRepeats(received));
    }
  }

  /** Lists the nodes that each rank in turn needs, and returns the rank for each entry. */
  private int[] listNodes(CommPlan plan, IntArrayList wanted) {
    Plans.requireFit(plan, mesh.elementCount(), "elements");
    int[] elementDestinations = plan.destinations();
    int[] offsets = mesh.elements.offsets();
    int[] connectivity = mesh.elements.connectivity();
    int[] lastSentTo = new int[mesh.nodeCount()];
    Arrays.fill(lastSentTo, -1);
    IntArrayList destinations = new IntArrayList();
    for (int element : sortedByRank(elementDestinations)) {
      int rank = elementDestinations[element];
      for (int at = offsets[element]; at < offsets[element + 1]; at++) {
        int node = connectivity[at];
        if (lastSentTo[node] != rank) {
          lastSentTo[node] = rank;
          wanted.add(node);
          destinations.add(rank);
        }
      }
    }
    return destinations.toIntArray();
  }

  /** Returns the items that are sent, by ascending destination. */
  private int[] sortedByRank(int[] destinations) {
    int[] counts = new int[comm.size()];
    for (int rank : destinations) {
      if (rank >= 0) {
        counts[rank]++;
      }
    }
    int[] next = Rows.offsets(counts);
    int[] sorted = new int[next[comm.size()]];
    for (int item = 0; item < destinations.length; item++) {
      if (destinations[item] >= 0) {
        sorted[next[destinations[item]]++] = item;
      }
    }
    return sorted;
  }

  private Nodes withoutRepeats(Nodes received) {
    IntArrayList firsts = new IntArrayList();
    for (int node = 0; node < received.ids().length; node++) {
      if (arrivedNodes.add(received.ids()[node])) {
        firsts.add(node);
      }
    }
    return select(received, firsts);
  }

  private static Nodes select(Nodes nodes, IntArrayList indices) {
    Nodes selected = roomForNodes(indices.size());
    for (int at = 0; at < indices.size(); at++) {
      int node = indices.getInt(at);
      selected.ids()[at] = nodes.ids()[node];
      System.arraycopy(nodes.coordinates(), 3 * node, selected.coordinates(), 3 * at, 3);
    }
    return selected;
  }

  private static Nodes roomForNodes(int count) {
    return new Nodes(new long[count], new double[Mesh.arrayLength(3L * count)]);
  }

  private Elements moveElements(CommPlan plan) {
    long[] ids = group.agree(() -> new long[plan.receiveCount()]);
    byte[] shapes = group.agree(() -> new byte[plan.receiveCount()]);
    plan.doForward(mesh.elements.ids(), 1, ids);
    plan.doForward(mesh.elements.shapes(), 1, shapes);
    try (CommPlan sized = plan.resize(group.agree(() -> Rows.sizes(mesh.elements.offsets())))) {
      long[] nodeIds = group.agree(() -> new long[Mesh.arrayLength(sized.receiveSize())]);
      sized.doForward(group.agree(this::connectivityAsIds), 1, nodeIds);
      return group.agree(() -> new Elements(ids, shapes, Rows.offsets(sized), asIndices(nodeIds)));
    }
  }

  private long[] connectivityAsIds() {
    int[] connectivity = mesh.elements.connectivity();
    long[] ids = new long[connectivity.length];
    for (int at = 0; at < ids.length; at++) {
      ids[at] = mesh.nodeId(connectivity[at]);
    }
    return ids;
  }

  private int[] asIndices(long[] nodeIds) {
    int[] indices = new int[nodeIds.length];
    for (int at = 0; at < indices.length; at++) {
      indices[at] = arrivedNodes.find(nodeIds[at]);
    }
    return indices;
  }
}
