package dev.ballast.transport.engine;

import dev.ballast.transport.Internal;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs an action some time after it is set, unless it is closed first. Its thread starts early, so
 * that setting it needs no memory.
 */
@Internal
public final class Alarm implements AutoCloseable {
  private final Thread thread;
  private volatile boolean set;
  private volatile boolean closed;

  private Alarm(long delayNanos, Runnable action) {
    thread = new Thread(() -> ringAfter(delayNanos, action), "ballast-alarm");
    thread.setDaemon(true);
  }

  /** Returns an alarm that is not set. */
  public static Alarm start(long delayNanos, Runnable action) {
    Alarm alarm = new Alarm(delayNanos, action);
    alarm.thread.start();
    return alarm;
  }

  /** Starts the delay. */
  public void set() {
    set = true;
    LockSupport.unpark(thread);
  }

  private void ringAfter(long delayNanos, Runnable action) {
    while (!set && !closed) {
      LockSupport.park(this);
    }
    long start = System.nanoTime();
    for (long left = delayNanos;
        left > 0 && !closed;
        left = delayNanos - (System.nanoTime() - start)) {
      LockSupport.parkNanos(this, left);
    }
    if (!closed) {
      action.run();
    }
  }

  @Override
  public void close() {
    closed = true;
    LockSupport.unpark(thread);
  }
}
