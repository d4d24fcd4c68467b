package dev.ballast.benchmarks;

import dev.ballast.plan.CommPlan;
import dev.ballast.plan.PlanOptions;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Makes, runs and closes many plans, and prints the bytes in use before and after them. */
public final class MemoryBenchmark {
  private static final int WARM_UP_PLANS = 20_000;

  // Coprime, so that long plans pass their receive limit too.
  private static final int LONG_EVERY = 100;
  private static final int LIMITED_EVERY = 7;

  private MemoryBenchmark() {}

  /** Runs on any transport, on Linux, and prints on rank 0. Argument: {@code PLANS}. */
  public static void main(String[] args) {
    Ranks.launch(args, MemoryBenchmark::run);
  }

  private static void run(Communicator comm, String[] args) throws IOException {
    cycle(comm, WARM_UP_PLANS);
    long heap = heapBytes(comm);
    long resident = residentBytes();
    cycle(comm, Integer.parseInt(args[0]));
    print(comm, "heap", heap, heapBytes(comm));
    print(comm, "resident", resident, residentBytes());
  }

  private static void cycle(Communicator comm, int plans) {
    for (int i = 0; i < plans; i++) {
      int items = i % LONG_EVERY == 0 ? 100_000 + i % 1000 : 16 + i % 50;
      int[] destinations = IntStream.range(0, items).map(item -> item % comm.size()).toArray();
      PlanOptions options = PlanOptions.defaults();
      options = i % LIMITED_EVERY == 0 ? options.withReceiveLimit(1) : options;
      try (CommPlan plan = CommPlan.create(comm, destinations, options)) {
        plan.doForward(new double[items], 1, new double[plan.receiveCount()]);
      }
    }
  }

  /** Collective, so that ranks which share a heap allocate nothing meanwhile. */
  static long heapBytes(Communicator comm) {
    comm.barrier();
    System.gc();
    long bytes = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    comm.barrier();
    return bytes;
  }

  private static long residentBytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("VmRSS:"))
        .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }

  /** Prints the figures of the rank that grew most. */
  private static void print(Communicator comm, String memory, long before, long after) {
    long[] all = comm.allGather(new long[] {before, after});
    int worst =
        IntStream.range(0, comm.size())
            .boxed()
            .max(Comparator.comparingLong(rank -> all[2 * rank + 1] - all[2 * rank]))
            .orElseThrow();
    if (comm.rank() == 0) {
      System.out.println(memory + "\t" + all[2 * worst] + "\t" + all[2 * worst + 1]);
    }
  }
}
