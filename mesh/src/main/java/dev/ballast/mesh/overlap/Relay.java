package dev.ballast.mesh.overlap;

import dev.ballast.mesh.table.Rendezvous;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.ids.Homes;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Passes notes, each addressed to an id, to every rank that has said that it holds the id. */
final class Relay implements AutoCloseable {
  /** Takes a note, with the index that this rank gave for its id. */
  interface Reader {
    void read(int index, int note);
  }

  private final Group group;
  private final Rendezvous homes;
  private final Buckets holders;
  private final int[] ranks;
  private final int[] indices;

  /** Collective: this rank holds {@code ids[i]} at {@code heldAt[i]}. */
  Relay(Group group, long[] ids, int[] heldAt) {
    this.group = group;
    homes = new Rendezvous(group, ids);
    holders = group.agree(() -> Buckets.byKey(homes.slots(), homes.slotCount()));
    ranks = group.agree(homes.plan()::sources);
    indices = ArrayKind.INTS.forward(group, homes.plan(), heldAt, 1);
  }

  /** Collective. Some rank must hold each id. */
  void pass(LongArrayList ids, IntArrayList notes, Reader reader) {
    IntArrayList onward = new IntArrayList();
    IntArrayList destinations = new IntArrayList();
    try (CommPlan toHomes =
        CommPlan.create(group, group.agree(() -> Homes.of(ids.toLongArray(), group.size())))) {
      long[] addressed = ArrayKind.LONGS.forward(group, toHomes, ids.elements(), 1);
      int[] arrived = ArrayKind.INTS.forward(group, toHomes, notes.elements(), 1);
      group.check(
          () -> {
            for (int note = 0; note < arrived.length; note++) {
              int slot = homes.slotOf(addressed[note]);
              for (int at = holders.start(slot); at < holders.end(slot); at++) {
                destinations.add(ranks[holders.value(at)]);
                onward.add(indices[holders.value(at)]);
                onward.add(arrived[note]);
              }
            }
          });
    }
    try (CommPlan toHolders = CommPlan.create(group, group.agree(destinations::toIntArray))) {
      int[] pairs = ArrayKind.INTS.forward(group, toHolders, onward.elements(), 2);
      group.check(
          () -> {
            for (int at = 0; at < pairs.length; at += 2) {
              reader.read(pairs[at], pairs[at + 1]);
            }
          });
    }
  }

  @Override
  public void close() {
    homes.close();
  }
}
