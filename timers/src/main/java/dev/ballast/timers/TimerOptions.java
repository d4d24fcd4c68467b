package dev.ballast.timers;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a timer measures. Options are immutable: each {@code with} method returns new ones. */
public final class TimerOptions {
  private static final TimerOptions DEFAULTS = new TimerOptions(TimerClock.WALL, false);

  private final TimerClock clock;
  private final boolean barrier;

  private TimerOptions(TimerClock clock, boolean barrier) {
    this.clock = clock;
    this.barrier = barrier;
  }

  /** Returns the wall clock with no barrier. */
  public static TimerOptions defaults() {
    return DEFAULTS;
  }

  /** Returns these options with another clock. */
  public TimerOptions withClock(TimerClock clock) {
    return new TimerOptions(Objects.requireNonNull(clock, "clock"), barrier);
  }

  /**
   * Returns these options with or without a barrier before the clock is read, at start and at stop.
   * A barrier makes both calls collective.
   */
  public TimerOptions withBarrier(boolean barrier) {
    return new TimerOptions(clock, barrier);
  }

  /** Returns the clock. */
  public TimerClock clock() {
    return clock;
  }

  /** Returns whether start and stop wait for all ranks. */
  public boolean barrier() {
    return barrier;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TimerOptions that && clock == that.clock && barrier == that.barrier;
  }

  @Override
  public int hashCode() {
    return Objects.hash(clock, barrier);
  }

  @Override
  public String toString() {
    return "the " + clock.label() + " clock " + (barrier ? "with" : "without") + " a barrier";
  }
}
