package dev.ballast.benchmarks;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;
import java.util.stream.IntStream;

/**
 * Counts what it takes to build a plan in which each rank has six neighbours. It prints one line:
 * ranks, messages sent, bytes sent, bytes allocated; each count is the greatest on any rank.
 */
public final class ScalingBenchmark {
  private static final int ITEMS = 60;

  private ScalingBenchmark() {}

  /** The one argument is the number of ranks. */
  public static void main(String[] args) {
    int ranks = Integer.parseInt(args[0]);
    // The first job loads the classes. The second starts afresh, so its first plan still pays for
    // whatever a communicator sets up on demand.
    Usage.greatest(ranks, ScalingBenchmark::buildPlan);
    Usage.greatest(ranks, ScalingBenchmark::buildPlan).print(args[0]);
  }

  private static Usage buildPlan(Communicator comm) {
    int[] destinations = destinations(comm.rank(), comm.size());
    Usage start = Usage.soFar(comm);
    try (CommPlan plan = CommPlan.create(comm, destinations)) {
      Usage used = Usage.soFar(comm).since(start);
      if (plan.receiveCount() != ITEMS) {
        throw new IllegalStateException(plan.receiveCount() + " items arrive, not " + ITEMS);
      }
      return used;
    }
  }

  /** Deals the items to the neighbours in a roughly cubic grid that wraps round. */
  private static int[] destinations(int rank, int ranks) {
    int side = (int) Math.round(Math.cbrt(ranks));
    int[] steps = {1, -1, side, -side, side * side, -side * side};
    return IntStream.range(0, ITEMS)
        .map(item -> Math.floorMod(rank + steps[item % steps.length], ranks))
        .toArray();
  }
}
