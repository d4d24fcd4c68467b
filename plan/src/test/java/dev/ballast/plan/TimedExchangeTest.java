package dev.ballast.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.timers.Timer;
import dev.ballast.timers.TimerOptions;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.timers.TimerReport;
import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.Request;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class TimedExchangeTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void exchangesInFlightAndDerivedPlansShareTheTimers(int limit) {
    Ranks.run(
        3,
        comm -> {
          TimerRegistry timers = TimerRegistry.create(comm);
          PlanOptions options =
              PlanOptions.defaults().withTimers(timers, "move").withReceiveLimit(limit);
          CommPlan plan = CommPlan.create(comm, new int[] {0, 1, 2, -1}, options);
          Request first = plan.postForward(Region.of(new double[8]), 2, Region.of(new double[6]));
          Request second = plan.postReverse(Region.of(new int[3]), 1, Region.of(new int[4]));
          assertThat(timers.timers()).noneMatch(Timer::isRunning);
          second.await();
          first.await();
          plan.inverse().doForward(new byte[3], 1, new byte[3]);
          assertRecorded(timers.report(), "move", 3, 18, 6 * (16 + 4 + 1));

          timers.reset();
          plan.resize(new int[] {5, 5, 5, 9}).doForward(new long[24], 1, new long[15]);
          TimerReport report = timers.report();
          assertRecorded(report, "move", 2, 12, 6 * (4 + 40));
          assertThat(report.toTable()).containsPattern("Messages +Bytes\nmove post .* 12 +264\n");
          assertThat(report.toJson()).contains("\"messagesSent\":12,\"bytesSent\":264");
        });
  }

  @Test
  void everyPatternRecordsUnderItsOwnName() {
    Ranks.run(
        2,
        comm -> {
          TimerRegistry timers = TimerRegistry.create(comm);
          PlanOptions options = PlanOptions.defaults().withTimers(timers);
          int other = 1 - comm.rank();
          Schedule.create(options)
              .appendSend(comm, other, Region.of(new int[3]))
              .appendReceive(comm, other, Region.of(new int[3]))
              .appendSend(comm, comm.rank(), Region.of(new int[9]))
              .appendReceive(comm, comm.rank(), Region.of(new int[9]))
              .execute();
          HaloExchange halo = HaloExchange.builder(comm, 2, 5).options(options).build();
          halo.execute(Region.of(new double[20]));
          halo.execute(Region.of(new double[20]));
          WindowExchange window = WindowExchange.create(comm, 2, 0, 3, options);
          window.start(Region.of(new float[2]), 1, 1, Region.of(new float[4]));
          window.end();
          Directory.builder(comm).options(options).homes(id -> 0).build().remove(new long[] {1});
          GhostExchange ghosts =
              GhostExchange.create(comm, new long[] {comm.rank()}, new long[] {other}, options);
          ghosts.update(new double[2], 1);
          ghosts.accumulate(new double[2], 1, Reduction.SUM);

          TimerReport report = timers.report();
          assertRecorded(report, "schedule", 1, 2, 24);
          assertRecorded(report, "halo", 2, 4, 160);
          assertRecorded(report, "window", 1, 2, 16);
          assertRecorded(report, "directory", 1, 1, 8);
          assertRecorded(report, "ghosts", 2, 4, 32);
          assertThat(report.find("ghosts set-up post")).isPresent();
        });
  }

  @Test
  void aThrowLeavesNoTimerRunning() {
    Ranks.run(
        2,
        comm -> {
          TimerRegistry timers = TimerRegistry.create(comm);
          PlanOptions options = PlanOptions.defaults().withTimers(timers);
          int other = 1 - comm.rank();
          CommPlan plan = CommPlan.create(comm, new int[] {other}, options);
          assertThatThrownBy(() -> plan.doForward(new int[2], 1 + other, new int[2]))
              .isInstanceOf(CommunicationException.class);
          Schedule schedule =
              Schedule.create(options)
                  .appendSend(comm, other, Region.of(new int[3]))
                  .appendReceive(comm, other, Region.of(new int[2]));
          assertThatThrownBy(schedule::execute).isInstanceOf(CommunicationException.class);
          assertThat(timers.timers())
              .hasSize(4)
              .allMatch(timer -> timer.calls() == 1 && !timer.isRunning());
        });
  }

  @Test
  void aNameThatOneRankCannotUseIsRefusedOnAll() {
    Ranks.run(
        2,
        comm -> {
          TimerRegistry timers = TimerRegistry.create(comm);
          timers.timer("x wait", TimerOptions.defaults().withBarrier(comm.rank() == 1));
          PlanOptions options = PlanOptions.defaults().withTimers(timers, "x");
          assertThatThrownBy(() -> CommPlan.create(comm, new int[0], options))
              .hasMessageContaining("x wait");
          assertThatThrownBy(() -> WindowExchange.create(comm, 1, 0, 0, options))
              .hasMessageContaining("x wait");
          assertThatThrownBy(() -> HaloExchange.builder(comm, 1, 1).options(options).build())
              .hasMessageContaining("x wait");
        });
  }

  private static void assertRecorded(
      TimerReport report, String name, long calls, long messages, long bytes) {
    TimerReport.Entry post = report.find(name + " post").orElseThrow();
    assertThat(post.maxCalls()).as(name).isEqualTo(calls);
    assertThat(report.find(name + " wait").orElseThrow().maxCalls()).as(name).isEqualTo(calls);
    assertThat(post.messagesSent()).as(name).isEqualTo(messages).isEqualTo(post.messagesReceived());
    assertThat(post.bytesSent()).as(name).isEqualTo(bytes).isEqualTo(post.bytesReceived());
  }
}
