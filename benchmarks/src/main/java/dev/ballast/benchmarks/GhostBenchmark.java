package dev.ballast.benchmarks;

import static dev.ballast.benchmarks.ExchangeWorkload.HALO;

import dev.ballast.plan.CommPlan;
import dev.ballast.plan.GhostExchange;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.LongStream;

/**
 * Moves the data of the {@code halo} workload by a plan and by a ghost update, in turn, and prints
 * for each: name, microseconds a call, checksum.
 */
public final class GhostBenchmark {
  private static final int TURNS = 9;

  private GhostBenchmark() {}

  /** Runs on any transport, and prints on rank 0. Argument: {@code WARM_UP_SECONDS}. */
  public static void main(String[] args) {
    Ranks.launch(args, GhostBenchmark::run);
  }

  private static void run(Communicator comm, String[] args) {
    double[] mine = HALO.values(comm.rank());
    long first = (long) comm.rank() * mine.length;
    long[] ownedIds = LongStream.range(first, first + mine.length).toArray();
    try (CommPlan plan = CommPlan.create(comm, HALO.destinations(comm.rank(), comm.size()))) {
      long[] ghostIds = new long[plan.receiveCount()];
      plan.doForward(ownedIds, 1, ghostIds);
      double[] theirs = new double[ghostIds.length];
      double[] values = Arrays.copyOf(mine, mine.length + ghostIds.length);
      try (GhostExchange ghosts = GhostExchange.create(comm, ownedIds, ghostIds)) {
        Runnable[] calls = {() -> plan.doForward(mine, 1, theirs), () -> ghosts.update(values, 1)};
        double[] microseconds = inTurn(comm, Double.parseDouble(args[0]), calls);
        print(comm, "halo", microseconds[0], theirs);
        print(
            comm, "ghost", microseconds[1], Arrays.copyOfRange(values, mine.length, values.length));
      }
    }
  }

  private static double[] inTurn(Communicator comm, double warmUpSeconds, Runnable[] calls) {
    for (Runnable call : calls) {
      Measure.warmUp(comm, HALO.calls, warmUpSeconds, call);
    }
    double[][] microseconds = new double[calls.length][TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
      for (int side = 0; side < calls.length; side++) {
        microseconds[side][turn] = Measure.cost(comm, HALO.calls, calls[side]).microseconds();
      }
    }
    return Arrays.stream(microseconds).mapToDouble(Measure::median).toArray();
  }

  private static void print(Communicator comm, String name, double microseconds, double[] arrived) {
    long checksum = Measure.checksum(comm, arrived);
    if (comm.rank() == 0) {
      System.out.printf(Locale.ROOT, "%s\t%.3f\t%016x%n", name, microseconds, checksum);
    }
  }
}
