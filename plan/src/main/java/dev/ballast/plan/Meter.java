package dev.ballast.plan;

import dev.ballast.timers.Timer;
import dev.ballast.timers.TimerOptions;
import dev.ballast.timers.TimerRegistry;
import org.jspecify.annotations.Nullable;

/**
 * The timers of an exchange's two phases. A phase lies within one call, so exchanges in flight can
 * share them. An exchange that is not timed has no meter, and then no scope to close.
 */
final class Meter {
  private final Timer post;
  private final Timer wait;

  Meter(TimerRegistry timers, String name) {
    post = timers.timer(name + " post", TimerOptions.defaults());
    wait = timers.timer(name + " wait", TimerOptions.defaults());
  }

  static Timer.@Nullable Scope posting(@Nullable Meter meter) {
    return meter == null ? null : meter.post.scope();
  }

  static Timer.@Nullable Scope waiting(@Nullable Meter meter) {
    return meter == null ? null : meter.wait.scope();
  }

  /** Counts messages to or from other ranks, while posting. */
  void count(boolean sent, long messages, long bytes) {
    if (sent) {
      post.countSent(messages, bytes);
    } else {
      post.countReceived(messages, bytes);
    }
  }
}
