package dev.ballast.transport.threads;

import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.RankFailedException;
import dev.ballast.transport.engine.Blame;
import dev.ballast.transport.engine.FailureLine;
import dev.ballast.transport.engine.HeapReserve;
import org.jspecify.annotations.Nullable;

/**
 * What has gone wrong in a job of threads. Recording a failure allocates nothing, since it may be
 * that the heap is full. The words are found later.
 */
final class Failures {
  private final HeapReserve reserve = HeapReserve.ofJob(1);
  private final FailureLine lastResort = new FailureLine();

  /** In the order of failing. One more than the ranks, for a wait that is interrupted. */
  private final int[] ranks;

  private final Throwable[] thrown;
  private int count;

  /** What all waits fail with. If a rank's failure came first, it is made from that on demand. */
  private @Nullable CommunicationException reason;

  private volatile boolean any;

  Failures(int jobSize) {
    ranks = new int[jobSize + 1];
    thrown = new Throwable[jobSize + 1];
  }

  boolean any() {
    return any;
  }

  void releaseReserve() {
    reserve.release();
  }

  synchronized void add(int rank, Throwable failure) {
    reserve.release();
    ranks[count] = rank;
    thrown[count++] = failure;
    any = true;
  }

  synchronized void addIfFirst(int rank, Throwable failure) {
    if (!any) {
      add(rank, failure);
    }
  }

  /** Records a failure that is no one rank's, such as a deadlock, unless another came first. */
  synchronized void addIfFirst(CommunicationException failure) {
    if (!any) {
      reason = failure;
      any = true;
    }
  }

  /** Returns a new exception for a wait to throw. There must be a failure. */
  CommunicationException echo() {
    CommunicationException first = reason();
    return new CommunicationException(String.valueOf(first.getMessage()), first.getCause());
  }

  private synchronized CommunicationException reason() {
    if (reason == null) {
      reason = new CommunicationException("rank " + ranks[0] + " failed: " + thrown[0], thrown[0]);
    }
    return reason;
  }

  /** Returns what the job's caller is to throw. If that cannot be made, it prints the first. */
  synchronized RuntimeException forCaller() {
    if (count == 0) {
      return reason(); // Every rank caught what it was thrown, but the job did not do its work.
    }
    try {
      reserve.requireRoom();
      int cause = 0;
      for (int later = 1; later < count; later++) {
        cause = Blame.supersedes(thrown[later], thrown[cause], reason()) ? later : cause;
      }
      return new RankFailedException(ranks[cause], thrown[cause]);
    } catch (RuntimeException | Error noReport) {
      lastResort.print(ranks[0], thrown[0]);
      throw noReport;
    }
  }
}
