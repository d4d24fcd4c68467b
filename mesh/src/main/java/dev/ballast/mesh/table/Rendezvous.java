package dev.ballast.mesh.table;

import dev.ballast.plan.CommPlan;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.ids.Homes;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;

/**
 * Lets all who name one id meet at its {@linkplain Homes home}, in time linear in what they bring
 * (Plimpton, Hendrickson and Stewart, "A parallel rendezvous algorithm for interpolation between
 * multiple grids", 2004). Each naming is a <em>visitor</em>, and each distinct id at a home has a
 * <em>slot</em>. Every method but the plain queries is collective.
 */
@Internal
public final class Rendezvous implements AutoCloseable {
  private final Group group;
  private final CommPlan plan;
  private final long[] arrivedIds;
  private final IdIndex slotOfId = new IdIndex();
  private final int[] slots;

  public Rendezvous(Group group, long[] ids) {
    this.group = group;
    plan = CommPlan.create(group, group.agree(() -> Homes.of(ids, group.size())));
    arrivedIds = ArrayKind.LONGS.forward(group, plan, ids, 1);
    slots = group.agree(() -> slotOfId.internAll(arrivedIds));
  }

  /** Returns the plan that takes each visitor to its home. */
  public CommPlan plan() {
    return plan;
  }

  public int slotCount() {
    return slotOfId.size();
  }

  /** Returns the slot of each visitor that has arrived here. */
  public int[] slots() {
    return slots;
  }

  /** Returns the id that each visitor here has named. */
  public long[] arrivedIds() {
    return arrivedIds;
  }

  /** Returns an id's slot here, or {@link IdIndex#ABSENT}. */
  public int slotOf(long id) {
    return slotOfId.find(id);
  }

  /** Returns to each visitor how many have named its id. */
  public int[] visitorCounts() {
    int[] counts = group.agree(() -> new int[slotCount()]);
    for (int slot : slots) {
      counts[slot]++;
    }
    return ArrayKind.INTS.reverse(
        group, plan, group.agree(() -> ArrayKind.INTS.select(counts, slots, 1)), 1);
  }

  /** Returns to each visitor the least value that any has brought for its id. */
  public long[] least(long[] values) {
    long[] arrived = ArrayKind.LONGS.forward(group, plan, values, 1);
    long[] least = group.agree(() -> new long[slotCount()]);
    Arrays.fill(least, Long.MAX_VALUE);
    for (int at = 0; at < slots.length; at++) {
      least[slots[at]] = Math.min(least[slots[at]], arrived[at]);
    }
    Arrays.setAll(arrived, at -> least[slots[at]]);
    return ArrayKind.LONGS.reverse(group, plan, arrived, 1);
  }

  /**
   * Returns to each visitor the lists of all that named its id, joined in the order of their ranks.
   */
  public Lists<long[]> joined(Lists<long[]> lists) {
    Lists<long[]> arrived = lists.move(group, plan);
    return group
        .agree(() -> arrived.joinedBy(Buckets.byKey(slots, slotCount())).select(slots))
        .moveBack(group, plan);
  }

  @Override
  public void close() {
    plan.close();
  }
}
