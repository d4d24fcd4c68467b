package dev.ballast.transport.threads;

import dev.ballast.transport.engine.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Parks one rank without losing a wake-up, and keeps an exact count of the ranks that are awake.
 *
 * <p>A rank first becomes <em>drowsy</em>, then looks at its transfers once more, and only then
 * sleeps. Whoever completes a transfer wakes its owner afterwards. Both are volatile accesses, so
 * either the owner sees the completion, or the waker sees it drowsy and calls the sleep off.
 *
 * <p>A waker counts the sleeper as awake before it is, so the count reaches zero only when no rank
 * can ever move again.
 */
final class Sleeper {
  private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", int.class);
  private static final int AWAKE = 0;
  private static final int DROWSY = 1;
  private static final int ASLEEP = 2;

  private final AtomicInteger ranksAwake;
  private volatile int state;

  /** Usually the rank's own thread. Falling asleep publishes it. */
  private @Nullable Thread thread;

  Sleeper(AtomicInteger ranksAwake) {
    this.ranksAwake = ranksAwake;
  }

  /** Lets another thread have the core. */
  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on it.
  static void giveWay() {
    Thread.yield();
  }

  /** Takes the next step towards sleep, and tells whether the rank must now {@link #sleep}. */
  boolean nodOff() {
    thread = Thread.currentThread();
    if (STATE.compareAndSet(this, DROWSY, ASLEEP)) {
      return true;
    }
    state = DROWSY;
    return false;
  }

  /** Parks until woken, or until interrupted, in which case it returns false. */
  boolean sleep() {
    while (state == ASLEEP) {
      if (Thread.currentThread().isInterrupted()) {
        return false;
      }
      LockSupport.park(this);
    }
    return true;
  }

  boolean sleepsOn(Thread expected) {
    return expected.equals(thread);
  }

  /**
   * Wakes it when the job has failed. It allocates nothing, as a {@link VarHandle}'s first use
   * does.
   */
  void wakeUncounted() {
    state = AWAKE;
    LockSupport.unpark(thread);
  }

  void wake() {
    if (state == AWAKE) {
      return;
    }
    ranksAwake.incrementAndGet();
    if ((int) STATE.getAndSet(this, AWAKE) == ASLEEP) {
      LockSupport.unpark(thread);
    } else {
      ranksAwake.decrementAndGet();
    }
  }
}
