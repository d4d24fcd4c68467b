package dev.ballast.timers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.RankFailedException;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Region;
import dev.ballast.transport.Request;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BarrierTimerTest {
  private static final TimerOptions BARRIER = TimerOptions.defaults().withBarrier(true);

  @Test
  void startAndStopWaitForEveryRank() {
    AtomicInteger starting = new AtomicInteger();
    AtomicInteger stopping = new AtomicInteger();
    Ranks.run(
        3,
        comm -> {
          Timer timer = TimerRegistry.create(comm).timer("step", BARRIER);
          Thread.sleep(20L * comm.rank());
          starting.incrementAndGet();
          timer.start();
          assertThat(starting).hasValue(3);
          Thread.sleep(20L * comm.rank());
          stopping.incrementAndGet();
          timer.stop();
          assertThat(stopping).hasValue(3);
        });
  }

  @Test
  void theWaitAtStopIsKeptApart() {
    Ranks.run(
        2,
        comm -> {
          ManualClocks clocks = new ManualClocks();
          TimerRegistry timers = clocks.registry(comm);
          int busy = comm.rank() == 0 ? 1 : 3;
          try (Timer.Scope scope = timers.timer("step", BARRIER).scope()) {
            clocks.jumpBeforeReadings(busy, 3 - busy);
          }
          assertThat(timers.timer("step").barrierWaitSeconds()).isEqualTo(3 - busy);
          TimerReport.Entry step = timers.report().entries().get(0);
          assertThat(step.time().min()).isEqualTo(3);
          assertThat(step.time().maxOverMean()).isEqualTo(1);
          assertThat(step.busy().maxOverMean()).isEqualTo(1.5);
          assertThat(step.busy().slowestRank()).isEqualTo(1);
          assertThat(step.barrierWait().max()).isEqualTo(2);
        });
  }

  @Test
  void misuseIsRefusedBeforeAnyBarrier() {
    Ranks.run(
        2,
        comm -> {
          Timer timer = TimerRegistry.create(comm).timer("step", BARRIER);
          if (comm.rank() == 0) {
            assertThatIllegalStateException().isThrownBy(timer::stop);
          }
          try (Timer.Scope scope = timer.scope()) {
            if (comm.rank() == 0) {
              assertThatIllegalStateException().isThrownBy(timer::start);
            }
          }
        });
  }

  @Test
  void neverMatchesTheProgramsBarrier() {
    Ranks.Body mismatched =
        comm -> {
          Timer timer = TimerRegistry.create(comm).timer("step", BARRIER);
          if (comm.rank() == 0) {
            timer.start();
          } else {
            comm.barrier();
          }
        };
    assertThatThrownBy(() -> Ranks.run(2, mismatched))
        .hasCauseInstanceOf(CommunicationException.class);
  }

  @Test
  void aStartNeverMatchesAStop() {
    Ranks.Body mismatched =
        comm -> {
          TimerRegistry timers = TimerRegistry.create(comm);
          timers.timer("step", BARRIER).start();
          if (comm.rank() == 0) {
            timers.timer("solve", BARRIER).start();
          } else {
            timers.timer("step").stop();
          }
        };
    assertThatThrownBy(() -> Ranks.run(2, mismatched))
        .hasMessageContainingAll("the start of a barrier timer", "the stop of a barrier timer");
  }

  @Test
  void ranksMayTimeOneSpanUnderDifferentNames() {
    Ranks.run(
        2,
        comm -> {
          TimerRegistry timers = TimerRegistry.create(comm);
          timers.timer(comm.rank() == 0 ? "fluid" : "solid", BARRIER).time(() -> {});
          assertThat(timers.report().entries()).hasSize(2);
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"nothing", "barrier", "timer", "report"})
  void aThrowInsideTheScopeEndsTheJobWithThatCause(String othersDoInside) {
    IOException cause = new IOException("disk full");
    AtomicReference<Timer> throwersTimer = new AtomicReference<>();
    Ranks.Body body =
        comm -> {
          TimerRegistry timers = TimerRegistry.create(comm);
          Timer timer = timers.timer("step", BARRIER);
          try (Timer.Scope scope = timer.scope()) {
            if (comm.rank() == 1) {
              throwersTimer.set(timer);
              throw cause;
            }
            switch (othersDoInside) {
              case "barrier" -> comm.barrier();
              case "timer" -> timers.timer("solve", BARRIER).start();
              case "report" -> timers.report();
              default -> {}
            }
          }
          comm.barrier();
        };
    assertThatThrownBy(() -> Ranks.run(3, body))
        .isInstanceOfSatisfying(
            RankFailedException.class,
            failure -> {
              assertThat(failure.getCause()).isSameAs(cause);
              assertThat(failure.rank()).isEqualTo(1);
            });
    assertThat(throwersTimer.get().isRunning()).isFalse();
  }

  @Test
  void aThrowInATimedBodyEndsTheJobEvenWhileOthersPoll() {
    Ranks.Body body =
        comm ->
            TimerRegistry.create(comm)
                .timer("step", TimerOptions.defaults().withBarrier(true))
                .time(
                    () -> {
                      if (comm.rank() == 0) {
                        throw new IOException("the real cause");
                      }
                      Request never = comm.postReceive(0, Region.of(new int[1]));
                      while (!never.test()) {
                        Thread.onSpinWait();
                      }
                    });
    assertThatThrownBy(() -> Ranks.run(2, body)).hasMessageContaining("the real cause");
  }
}
