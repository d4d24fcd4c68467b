package dev.ballast.benchmarks;

import dev.ballast.benchmarks.ExchangeWorkload.Action;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * The twin of {@code peers/zoltan_comm_bench.c}. It prints the same line for each workload (name,
 * microseconds a call, checksum), and adds the bytes that a call allocates.
 */
public final class ExchangeBenchmark {
  private final Communicator comm;
  private final ExchangeWorkload workload;
  private final int[] destinations;
  private final int width;
  private final double[] mine;
  private final double[] theirs;
  private CommPlan base;
  private CommPlan plan;

  private ExchangeBenchmark(Communicator comm, ExchangeWorkload workload) {
    this.comm = comm;
    this.workload = workload;
    destinations = workload.destinations(comm.rank(), comm.size());
    width = workload.width();
    base = CommPlan.create(comm, destinations);
    plan = workload.hasVariableSizes() ? base.resize(workload.sizes(comm.rank())) : base;
    mine = workload.values(comm.rank());
    theirs = new double[Math.toIntExact(width * plan.receiveSize())];
  }

  /** Runs on any transport, and prints on rank 0. Arguments: {@code WARM_UP_SECONDS [WORKLOAD]}. */
  public static void main(String[] args) {
    Ranks.launch(args, ExchangeBenchmark::run);
  }

  private static void run(Communicator comm, String[] args) {
    double warmUpSeconds = Double.parseDouble(args[0]);
    List<ExchangeWorkload> workloads =
        args.length > 1
            ? List.of(ExchangeWorkload.valueOf(args[1].toUpperCase(Locale.ROOT)))
            : List.of(ExchangeWorkload.values());
    for (ExchangeWorkload workload : workloads) {
      String line = new ExchangeBenchmark(comm, workload).measure(warmUpSeconds);
      if (comm.rank() == 0) {
        System.out.println(line);
      }
    }
  }

  private String measure(double warmUpSeconds) {
    Runnable call =
        switch (workload.action) {
          case FORWARD -> this::forward;
          case REVERSE -> this::reverse;
          case CREATE -> this::rebuild;
        };
    forward();
    Measure.warmUp(comm, workload.calls, warmUpSeconds, call);

    // Wiped, so that the checksum vouches for the calls that were timed.
    double[] result = workload.action == Action.REVERSE ? mine : theirs;
    Arrays.fill(result, 0);
    Measure.Cost cost = Measure.cost(comm, workload.calls, call);
    if (workload.action == Action.CREATE) {
      forward();
    }
    base.close();
    return String.format(
        Locale.ROOT,
        "%s\t%.3f\t%016x\t%.0f",
        workload.label(),
        cost.microseconds(),
        Measure.checksum(comm, result),
        cost.bytes());
  }

  private void forward() {
    plan.doForward(mine, width, theirs);
  }

  private void reverse() {
    plan.doReverse(theirs, width, mine);
  }

  private void rebuild() {
    base.close();
    base = CommPlan.create(comm, destinations);
    plan = base;
  }
}
