package dev.ballast.benchmarks;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Workload;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.util.List;
import java.util.Locale;

/**
 * Partitions {@link Cloud}s of several sizes in turn, so that a slow spell falls on all alike. It
 * prints for each: the size, the seconds of a warm call, the bytes that it allocates on all ranks.
 */
public final class GrowthBenchmark {
  private static final int TURNS = 5;

  private GrowthBenchmark() {}

  /** Prints on rank 0. Arguments: {@code METHOD WARM_UP_SECONDS POINTS/PARTS...}. */
  public static void main(String[] args) {
    Ranks.launch(args, GrowthBenchmark::run);
  }

  private static void run(Communicator comm, String[] args) {
    Method method = Method.valueOf(args[0]);
    List<String> sizes = List.of(args).subList(2, args.length);
    List<Runnable> calls = sizes.stream().map(size -> call(comm, method, size)).toList();
    List<Measure.Cost> costs = Measure.inTurns(comm, TURNS, Double.parseDouble(args[1]), calls);
    if (comm.rank() == 0) {
      for (int i = 0; i < calls.size(); i++) {
        print(sizes.get(i), costs.get(i), comm.size());
      }
    }
  }

  private static Runnable call(Communicator comm, Method method, String size) {
    String[] pointsAndParts = size.split("/", 2);
    Workload work = Cloud.of(comm, Integer.parseInt(pointsAndParts[0]) / comm.size());
    Balancer balancer =
        Balancer.builder(comm).method(method).parts(Integer.parseInt(pointsAndParts[1])).build();
    return () -> balancer.partition(work).parts();
  }

  private static void print(String size, Measure.Cost cost, int ranks) {
    System.out.printf(
        Locale.ROOT, "%s\t%.5f\t%.0f%n", size, cost.microseconds() / 1e6, cost.bytes() * ranks);
  }
}
