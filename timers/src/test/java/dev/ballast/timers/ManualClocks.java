package dev.ballast.timers;

import dev.ballast.transport.Communicator;
import java.util.function.ToLongFunction;

/** One rank's clocks, which move only when told to, so that tests can expect exact times. */
final class ManualClocks implements ToLongFunction<TimerClock> {
  /** Starts just short of overflow, as {@link System#nanoTime} may. */
  private long nanos = Long.MAX_VALUE - 1_500_000_000L;

  private long[] jumps = {};
  private int nextJump;

  TimerRegistry registry(Communicator comm) {
    return TimerRegistry.create(comm, this);
  }

  void advance(long seconds) {
    nanos += seconds * 1_000_000_000L;
  }

  /** Advances by these amounts just before each of the next readings. */
  void jumpBeforeReadings(long... seconds) {
    jumps = seconds;
    nextJump = 0;
  }

  void time(Timer timer, long seconds) {
    try (Timer.Scope scope = timer.scope()) {
      advance(seconds);
    }
  }

  @Override
  public long applyAsLong(TimerClock clock) {
    if (nextJump < jumps.length) {
      advance(jumps[nextJump++]);
    }
    return nanos;
  }
}
