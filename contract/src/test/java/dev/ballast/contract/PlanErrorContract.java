package dev.ballast.contract;

import static dev.ballast.contract.PlanContract.oneForEachRank;
import static dev.ballast.contract.PlanContract.planWithLimit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.plan.CommPlan;
import dev.ballast.plan.PlanOptions;
import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import java.util.Collections;

final class PlanErrorContract {
  private PlanErrorContract() {}

  static boolean isLast(Communicator comm) {
    return comm.rank() == comm.size() - 1;
  }

  /** Checks that this rank hears of the last rank's mistake, and can carry on. */
  static void assertAllRefuse(Communicator comm, Runnable setUp, String... words) {
    assertThatThrownBy(setUp::run)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("rank " + (comm.size() - 1))
        .hasMessageContainingAll(words);
    assertThat(comm.allReduce(1, Reduction.SUM)).isEqualTo(comm.size());
  }

  public static void aBadArgumentOnOneRankThrowsOnAll(Communicator comm) {
    boolean bad = isLast(comm);
    int[] beyond = {0, 0, bad ? comm.size() : 0};
    assertAllRefuse(comm, () -> CommPlan.create(comm, beyond), "destinations[2] is " + comm.size());
    assertAllRefuse(comm, () -> CommPlan.create(comm, bad ? null : beyond), "destinations is null");
    PlanOptions options = PlanOptions.defaults().withReceiveLimit(bad ? -3 : 1);
    assertAllRefuse(comm, () -> CommPlan.create(comm, new int[0], options), "limit is -3");

    try (CommPlan plan = CommPlan.create(comm, new int[] {comm.rank(), comm.rank()})) {
      assertAllRefuse(comm, () -> plan.resize(new int[] {1, bad ? -4 : 1}), "sizes[1] is -4");
      assertAllRefuse(comm, () -> plan.resizeReverse(new int[bad ? 3 : 2]), "3 entries for 2");
      assertAllRefuse(
          comm,
          () -> plan.doForward(Collections.nCopies(2, bad ? null : ""), PlanContract.TEXT),
          "NullPointerException");
    }
  }

  public static void runningOutOfMemoryInSetUpIsAgreedOn(Communicator comm) {
    assertThatThrownBy(
            () -> Group.of(comm).agree(() -> new long[isLast(comm) ? Integer.MAX_VALUE : 1]))
        .isInstanceOf(OutOfMemoryError.class)
        .hasMessageContaining("rank " + (comm.size() - 1));
    comm.barrier();
  }

  public static void ranksThatDisagreeOnWidthOrTypeAreTold(Communicator comm) {
    if (comm.size() == 1) {
      return;
    }
    for (int limit = 0; limit <= 1; limit++) {
      try (CommPlan plan = planWithLimit(comm, oneForEachRank(comm), limit)) {
        double[] items = new double[3 * comm.size()];
        for (int odd : new int[] {2, 0}) {
          assertThatThrownBy(() -> plan.doForward(items, isLast(comm) ? odd : 3, items.clone()))
              .isInstanceOf(CommunicationException.class)
              .hasMessageContainingAll("disagree", "width " + odd, "width 3");
        }
        Region other = isLast(comm) ? Region.of(new long[items.length]) : Region.of(items);
        assertThatThrownBy(() -> plan.doForward(other, 3, other))
            .isInstanceOf(CommunicationException.class)
            .hasMessageContainingAll("3 longs", "3 doubles");

        int[] arrived = new int[comm.size()];
        plan.doForward(oneForEachRank(comm), 1, arrived);
        assertThat(arrived).containsOnly(comm.rank());
      }
    }
  }
}
