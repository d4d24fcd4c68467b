package dev.ballast.benchmarks;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Workload;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs one {@link GraphJob} on several graphs in turn, on threads. It prints for each: the file,
 * its vertices, the seconds of a warm call, the bytes that the call allocates on all ranks, and the
 * most that it keeps alive at once.
 */
public final class GraphGrowthBenchmark {
  private static final int TURNS = 3;
  private static final int HEAP_SAMPLES = 50;

  private GraphGrowthBenchmark() {}

  /** Prints on rank 0. Arguments: {@code JOB WARM_UP_SECONDS GRAPH...}. */
  public static void main(String[] args) {
    Ranks.launch(args, GraphGrowthBenchmark::run);
  }

  private static void run(Communicator comm, String[] args) throws IOException {
    Balancer balancer = GraphJob.named(args[0]).balancer(comm);
    List<String> files = List.of(args).subList(2, args.length);
    List<Workload> graphs = new ArrayList<>();
    for (String file : files) {
      graphs.add(GraphJob.describe(GraphJob.read(comm, Path.of(file))).build());
    }
    List<Runnable> calls =
        graphs.stream().<Runnable>map(work -> () -> balancer.partition(work)).toList();
    List<Measure.Cost> costs = Measure.inTurns(comm, TURNS, Double.parseDouble(args[1]), calls);
    for (int i = 0; i < calls.size(); i++) {
      long vertices = comm.allReduce((long) graphs.get(i).size(), Reduction.SUM);
      double seconds = costs.get(i).microseconds() / 1e6;
      long peak = peakBytes(comm, calls.get(i), seconds);
      if (comm.rank() == 0) {
        System.out.printf(
            Locale.ROOT,
            "%s\t%d\t%.5f\t%.0f\t%d%n",
            files.get(i),
            vertices,
            seconds,
            costs.get(i).bytes() * comm.size(),
            peak);
      }
    }
  }

  /** Collective: returns, on rank 0, the most that a call adds to the live heap. */
  private static long peakBytes(Communicator comm, Runnable call, double seconds) {
    long before = MemoryBenchmark.heapBytes(comm);
    if (comm.rank() != 0) {
      call.run();
      return 0;
    }
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Long> peak =
        CompletableFuture.supplyAsync(() -> sample((long) (seconds * 1e9 / HEAP_SAMPLES), done));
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
