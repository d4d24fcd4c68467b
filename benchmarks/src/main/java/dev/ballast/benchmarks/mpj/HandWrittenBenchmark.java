package dev.ballast.benchmarks.mpj;

import dev.ballast.benchmarks.ExchangeWorkload;
import dev.ballast.benchmarks.ExchangeWorkload.Action;
import dev.ballast.benchmarks.Measure;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import mpi.MPI;

/**
 * The twin of {@link dev.ballast.benchmarks.ExchangeBenchmark}, with the same arguments and the
 * same first three fields. Ballast only starts it and agrees on the figures, off the clock.
 */
public final class HandWrittenBenchmark {
  private final ExchangeWorkload workload;
  private final int[] destinations;
  private final double[] mine;
  private final double[] theirs;
  private HandWrittenPlan plan;

  private HandWrittenBenchmark(int rank, int ranks, ExchangeWorkload workload) {
    this.workload = workload;
    destinations = workload.destinations(rank, ranks);
    int[] starts = workload.hasVariableSizes() ? starts(workload.sizes(rank)) : null;
    plan = new HandWrittenPlan(MPI.COMM_WORLD, destinations, workload.width(), starts);
    mine = workload.values(rank);
    theirs = new double[plan.receiveLength()];
  }

  /** Runs under MPJ Express, and prints on rank 0. */
  public static void main(String[] args) {
    Ranks.launch(args, HandWrittenBenchmark::run);
  }

  private static void run(Communicator comm, String[] args) {
    List<ExchangeWorkload> workloads =
        args.length > 1
            ? List.of(ExchangeWorkload.valueOf(args[1].toUpperCase(Locale.ROOT)))
            : List.of(ExchangeWorkload.values());
    for (ExchangeWorkload workload : workloads) {
      String line =
          new HandWrittenBenchmark(comm.rank(), comm.size(), workload)
              .measure(comm, Double.parseDouble(args[0]));
      if (comm.rank() == 0) {
        System.out.println(line);
      }
    }
  }

  private String measure(Communicator comm, double warmUpSeconds) {
    Runnable call =
        switch (workload.action) {
          case FORWARD -> () -> plan.forward(mine, theirs);
          case REVERSE -> () -> plan.reverse(theirs, mine);
          case CREATE -> this::rebuild;
        };
    plan.forward(mine, theirs);
    Measure.warmUp(comm, workload.calls, warmUpSeconds, call);

    double[] result = workload.action == Action.REVERSE ? mine : theirs;
    Arrays.fill(result, 0);
    Measure.Cost cost = Measure.cost(comm, workload.calls, call);
    if (workload.action == Action.CREATE) {
      plan.forward(mine, theirs);
    }
    return String.format(
        Locale.ROOT,
        "%s\t%.3f\t%016x",
        workload.label(),
        cost.microseconds(),
        Measure.checksum(comm, result));
  }

  private void rebuild() {
    plan = new HandWrittenPlan(MPI.COMM_WORLD, destinations, workload.width(), null);
  }

  private static int[] starts(int[] sizes) {
    int[] starts = new int[sizes.length + 1];
    for (int item = 0; item < sizes.length; item++) {
      starts[item + 1] = starts[item] + sizes[item];
    }
    return starts;
  }
}
