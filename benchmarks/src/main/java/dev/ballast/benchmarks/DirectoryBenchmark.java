package dev.ballast.benchmarks;

import dev.ballast.plan.Directory;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** The twin of {@code peers/zoltan_dd_bench.c}, which prints the same lines. */
public final class DirectoryBenchmark {
  private static final int IDS = 1_000_000;
  private static final int PARTS = 64;

  private final Communicator comm;
  private final long[] owned = new long[IDS];
  private final long[] wanted = new long[IDS];
  private final int[] indices = IntStream.range(0, IDS).toArray();
  private final int[] parts = new int[IDS];
  private Directory directory;

  private DirectoryBenchmark(Communicator comm) {
    this.comm = comm;
    Arrays.setAll(owned, i -> idOf(comm.rank() * IDS + i));
    Arrays.setAll(wanted, i -> idOf(draw(i, 0) % (comm.size() * IDS)));
    directory = Directory.create(comm);
  }

  /** Runs on any transport, and prints on rank 0. Argument: {@code WARM_UP_SECONDS}. */
  public static void main(String[] args) {
    Ranks.launch(args, (comm, given) -> new DirectoryBenchmark(comm).run(given));
  }

  private void run(String[] args) {
    double warmUpSeconds = Double.parseDouble(args[0]);
    Arrays.setAll(parts, i -> draw(i, 1) % PARTS);
    measure("insert", warmUpSeconds, this::insert);
    Arrays.setAll(parts, i -> draw(i, 2) % PARTS);
    measure("update", warmUpSeconds, this::update);
    measure("find", warmUpSeconds, () -> directory.find(wanted));
  }

  private void insert() {
    directory = Directory.create(comm);
    update();
  }

  private void update() {
    directory.update(owned, indices, parts, null);
  }

  private void measure(String name, double warmUpSeconds, Runnable call) {
    Measure.warmUp(comm, 1, warmUpSeconds, call);
    double microseconds = Measure.cost(comm, 1, call).microseconds();
    Directory.Entries found = directory.find(wanted);
    double[] entries = new double[IDS];
    Arrays.setAll(
        entries,
        i ->
            ((double) found.owners()[i] * IDS + found.localIndices()[i]) * PARTS
                + found.parts()[i]);
    long checksum = Measure.checksum(comm, entries);
    if (comm.rank() == 0) {
      System.out.printf(Locale.ROOT, "%s\t%.3f\t%016x%n", name, microseconds, checksum);
    }
  }

  private int draw(int item, int stream) {
    return ExchangeWorkload.draw(comm.rank(), item, stream);
  }

  private static long idOf(int object) {
    return Integer.toUnsignedLong(object * 0x9e3779b1);
  }
}
