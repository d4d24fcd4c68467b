package dev.ballast.transport.engine;

import dev.ballast.transport.Internal;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread at a time into a rank's communicators. Each sees what the one before it did.
 *
 * <pre>{@code
 * try (ThreadGuard guard = endpoint.enter()) { ... }
 * }</pre>
 */
@Internal
public final class ThreadGuard implements AutoCloseable {
  private static final VarHandle INSIDE =
      Handles.field(MethodHandles.lookup(), "inside", Thread.class);
  private static final long NANOS_BETWEEN_TRIES = 1_000_000;

  private final Transport transport;
  private final Thread ranksOwn = Thread.currentThread();
  private volatile @Nullable Thread inside;

  ThreadGuard(Transport transport) {
    this.transport = transport;
  }

  /** Returns what to close on the way out, which is nothing if this thread is inside already. */
  @Nullable ThreadGuard enter() {
    Thread current = Thread.currentThread();
    if (current.equals(inside)) {
      return null;
    }
    Thread other = tryToEnter(current);
    if (other != null) {
      throw refusal(current, other);
    }
    return this;
  }

  /**
   * As {@link #enter}, for a rank that has failed: fails any other thread's wait, and follows it.
   */
  @Nullable ThreadGuard seize(String why) {
    Thread current = Thread.currentThread();
    if (current.equals(inside)) {
      return null;
    }
    while (tryToEnter(current) != null) {
      transport.requestAbort(why);
      LockSupport.parkNanos(NANOS_BETWEEN_TRIES);
    }
    return this;
  }

  /** Returns the thread that is in the way, if any. */
  private @Nullable Thread tryToEnter(Thread current) {
    return (Thread) INSIDE.compareAndExchange(this, (Thread) null, current);
  }

  /** The job ends too, since the other ranks cannot know which of the two calls was refused. */
  private IllegalStateException refusal(Thread refused, Thread other) {
    String why =
        "threads %s and %s are both in the communicators of rank %d, which take one at a time"
            .formatted(quote(other), quote(refused), transport.rank());
    transport.requestAbort(why);
    return new IllegalStateException(why);
  }

  /** Returns words that name the thread inside, or none if it is the one that runs the rank. */
  String describeThread() {
    Thread current = inside;
    return current == null || current.equals(ranksOwn)
        ? ""
        : ", on thread " + quote(current) + " in place of " + quote(ranksOwn);
  }

  private static String quote(Thread thread) {
    return CollectiveCall.quote(thread.getName());
  }

  @Override
  public void close() {
    INSIDE.setRelease(this, (Thread) null);
  }
}
