package dev.ballast.benchmarks;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Workload;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.util.Locale;

/**
 * Partitions a {@link Cloud}, and prints the seconds of a warm call and the bytes that it allocates
 * on all ranks.
 */
public final class GrowthBenchmark {
  private GrowthBenchmark() {}

  /** Prints on rank 0. Arguments: {@code METHOD PARTS POINTS WARM_UP_SECONDS}. */
  public static void main(String[] args) {
    Ranks.launch(args, GrowthBenchmark::run);
  }

  private static void run(Communicator comm, String[] args) {
    Workload work = Cloud.of(comm, Integer.parseInt(args[2]) / comm.size());
    Balancer balancer =
        Balancer.builder(comm)
            .method(Method.valueOf(args[0]))
            .parts(Integer.parseInt(args[1]))
            .build();
    Runnable call = () -> balancer.partition(work).parts();
    Measure.warmUp(comm, 1, Double.parseDouble(args[3]), call);
    Measure.Cost cost = Measure.cost(comm, 1, call);
    if (comm.rank() == 0) {
      System.out.printf(
          Locale.ROOT, "call\t%.5f\t%.0f%n", cost.microseconds() / 1e6, cost.bytes() * comm.size());
    }
  }
}
