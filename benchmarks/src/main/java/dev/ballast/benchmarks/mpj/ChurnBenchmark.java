package dev.ballast.benchmarks.mpj;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.stream.IntStream;

/** Makes, runs and closes plans, and prints the plans so far, live heap bytes and direct bytes. */
public final class ChurnBenchmark {
  private static final int SHORT_ITEMS = 100;
  private static final int LONG_ITEMS = 100_000;
  private static final int PLANS_FOR_EACH_LONG_ONE = 100;

  private ChurnBenchmark() {}

  /** Arguments: the rising numbers of plans at which to print. */
  public static void main(String[] args) {
    Ranks.launch(args, ChurnBenchmark::run);
  }

  private static void run(Communicator comm, String[] marks) {
    int plans = 0;
    for (String mark : marks) {
      for (int end = Integer.parseInt(mark); plans < end; plans++) {
        exchange(comm, plans % PLANS_FOR_EACH_LONG_ONE == 0 ? LONG_ITEMS : SHORT_ITEMS);
      }
      comm.barrier();
      if (comm.rank() == 0) {
        System.out.println(plans + "\t" + liveHeapBytes() + "\t" + directBytes());
      }
      comm.barrier();
    }
  }

  private static void exchange(Communicator comm, int items) {
    int[] destinations = IntStream.range(0, items).map(item -> item % comm.size()).toArray();
    try (CommPlan plan = CommPlan.create(comm, destinations)) {
      plan.doForward(new double[items], 1, new double[plan.receiveCount()]);
    }
  }

  private static long liveHeapBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private static long directBytes() {
    return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
        .mapToLong(BufferPoolMXBean::getMemoryUsed)
        .sum();
  }
}
