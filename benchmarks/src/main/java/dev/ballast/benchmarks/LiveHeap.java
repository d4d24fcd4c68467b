package dev.ballast.benchmarks;

import dev.ballast.transport.Communicator;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * Measures the heap that is in use, by collecting the garbage again and again while a call runs on
 * thread ranks.
 */
final class LiveHeap {
  private LiveHeap() {}

  /**
   * Collective: returns, on rank 0, the most that a call adds to the live heap of all ranks
   * together.
   */
  static long peakDuring(Communicator comm, double secondsBetweenSamples, Runnable call) {
    long before = MemoryBenchmark.heapBytes(comm);
    if (comm.rank() != 0) {
      call.run();
      return 0;
    }
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Long> peak =
        CompletableFuture.supplyAsync(() -> sample((long) (secondsBetweenSamples * 1e9), done));
    try {
      call.run();
    } finally {
      done.set(true);
    }
    return peak.join() - before;
  }

  /** Reads each pool as the collection left it, since the ranks allocate again at once. */
  private static long sample(long pauseNanos, AtomicBoolean done) {
    long peak = 0;
    do {
      LockSupport.parkNanos(pauseNanos);
      System.gc();
      long live =
          ManagementFactory.getMemoryPoolMXBeans().stream()
              .map(MemoryPoolMXBean::getCollectionUsage)
              .filter(Objects::nonNull)
              .mapToLong(MemoryUsage::getUsed)
              .sum();
      peak = Math.max(peak, live);
    } while (!done.get());
    return peak;
  }
}
