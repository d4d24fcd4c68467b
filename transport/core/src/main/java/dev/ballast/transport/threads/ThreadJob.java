package dev.ballast.transport.threads;

import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.RankFailedException;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.engine.Blame;
import dev.ballast.transport.engine.Deadlock;
import dev.ballast.transport.engine.Group;
import dev.ballast.transport.engine.Transfer;
import dev.ballast.transport.engine.Transport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A job whose ranks are threads: starts them, notices failures and deadlocks, and ends them. */
public final class ThreadJob {
  private static final int MILLIS_BEFORE_INTERRUPTING = 250;

  /** How long a failed job waits for ranks that compute on, deaf to interrupts. */
  private static final int GRACE_SECONDS = 5;

  private final Seat[] seats;
  private final AtomicInteger ranksAwake;
  private final AtomicInteger ranksRunning;
  private final CountDownLatch endedOrAborted = new CountDownLatch(1);
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile @Nullable CommunicationException aborted;
  private @Nullable RankFailedException failure;

  private ThreadJob(int ranks, UnaryOperator<Transport> wrapper, Ranks.Body body) {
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
    for (Seat seat : seats) {
      try {
        seat.thread.start();
      } catch (OutOfMemoryError noThread) {
        fail(seat.rank, noThread);
        rankEnded();
      }
    }
    try {
      endedOrAborted.await();
      endStragglers();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      abort(new CommunicationException("the job's caller was interrupted", e));
      interruptRanks();
      requireRunning();
    }
    throwAnyFailure();
  }

  /** A failed job's ranks end at their next wait. Some may be asleep or blocked elsewhere. */
  private void endStragglers() throws InterruptedException {
    if (ended.await(MILLIS_BEFORE_INTERRUPTING, TimeUnit.MILLISECONDS)) {
      return;
    }
    interruptRanks();
    if (!ended.await(GRACE_SECONDS, TimeUnit.SECONDS)) {
      LoggerFactory.getLogger(Ranks.class)
          .warn("{} ranks of a failed job are still computing", ranksRunning.get());
    }
  }

  private void interruptRanks() {
    for (Seat seat : seats) {
      seat.thread.interrupt();
    }
  }

  private synchronized void throwAnyFailure() {
    if (failure != null) {
      throw new RankFailedException(failure.rank(), causeOf(failure));
    }
    if (aborted != null) {
      // Every rank caught what it was thrown, but the job did not do its work.
      throw aborted;
    }
  }

  private void runRank(int rank, UnaryOperator<Transport> wrapper, Ranks.Body body) {
    try {
      body.run(Group.world(wrapper.apply(new ThreadTransport(this, rank))));
      leave(seats[rank]);
    } catch (Throwable thrown) {
      fail(rank, thrown);
    } finally {
      rankEnded();
    }
  }

  private void rankEnded() {
    if (ranksRunning.decrementAndGet() == 0) {
      ended.countDown();
      endedOrAborted.countDown();
    }
  }

  /** Fails every transfer that waits for a rank whose body has returned. */
  private void leave(Seat leaver) {
    leaver.returned = true;
    List<Transfer> orphans = new ArrayList<>();
    for (Seat seat : seats) {
      seat.mailbox.lock();
      try {
        seat.mailbox.removeIf(transfer -> transfer.peer() == leaver.rank && orphans.add(transfer));
      } finally {
        seat.mailbox.unlock();
      }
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
      fail(seat.rank, new InterruptedException("interrupted while " + awaited.describeWait()));
    }
    seat.awaited = null;
  }

  /** The last rank to stop is the one that notices a deadlock. */
  private void stopCounting() {
    if (ranksAwake.decrementAndGet() > 0 || aborted != null) {
      return;
    }
    List<String> waits = new ArrayList<>();
    for (Seat seat : seats) {
      Transfer awaited = seat.awaited;
      if (awaited != null) {
        waits.add(awaited.describeWait());
      }
    }
    if (!waits.isEmpty()) {
      abort(new CommunicationException(Deadlock.describe(waits), null));
    }
  }

  private synchronized void fail(int rank, Throwable thrown) {
    CommunicationException reason =
        abort(new CommunicationException("rank " + rank + " failed: " + thrown, thrown));
    if (failure == null || Blame.supersedes(thrown, causeOf(failure), reason)) {
      failure = new RankFailedException(rank, thrown);
    }
  }

  private static Throwable causeOf(RankFailedException failure) {
    Throwable cause = failure.getCause();
    return cause == null ? failure : cause;
  }

  /** Makes every wait fail, now and later. Only the first reason counts, and is returned. */
  private synchronized CommunicationException abort(CommunicationException reason) {
    CommunicationException first = aborted;
    if (first != null) {
      return first;
    }
    aborted = reason;
    for (Seat seat : seats) {
      seat.sleeper.wake();
    }
    endedOrAborted.countDown();
    return reason;
  }

  void requireRunning() {
    CommunicationException reason = aborted;
    if (reason != null) {
      throw new CommunicationException(String.valueOf(reason.getMessage()), reason.getCause());
    }
  }

  int size() {
    return seats.length;
  }

  Seat seat(int rank) {
    return seats[rank];
  }
}
