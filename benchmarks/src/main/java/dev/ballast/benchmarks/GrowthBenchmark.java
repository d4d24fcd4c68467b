package dev.ballast.benchmarks;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Workload;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.util.Arrays;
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
    for (Runnable call : calls) {
      Measure.warmUp(comm, 1, Double.parseDouble(args[1]), call);
    }
    Measure.Cost[][] costs = new Measure.Cost[calls.size()][TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
      for (int i = 0; i < calls.size(); i++) {
        costs[i][turn] = Measure.cost(comm, 1, 1, calls.get(i));
      }
    }
    if (comm.rank() == 0) {
      for (int i = 0; i < calls.size(); i++) {
        print(sizes.get(i), costs[i], comm.size());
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

  private static void print(String size, Measure.Cost[] costs, int ranks) {
    double[] microseconds = Arrays.stream(costs).mapToDouble(Measure.Cost::microseconds).toArray();
    double[] bytes = Arrays.stream(costs).mapToDouble(Measure.Cost::bytes).toArray();
    System.out.printf(
        Locale.ROOT,
        "%s\t%.5f\t%.0f%n",
        size,
        Measure.median(microseconds) / 1e6,
        Measure.median(bytes) * ranks);
  }
}
