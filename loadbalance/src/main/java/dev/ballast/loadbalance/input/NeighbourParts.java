package dev.ballast.loadbalance.input;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/**
 * Finds the part of each neighbour from its global id. A rank answers for its own objects, and asks
 * the ids' home ranks about the rest.
 */
public final class NeighbourParts {
  private static final int UNKNOWN = -1;
  private static final int NOT_SENT = -1;

  private NeighbourParts() {}

  /**
   * Collective: returns a part for each entry of the local neighbour lists.
   *
   * @throws IllegalArgumentException on every rank, if a neighbour belongs to none
   */
  public static int[] lookUp(Communicator comm, LocalObjects local, int[] parts) {
    Group group = Group.of(comm);
    long[] wanted = local.neighbourIds();
    int[] found = group.agree(() -> find(wanted, table(local.ids(), parts)));
    Long2IntOpenHashMap registered = register(comm, local.ids(), parts);
    try (CommPlan ask =
        CommPlan.create(comm, group.agree(() -> homesOfUnknown(wanted, found, comm.size())))) {
      long[] asked = group.agree(() -> new long[ask.receiveCount()]);
      ask.doForward(wanted, 1, asked);
      ask.doReverse(group.agree(() -> find(asked, registered)), 1, found);
    }
    group.check(() -> refuseUnknown(local, found));
    return found;
  }

  /** Collective: returns the parts of the ids whose home is this rank. */
  private static Long2IntOpenHashMap register(Communicator comm, long[] ids, int[] parts) {
    Group group = Group.of(comm);
    try (CommPlan plan = CommPlan.create(comm, group.agree(() -> Homes.of(ids, comm.size())))) {
      long[] homeIds = group.agree(() -> new long[plan.receiveCount()]);
      int[] homeParts = group.agree(() -> new int[plan.receiveCount()]);
      plan.doForward(ids, 1, homeIds);
      plan.doForward(parts, 1, homeParts);
      return group.agree(() -> table(homeIds, homeParts));
    }
  }

  private static Long2IntOpenHashMap table(long[] ids, int[] parts) {
    Long2IntOpenHashMap table = new Long2IntOpenHashMap(ids, parts);
    table.defaultReturnValue(UNKNOWN);
    return table;
  }

  private static int[] find(long[] ids, Long2IntOpenHashMap table) {
    int[] parts = new int[ids.length];
    for (int i = 0; i < ids.length; i++) {
      parts[i] = table.get(ids[i]);
    }
    return parts;
  }

  private static int[] homesOfUnknown(long[] ids, int[] found, int ranks) {
    int[] homes = new int[ids.length];
    for (int i = 0; i < ids.length; i++) {
      homes[i] = found[i] == UNKNOWN ? Homes.of(ids[i], ranks) : NOT_SENT;
    }
    return homes;
  }

  private static void refuseUnknown(LocalObjects local, int[] found) {
    int[] offsets = local.offsets();
    for (int i = 0; i < local.size(); i++) {
      for (int entry = offsets[i]; entry < offsets[i + 1]; entry++) {
        if (found[entry] == UNKNOWN) {
          throw local.refuse(
              i, "has neighbour " + local.neighbourIds()[entry] + ", which no rank owns");
        }
      }
    }
  }
}
