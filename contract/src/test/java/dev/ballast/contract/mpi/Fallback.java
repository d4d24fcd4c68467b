package dev.ballast.contract.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.contract.mpi.Memory.Ints;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.PlanOptions;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A plan that passes its receive limit, on three ranks or more. */
final class Fallback {
  private static final int ITEMS_A_PEER = 20_000;

  private Fallback() {}

  static void check(Communicator comm) throws InterruptedException {
    PlanOptions limited = PlanOptions.defaults().withReceiveLimit(1);
    int[] destinations =
        IntStream.range(0, ITEMS_A_PEER * comm.size()).map(i -> i / ITEMS_A_PEER).toArray();
    try (CommPlan plan = CommPlan.create(comm, destinations, limited)) {
      for (Memory from : Memory.values()) {
        for (Memory to : Memory.values()) {
          exchange(comm, plan, from, to, false);
        }
      }
      for (int posters = 1; posters <= comm.size(); posters++) {
        exchange(comm, plan, Memory.ARRAY, Memory.DIRECT, comm.rank() < posters);
      }
      repeatUntilSeenInAlltoallv(comm, plan);
    }
  }

  private static void exchange(
      Communicator comm, CommPlan plan, Memory from, Memory to, boolean posted) {
    int count = plan.receiveCount();
    Ints sent = from.of(count, i -> comm.rank() * count + i);
    Ints received = to.of(count, i -> -1);
    if (posted) {
      plan.postForward(sent.region(), 1, received.region()).await();
    } else {
      plan.doForward(sent.region(), 1, received.region());
    }
    IntUnaryOperator expected =
        i -> i / ITEMS_A_PEER * count + comm.rank() * ITEMS_A_PEER + i % ITEMS_A_PEER;
    assertThat(received.whole().mismatch(to.of(count, expected).whole()))
        .as("from %s to %s", from, to)
        .isEqualTo(-1);
  }

  /** Samples this thread's stack. If the call is never made, the fork's time limit tells. */
  private static void repeatUntilSeenInAlltoallv(Communicator comm, CommPlan plan)
      throws InterruptedException {
    Thread rank = Thread.currentThread();
    Thread watcher =
        new Thread(
            () -> {
              while (Arrays.stream(rank.getStackTrace()).noneMatch(Fallback::isAlltoallv)) {
                LockSupport.parkNanos(200_000);
              }
            });
    watcher.start();
    int[] sent = new int[plan.receiveCount()];
    int[] received = new int[sent.length];
    while (comm.allReduce(watcher.isAlive() ? 1 : 0, Reduction.MAX) == 1) {
      plan.doForward(sent, 1, received);
    }
    watcher.join();
  }

  private static boolean isAlltoallv(StackTraceElement frame) {
    return frame.getClassName().endsWith(".mpi.Mpi") && frame.getMethodName().equals("alltoallv");
  }
}
