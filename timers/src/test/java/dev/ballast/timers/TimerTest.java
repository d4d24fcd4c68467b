package dev.ballast.timers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.transport.Ranks;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Recording, on one rank. */
class TimerTest {
  private static final TimerOptions CPU = TimerOptions.defaults().withClock(TimerClock.CPU);

  private final ManualClocks clocks = new ManualClocks();

  private void alone(Consumer<TimerRegistry> body) {
    Ranks.run(1, comm -> body.accept(clocks.registry(comm)));
  }

  @Test
  void addsUpCallsAndNotTheGapsBetweenThem() {
    alone(
        timers -> {
          clocks.time(timers.timer("solve"), 2);
          clocks.advance(100);
          clocks.time(timers.timer("solve"), 3);
          Timer solve = timers.timer("solve");
          assertThat(solve.seconds()).isEqualTo(5);
          assertThat(solve.barrierWaitSeconds()).isZero();
          assertThat(solve.calls()).isEqualTo(2);
          assertThat(solve.isRunning()).isFalse();
        });
  }

  @Test
  void misuseNamesTheTimerAndChangesNothing() {
    alone(
        timers -> {
          Timer solve = timers.timer("solve");
          solve.start();
          clocks.advance(2);
          assertThatIllegalStateException()
              .isThrownBy(solve::start)
              .withMessage("timer \"solve\" is already running");
          assertThatIllegalStateException().isThrownBy(solve::reset).withMessageContaining("solve");
          clocks.advance(1);
          assertThat(solve.seconds()).isEqualTo(3);
          solve.stop();
          clocks.advance(1);
          assertThatIllegalStateException()
              .isThrownBy(solve::stop)
              .withMessage("timer \"solve\" is not running");
          assertThat(solve.seconds()).isEqualTo(3);
          assertThat(solve.calls()).isEqualTo(1);
        });
  }

  @Test
  void resetMayChangeNameAndOptions() {
    alone(
        timers -> {
          Timer timer = timers.timer("old");
          clocks.time(timer, 2);
          timer.reset("new", TimerOptions.defaults().withBarrier(true));
          assertThat(timers.timer("new")).isSameAs(timer);
          assertThat(timers.timer("old")).isNotSameAs(timer);
          assertThat(timer.options().barrier()).isTrue();
          assertThat(timer.seconds()).isZero();
          assertThat(timer.calls()).isZero();
        });
  }

  @Test
  void badNamesAndClashingOptionsAreRefused() {
    alone(
        timers -> {
          Timer a = timers.timer("a");
          Timer b = timers.timer("b", CPU);
          clocks.time(a, 2);
          assertThatIllegalArgumentException()
              .isThrownBy(() -> a.reset("b", CPU))
              .withMessageContainingAll("\"a\"", "\"b\"");
          assertThatIllegalArgumentException()
              .isThrownBy(() -> timers.timer("a", CPU))
              .withMessageContainingAll("\"a\"", "wall", "cpu");
          assertThatIllegalArgumentException().isThrownBy(() -> timers.timer(""));
          assertThatIllegalArgumentException().isThrownBy(() -> a.reset("x".repeat(1001), CPU));
          assertThat(timers.timers()).containsExactly(a, b);
          assertThat(timers.timer("b")).isSameAs(b);
          assertThat(timers.timer("a", TimerOptions.defaults()).seconds()).isEqualTo(2);
        });
  }

  @Test
  void aResetOfTheRegistryRestartsRunningTimersAndKeepsTheirNesting() {
    alone(
        timers -> {
          Timer outer = timers.timer("outer");
          Timer inner = timers.timer("inner");
          outer.start();
          clocks.time(inner, 2);
          clocks.time(timers.timer("warm-up"), 3);
          inner.start();
          clocks.advance(5);
          timers.reset();
          clocks.advance(7);
          inner.stop();
          clocks.advance(1);
          outer.stop();
          assertThat(timers.timers()).extracting(Timer::calls).containsExactly(1L, 1L, 0L);
          assertThat(timers.timers()).extracting(Timer::seconds).containsExactly(8.0, 7.0, 0.0);

          assertThat(timers.report().entries())
              .filteredOn(entry -> entry.name().equals("inner"))
              .extracting(entry -> entry.parent().orElse(""))
              .containsExactly("outer");
        });
  }

  @Test
  void theRegistryResetsAllTimersOrNone() {
    alone(
        timers -> {
          clocks.time(timers.timer("a"), 2);
          try (Timer.Scope scope = timers.timer("b", CPU).scope()) {
            assertThat(CompletableFuture.runAsync(timers::reset))
                .failsWithin(Duration.ofMinutes(1))
                .withThrowableThat()
                .withMessageContaining("\"b\" is measuring the processor time of another thread");
          }
          assertThat(timers.timer("a").seconds()).isEqualTo(2);
          timers.reset();
          assertThat(timers.timers()).extracting(Timer::calls).containsExactly(0L, 0L);
          assertThat(timers.timer("a").seconds()).isZero();
        });
  }

  @Test
  void aCopyGoesItsOwnWay() {
    alone(
        timers -> {
          timers.timer("outer").start();
          clocks.time(timers.timer("inner"), 2);
          TimerRegistry copy = timers.copy();
          timers.timer("outer").stop();
          clocks.time(copy.timer("inner"), 3);
          clocks.time(copy.timer("extra"), 1);
          copy.timer("outer").stop();
          assertThat(timers.timers()).extracting(Timer::seconds).containsExactly(2.0, 2.0);
          assertThat(copy.timers()).extracting(Timer::seconds).containsExactly(6.0, 5.0, 1.0);
          assertThat(copy.report().entries())
              .extracting(TimerReport.Entry::depth)
              .containsExactly(0, 1, 1);
        });
  }

  @Test
  void aThreadClockCannotBeStoppedByAnotherThread() {
    alone(
        timers -> {
          Timer timer = timers.timer("solve", CPU);
          timer.start();
          Executor elsewhere = task -> new Thread(task).start();
          assertThatThrownBy(() -> CompletableFuture.runAsync(timer::stop, elsewhere).join())
              .hasMessageContainingAll("solve", "another thread");
          assertThat(timer.isRunning()).isTrue();
        });
  }

  @Test
  void threadClocksCountWorkButNotSleep() {
    Ranks.run(
        1,
        comm -> {
          TimerRegistry timers = TimerRegistry.create(comm);
          Timer wall = timers.timer("wall");
          Timer cpu = timers.timer("cpu", CPU);
          Timer user = timers.timer("user", CPU.withClock(TimerClock.USER));
          timers.timers().forEach(Timer::start);
          Thread.sleep(200);
          while (cpu.seconds() == 0 || user.seconds() == 0) {
            Thread.onSpinWait();
          }
          assertThat(wall.seconds()).isGreaterThan(cpu.seconds() + 0.1);
          assertThat(wall.seconds()).isGreaterThan(user.seconds() + 0.1);
        });
  }
}
