package dev.ballast.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.plan.CommPlan;
import dev.ballast.plan.PlanOptions;
import dev.ballast.timers.Timer;
import dev.ballast.timers.TimerOptions;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.timers.TimerReport;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Region;
import dev.ballast.transport.Request;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

final class TimerContract {
  private TimerContract() {}

  public static void theReportMergesByNameAndIsTheSameOnEveryRank(Communicator comm) {
    TimerRegistry timers = TimerRegistry.create(comm);
    timers.timer("only on " + comm.rank()).start();
    for (int call = 0; call <= comm.rank(); call++) {
      timers.timer("größe").time(() -> {});
    }
    TimerReport report = timers.report();
    assertThat(report.entries()).hasSize(comm.size() + 1);
    TimerReport.Entry shared = report.find("größe").orElseThrow();
    assertThat(shared.rankCount()).isEqualTo(comm.size());
    assertThat(shared.totalCalls()).isEqualTo(comm.size() * (comm.size() + 1) / 2);

    String json = report.toJson();
    byte[] all = comm.allGather(json.getBytes(StandardCharsets.UTF_8));
    assertThat(new String(all, StandardCharsets.UTF_8)).isEqualTo(json.repeat(comm.size()));
  }

  public static void rankZeroWritesEveryRanksTraceAndAllLearnWhatWasDropped(Communicator comm)
      throws IOException {
    TimerRegistry timers = TimerRegistry.create(comm);
    timers.startTrace(3);
    int[] destinations = {CommunicatorContract.next(comm)};
    try (Timer.Scope scope = timers.timer("größe " + comm.rank()).scope();
        CommPlan plan =
            CommPlan.create(comm, destinations, PlanOptions.defaults().withTimers(timers))) {
      plan.doForward(new long[1], 1, new long[1]);
      plan.doReverse(new long[1], 1, new long[1]);
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThat(timers.writeTrace(out)).isEqualTo(2L * comm.size());
    String json = out.toString(StandardCharsets.UTF_8);
    if (comm.rank() > 0) {
      assertThat(json).isEmpty();
      return;
    }
    assertThat(json).doesNotContain(":-");
    for (int rank = 0; rank < comm.size(); rank++) {
      String lane = "\",\"pid\":1,\"tid\":" + (rank + 1) + ",";
      assertThat(json).contains("größe " + rank + lane, "plan post" + lane, "plan wait" + lane);
    }
  }

  public static void aBarrierTimerLeavesMessagesInFlightAlone(Communicator comm) {
    TimerRegistry timers = TimerRegistry.create(comm);
    Timer step = timers.timer("step", TimerOptions.defaults().withBarrier(true));
    int[] in = {-1};
    Request arrival = comm.postReceive(CommunicatorContract.previous(comm), Region.of(in));
    try (Timer.Scope scope = step.scope()) {
      comm.send(CommunicatorContract.next(comm), Region.of(new int[] {comm.rank()}));
    }
    arrival.await();
    assertThat(in).containsExactly(CommunicatorContract.previous(comm));
    assertThat(step.barrierWaitSeconds()).isBetween(0.0, step.seconds());
    assertThat(timers.report("step").entries().get(0).totalCalls()).isEqualTo(comm.size());
  }
}
