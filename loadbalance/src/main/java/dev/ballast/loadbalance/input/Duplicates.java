package dev.ballast.loadbalance.input;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.OptionalLong;

/** Finds a repeated id, whatever the numbering, by sending every id to its home rank. */
final class Duplicates {
  private Duplicates() {}

  /** Collective: throws on every rank if an id occurs twice, naming the least such. */
  static void refuse(Communicator comm, long[] ids) {
    Group group = Group.of(comm);
    OptionalLong repeat;
    try (CommPlan plan = CommPlan.create(comm, group.agree(() -> Homes.of(ids, comm.size())))) {
      long[] arrived = group.agree(() -> new long[plan.receiveCount()]);
      plan.doForward(ids, 1, arrived);
      repeat = group.agree(() -> leastRepeat(arrived));
    }
    if (comm.allReduce(repeat.isPresent() ? 1L : 0L, Reduction.MAX) > 0) {
      blameOwners(comm, ids, comm.allReduce(repeat.orElse(Long.MAX_VALUE), Reduction.MIN));
    }
  }

  private static OptionalLong leastRepeat(long[] ids) {
    LongOpenHashSet seen = new LongOpenHashSet(ids.length);
    OptionalLong least = OptionalLong.empty();
    for (long id : ids) {
      if (!seen.add(id) && id <= least.orElse(Long.MAX_VALUE)) {
        least = OptionalLong.of(id);
      }
    }
    return least;
  }

  /** The id's home means nothing to the user, so the error comes from a rank that gave it. */
  private static void blameOwners(Communicator comm, long[] ids, long duplicate) {
    boolean owner = false;
    for (long id : ids) {
      owner |= id == duplicate;
    }
    long first = comm.allReduce(owner ? comm.rank() : Long.MAX_VALUE, Reduction.MIN);
    long last = comm.allReduce(owner ? comm.rank() : Long.MIN_VALUE, Reduction.MAX);
    String where =
        first == last ? "this rank gives it more than once" : "rank " + last + " has it too";
    Group.of(comm)
        .check(
            () -> {
              if (comm.rank() == first) {
                throw new IllegalArgumentException("duplicate id " + duplicate + ": " + where);
              }
            });
  }
}
