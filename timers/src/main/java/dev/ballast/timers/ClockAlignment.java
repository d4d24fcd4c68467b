package dev.ballast.timers;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import java.util.function.LongSupplier;

/**
 * Relates the ranks' clocks by Cristian's method. Each rank asks rank 0 the time, which must have
 * been read between question and answer. Every round trip narrows those bounds.
 */
final class ClockAlignment {
  private static final int ROUND_TRIPS = 16;

  private ClockAlignment() {}

  /** Collective: returns what this rank's clock read at the earliest of the ranks' moments. */
  static long earliest(Communicator comm, LongSupplier clock, long moment) {
    // Readings may wrap round, so only their distances from a common one are compared.
    long[] reference = {moment};
    comm.broadcast(0, Region.of(reference));
    long localReference = reference[0];
    if (comm.rank() == 0) {
      tellTheTime(comm, clock);
    } else {
      localReference += leadOverRoot(comm, clock);
    }
    return localReference + comm.allReduce(moment - localReference, Reduction.MIN);
  }

  private static void tellTheTime(Communicator comm, LongSupplier clock) {
    long[] time = new long[1];
    Region message = Region.of(time);
    for (int peer = 1; peer < comm.size(); peer++) {
      for (int trip = 0; trip < ROUND_TRIPS; trip++) {
        comm.receive(peer, message);
        time[0] = clock.getAsLong();
        comm.send(peer, message);
      }
    }
  }

  private static long leadOverRoot(Communicator comm, LongSupplier clock) {
    long[] rootTime = new long[1];
    Region message = Region.of(rootTime);
    long atLeast = Long.MIN_VALUE;
    long atMost = Long.MAX_VALUE;
    for (int trip = 0; trip < ROUND_TRIPS; trip++) {
      long asked = clock.getAsLong();
      comm.send(0, message);
      comm.receive(0, message);
      atMost = Math.min(atMost, clock.getAsLong() - rootTime[0]);
      atLeast = Math.max(atLeast, asked - rootTime[0]);
    }
    // Ranks that share a clock must not be moved apart by an estimate.
    return atLeast <= 0 && atMost >= 0 ? 0 : atLeast + (atMost - atLeast) / 2;
  }
}
