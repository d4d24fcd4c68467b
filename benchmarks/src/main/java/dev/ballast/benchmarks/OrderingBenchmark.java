package dev.ballast.benchmarks;

import dev.ballast.loadbalance.Workload;
import dev.ballast.ordering.Colourer;
import dev.ballast.ordering.Distance;
import dev.ballast.ordering.NestedDissection;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntFunction;

/**
 * Colours or orders one graph, with a few seeds, and writes each result to a file. It prints "warm"
 * and the median seconds of a call.
 */
public final class OrderingBenchmark {
  private static final int SEEDS = 3;
  private static final double LEAST_MICROSECONDS = 2e6;

  private OrderingBenchmark() {}

  /** Prints on rank 0. Arguments: {@code GRAPH ONE|TWO|order FOLDER WARM_UP_SECONDS}. */
  public static void main(String[] args) {
    Ranks.launch(args, OrderingBenchmark::run);
  }

  private static void run(Communicator comm, String[] args) throws IOException {
    Workload work = GraphJob.read(comm, Path.of(args[0])).workload().build();
    IntFunction<int[]> call =
        args[1].equals("order")
            ? seed ->
                Arrays.stream(
                        NestedDissection.builder(comm).seed(seed).build().order(work).positions())
                    .mapToInt(Math::toIntExact)
                    .toArray()
            : seed ->
                Colourer.builder(comm)
                    .distance(Distance.valueOf(args[1]))
                    .seed(seed)
                    .build()
                    .colour(work)
                    .colours();

    int[][] results = new int[SEEDS][];
    Measure.warmUpFully(comm, Double.parseDouble(args[3]), () -> results[0] = call.apply(0));
    // A call of milliseconds is timed many times, and nothing is written in between.

    DoubleArrayList microseconds = new DoubleArrayList();
    while (microseconds.size() < SEEDS || microseconds.doubleStream().sum() < LEAST_MICROSECONDS) {
      int seed = microseconds.size() % SEEDS;
      microseconds.add(
          Measure.cost(comm, 1, 1, () -> results[seed] = call.apply(seed)).microseconds());
    }
    print(comm, "warm", Measure.median(microseconds.toDoubleArray()));
    for (int seed = 0; seed < SEEDS; seed++) {
      Columns.write(comm, Path.of(args[2], "seed." + seed), results[seed]);
    }
  }

  private static void print(Communicator comm, String name, double microseconds) {
    if (comm.rank() == 0) {
      System.out.printf(Locale.ROOT, "%s\t%.5f%n", name, microseconds / 1e6);
    }
  }
}
