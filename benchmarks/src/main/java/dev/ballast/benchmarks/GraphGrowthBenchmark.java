package dev.ballast.benchmarks;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Workload;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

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
      long peak = LiveHeap.peakDuring(comm, seconds / HEAP_SAMPLES, calls.get(i));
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
}
