package dev.ballast.mesh;

import static java.util.Objects.requireNonNull;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;

/** Makes and checks the plans that move datasets. */
final class Plans {
  private Plans() {}

  /** Collective: returns a plan that deals all ranks' items out in equal runs, in order. */
  static CommPlan spread(Communicator comm, int count) {
    Group group = Group.of(comm);
    try (CollectiveCall call = group.begin("spreadPlan")) {
      group.requireSameCall();
      long total = comm.allReduce((long) count, Reduction.SUM);
      long first = comm.exclusiveScan(count, Reduction.SUM);
      return CommPlan.create(comm, group.agree(() -> equalRuns(first, count, total, comm.size())));
    }
  }

  private static int[] equalRuns(long first, int count, long total, int ranks) {
    int[] destinations = new int[count];
    for (int item = 0; item < count; item++) {
      destinations[item] = (int) ((first + item) * ranks / total);
    }
    return destinations;
  }

  /** Collective: begins a call that moves a dataset, once every rank has given a plan. */
  static CollectiveCall beginMigration(Communicator comm, String method, CommPlan plan) {
    Group group = Group.of(comm);
    try (CollectiveCall call = group.begin(method)) {
      group.agree(() -> requireNonNull(plan, "plan"));
    }
    return group.begin(method, "plans", plan.toString());
  }

  /** Refuses a plan that has not one item, of size 1, for each of so many things. */
  static void requireFit(CommPlan plan, int count, String things) {
    if (plan.itemCount() != count) {
      throw new IllegalArgumentException(
          "the plan must have an item for each of %d %s, but has %d"
              .formatted(count, things, plan.itemCount()));
    }
    for (int item = 0; item < count; item++) {
      if (plan.itemSize(item) != 1) {
        throw new IllegalArgumentException(
            "the plan must not be resized, but item %d has size %d"
                .formatted(item, plan.itemSize(item)));
      }
    }
  }
}
