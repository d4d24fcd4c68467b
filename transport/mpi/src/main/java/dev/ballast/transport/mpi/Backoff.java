package dev.ballast.transport.mpi;

import java.util.concurrent.locks.LockSupport;

/**
 * Passes the time between polls, since MPI can wake nobody. A rank spins, then yields to any that
 * shares its core, and at last sleeps for a small share of the time that it has waited.
 */
final class Backoff {
  private static final int SPINS = 64;
  private static final long NANOS_YIELDING = 2_000_000;
  private static final long LONGEST_SLEEP_NANOS = 1_000_000;
  private static final int WAIT_OVER_SLEEP = 32;

  private long yieldingSince;

  @SuppressWarnings("ThreadPriorityCheck")
  void idle(int attempts) {
    if (attempts < SPINS) {
      return; // A poll is pause enough.
    }
    long now = System.nanoTime();
    if (attempts == SPINS) {
      yieldingSince = now;
    }
    long waited = now - yieldingSince;
    if (waited < NANOS_YIELDING) {
      Thread.yield();
    } else {
      LockSupport.parkNanos(Math.min(waited / WAIT_OVER_SLEEP, LONGEST_SLEEP_NANOS));
    }
  }
}
