package dev.ballast.mesh.listing;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.table.IdIndex;
import dev.ballast.mesh.table.NodeTable;
import dev.ballast.mesh.table.Rendezvous;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.ids.Homes;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.Arrays;

/**
 * Each node that a file lists, at a rank chosen from its id, where the ranks whose elements use it
 * ask for it. Every method is collective, and takes time linear in what the rank brings.
 */
final class NodeHomes implements AutoCloseable {
  private static final int NEW = 0;
  private static final int REPEATED = 1;
  private static final int MOVED = 2;

  private final Group group;
  private final Rendezvous listed;

  /** Takes each wanted node to its home. */
  private final CommPlan wanted;

  /**
   * The slot of each node that is asked for here. One that is not listed has the slot after the
   * last.
   */
  private final int[] asked;

  /** The wanted nodes that the file lists. */
  final NodeTable found;

  NodeHomes(Reading reading, ListedNodes nodes, long[] wantedIds) throws IOException {
    group = reading.group;
    listed = new Rendezvous(group, nodes.table().ids());
    double[] arrived =
        ArrayKind.DOUBLES.forward(group, listed.plan(), nodes.table().coordinates(), 3);
    double[] positions = group.agree(() -> new double[3 * (listed.slotCount() + 1)]);
    int[] states =
        ArrayKind.INTS.reverse(
            group, listed.plan(), group.agree(() -> place(arrived, positions)), 1);
    reading.check(() -> requireSound(reading, nodes, states));

    wanted = toHomes(wantedIds);
    asked = slots(wanted, wantedIds);
    double[] coordinates =
        ArrayKind.DOUBLES.reverse(
            group, wanted, group.agree(() -> ArrayKind.DOUBLES.select(positions, asked, 3)), 3);
    found = group.agree(() -> defined(new NodeTable(wantedIds, coordinates)));
  }

  private static NodeTable defined(NodeTable nodes) {
    IntArrayList defined = new IntArrayList(nodes.size());
    for (int node = 0; node < nodes.size(); node++) {
      if (!Double.isNaN(nodes.coordinates()[3 * node])) {
        defined.add(node);
      }
    }
    return defined.size() == nodes.size() ? nodes : nodes.select(defined.toIntArray());
  }

  /**
   * Fills in each slot's position, and NaN after the last. Visitors come in the file's order, and
   * each is told how it compares with the first.
   */
  private int[] place(double[] arrived, double[] positions) {
    Arrays.fill(positions, Double.NaN);
    int[] states = new int[listed.slots().length];
    for (int visitor = 0, filled = 0; visitor < states.length; visitor++) {
      int slot = listed.slots()[visitor];
      if (slot == filled) {
        System.arraycopy(arrived, 3 * visitor, positions, 3 * filled++, 3);
        continue;
      }
      states[visitor] = REPEATED;
      for (int axis = 0; axis < 3; axis++) {
        states[visitor] =
            arrived[3 * visitor + axis] == positions[3 * slot + axis] ? states[visitor] : MOVED;
      }
    }
    return states;
  }

  private static void requireSound(Reading reading, ListedNodes nodes, int[] states)
      throws MalformedFileException {
    NodeTable table = nodes.table();
    for (int node = 0; node < states.length; node++) {
      double x = table.coordinate(node, 0);
      double y = table.coordinate(node, 1);
      double z = table.coordinate(node, 2);
      if (!(Double.isFinite(x) && Double.isFinite(y) && Double.isFinite(z))) {
        throw reading.error(
            nodes.line(node),
            "node "
                + table.ids()[node]
                + " is at ("
                + x
                + ", "
                + y
                + ", "
                + z
                + "), which is not finite");
      }
      if (states[node] == MOVED || (states[node] != NEW && !nodes.mayRepeat())) {
        throw reading.error(
            nodes.line(node),
            "node "
                + table.ids()[node]
                + " is defined twice"
                + (nodes.mayRepeat()
                    ? ", in different places; remove the array of the points' global ids"
                    : ""));
      }
    }
  }

  private CommPlan toHomes(long[] ids) {
    return CommPlan.create(group, group.agree(() -> Homes.of(ids, group.size())));
  }

  /** Sends ids to their homes, and returns the slots of those that come here. */
  private int[] slots(CommPlan toHomes, long[] sentIds) {
    long[] ids = ArrayKind.LONGS.forward(group, toHomes, sentIds, 1);
    int[] slots = group.agree(() -> new int[ids.length]);
    for (int at = 0; at < ids.length; at++) {
      int slot = listed.slotOf(ids[at]);
      slots[at] = slot == IdIndex.ABSENT ? listed.slotCount() : slot;
    }
    return slots;
  }

  /**
   * Takes a list for each of some nodes to all ranks that wanted that node, and returns the values
   * that come here, list after list.
   */
  long[] passOn(long[] nodeIds, Lists<long[]> lists) {
    if (group.allReduce(nodeIds.length, Reduction.MAX) == 0) {
      return new long[0];
    }
    try (CommPlan givers = toHomes(nodeIds)) {
      int[] slots = slots(givers, nodeIds);
      Lists<long[]> arrived = lists.move(group, givers);
      return group
          .agree(() -> arrived.joinedBy(Buckets.byKey(slots, listed.slotCount() + 1)).select(asked))
          .moveBack(group, wanted)
          .values();
    }
  }

  @Override
  public void close() {
    listed.close();
    wanted.close();
  }
}
