package dev.ballast.benchmarks;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Workload;
import dev.ballast.transport.Communicator;

/**
 * Counts what it takes to partition a {@link Cloud} on thread ranks. It prints one line: messages
 * sent, bytes sent, bytes allocated; each count is the greatest on any rank.
 */
public final class ManyRanksBenchmark {
  private ManyRanksBenchmark() {}

  /** Arguments: {@code METHOD PARTS POINTS_A_RANK RANKS}. */
  public static void main(String[] args) {
    Usage.greatest(2, comm -> partition(comm, args)); // Loads the classes.
    Usage.greatest(Integer.parseInt(args[3]), comm -> partition(comm, args)).print("call");
  }

  private static Usage partition(Communicator comm, String[] args) {
    Workload work = Cloud.of(comm, Integer.parseInt(args[2]));
    Balancer balancer =
        Balancer.builder(comm)
            .method(Method.valueOf(args[0]))
            .parts(Integer.parseInt(args[1]))
            .build();
    Usage start = Usage.soFar(comm);
    balancer.partition(work);
    return Usage.soFar(comm).since(start);
  }
}
