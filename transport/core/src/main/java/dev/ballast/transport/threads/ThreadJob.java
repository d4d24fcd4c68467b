package dev.ballast.transport.threads;

import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.engine.Deadlock;
import dev.ballast.transport.engine.Group;
import dev.ballast.transport.engine.LongWait;
import dev.ballast.transport.engine.ThreadGuard;
import dev.ballast.transport.engine.Transfer;
import dev.ballast.transport.engine.Transport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A job whose ranks are threads. The calling thread starts them, watches for failures and
 * deadlocks, and ends them. Nothing between a rank's failure and the others' waking allocates.
 */
@Internal
public final class ThreadJob {
  private static final long NANOS_BEFORE_INTERRUPTING = 250_000_000;

  /** How long a failed job waits for ranks that compute on, deaf to interrupts. */
  private static final long GRACE_NANOS = 5_000_000_000L;

  /**
   * Time for a rank's own thread to join one that waits in its place, and so show the true fault.
   */
  private static final long NANOS_FOR_A_SECOND_THREAD = 1_000_000_000;

  private final Thread caller = Thread.currentThread();
  private final long nanosBetweenLooks = new LongWait().nanosBetweenLooks();
  private final Seat[] seats;
  private final Failures failures;
  private final AtomicInteger ranksAwake;
  private final AtomicInteger ranksRunning;

  private ThreadJob(int ranks, UnaryOperator<Transport> wrapper, Ranks.Body body) {
    failures = new Failures(ranks);
    ranksAwake = new AtomicInteger(ranks);
    ranksRunning = new AtomicInteger(ranks);
    seats = new Seat[ranks];
    Arrays.setAll(seats, rank -> new Seat(rank, () -> runRank(rank, wrapper, body), ranksAwake));
  }

  /** Does {@link Ranks#run}, with each rank's transport passed through a wrapper. */
  public static void run(int ranks, UnaryOperator<Transport> wrapper, Ranks.Body body) {
    if (ranks < 1) {
      throw new IllegalArgumentException("ranks is " + ranks + ", below 1");
    }
    new ThreadJob(ranks, wrapper, body).run();
  }

  private void run() {
    wakeEveryone(); // A rehearsal, since the JVM allocates when it first meets a class in the code.
    for (Seat seat : seats) {
      try {
        seat.thread.start();
      } catch (OutOfMemoryError noThread) {
        fail(seat.rank, noThread);
        rankEnded();
      }
    }
    watch();
    failures.releaseReserve(); // A plan or a partition that outlives the job would keep it.
    wakeEveryone();
    // A failed job's ranks end at their next wait. Some may be asleep or blocked elsewhere.
    if (!await(NANOS_BEFORE_INTERRUPTING, /* orFailure= */ false) && !caller.isInterrupted()) {
      interruptRanks();
      await(GRACE_NANOS, /* orFailure= */ false);
    }
    if (caller.isInterrupted()) {
      abort("the job's caller was interrupted", new InterruptedException());
      wakeEveryone();
      interruptRanks();
      requireRunning();
    }
    if (failures.any()) {
      RuntimeException failure = failures.forCaller();
      warnOfStragglers();
      throw failure;
    }
  }

  /** Returns when the ranks have ended, the job has failed, or the caller is interrupted. */
  private void watch() {
    long lastLook = System.nanoTime();
    while (ranksRunning.get() > 0 && !failures.any() && !caller.isInterrupted()) {
      long untilLook = nanosBetweenLooks - (System.nanoTime() - lastLook);
      if (isDeadlocked()) {
        reportDeadlock();
      } else if (untilLook > 0) {
        LockSupport.parkNanos(this, untilLook);
      } else {
        lastLook = System.nanoTime();
        for (Seat seat : seats) {
          seat.sleeper.wake(); // To see how long it has waited.
        }
      }
    }
  }

  private boolean isDeadlocked() {
    if (ranksAwake.get() == 0) {
      for (Seat seat : seats) {
        if (seat.awaited != null) {
          return true;
        }
      }
    }
    return false;
  }

  private void reportDeadlock() {
    failures.releaseReserve();
    List<String> waits = new ArrayList<>();
    boolean onOwnThreads = true;
    for (Seat seat : seats) {
      Transfer awaited = seat.awaited;
      if (awaited != null) {
        waits.add(awaited.describeWaitInFull());
        onOwnThreads &= seat.sleeper.sleepsOn(seat.thread);
      }
    }
    if (!onOwnThreads) {
      await(NANOS_FOR_A_SECOND_THREAD, /* orFailure= */ true);
    }
    abort(Deadlock.describe(waits), null);
  }

  /** Tells whether all ranks end within a time. An interrupt cuts it short. */
  private boolean await(long nanos, boolean orFailure) {
    long start = System.nanoTime();
    long left = nanos;
    while (left > 0
        && ranksRunning.get() > 0
        && !caller.isInterrupted()
        && !(orFailure && failures.any())) {
      LockSupport.parkNanos(this, left);
      left = nanos - (System.nanoTime() - start);
    }
    return ranksRunning.get() == 0;
  }

  private void interruptRanks() {
    for (Seat seat : seats) {
      seat.thread.interrupt();
    }
  }

  private void warnOfStragglers() {
    int computing = ranksRunning.get();
    if (computing > 0) {
      try {
        LoggerFactory.getLogger(Ranks.class)
            .warn("{} ranks of a failed job are still computing", computing);
      } catch (OutOfMemoryError | NoClassDefFoundError full) {
        // The failure matters more than this warning.
      }
    }
  }

  private void runRank(int rank, UnaryOperator<Transport> wrapper, Ranks.Body body) {
    try {
      Group world = Group.world(wrapper.apply(new ThreadTransport(this, rank)));
      body.run(world);
      try (ThreadGuard guard = world.endpoint().enter()) {
        leave(seats[rank]);
      }
    } catch (Throwable thrown) {
      fail(rank, thrown);
    } finally {
      rankEnded();
    }
  }

  private void rankEnded() {
    if (ranksRunning.decrementAndGet() == 0) {
      LockSupport.unpark(caller);
    }
  }

  /** Fails every transfer that waits for a rank whose body has returned. */
  private void leave(Seat leaver) {
    leaver.returned = true;
    List<Transfer> orphans = new ArrayList<>();
    for (Seat seat : seats) {
      seat.mailbox.removeThoseOf(leaver.rank, orphans);
    }
    for (Transfer orphan : orphans) {
      Seat owner = seats[orphan.sending() ? orphan.source() : orphan.destination()];
      orphan.abandon();
      owner.sleeper.wake();
    }
    stopCounting();
  }

  void sleep(Seat seat, Transfer awaited) {
    seat.awaited = awaited;
    stopCounting();
    if (!seat.sleeper.sleep()) {
      failures.addIfFirst(
          seat.rank, new InterruptedException("interrupted while " + awaited.describeWait()));
      LockSupport.unpark(caller);
    }
    seat.awaited = null;
  }

  /** The last rank to stop has the caller look for a deadlock. */
  private void stopCounting() {
    if (ranksAwake.decrementAndGet() == 0) {
      LockSupport.unpark(caller);
    }
  }

  private void fail(int rank, Throwable thrown) {
    failures.add(rank, thrown);
    LockSupport.unpark(caller);
  }

  /** Makes every wait fail, now and later. Only the first reason counts. */
  void abort(String why, @Nullable Throwable cause) {
    failures.addIfFirst(new CommunicationException(why, cause));
    LockSupport.unpark(caller);
  }

  private void wakeEveryone() {
    for (Seat seat : seats) {
      seat.sleeper.wakeUncounted();
    }
  }

  void requireRunning() {
    if (failures.any()) {
      throw failures.echo();
    }
  }

  int size() {
    return seats.length;
  }

  Seat seat(int rank) {
    return seats[rank];
  }
}
