package dev.ballast.benchmarks;

import dev.ballast.loadbalance.Workload;
import dev.ballast.ordering.Colourer;
import dev.ballast.ordering.Distance;
import dev.ballast.ordering.NestedDissection;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntFunction;

/**
 * Colours or orders one graph, with a few seeds, and writes each result to a file. It prints
 * "first" and "warm", each with the seconds of a call.
 */
public final class OrderingBenchmark {
  private static final int CALLS = 3;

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
    print(comm, "first", Measure.cost(comm, 1, 1, () -> call.apply(0)).microseconds());
    Measure.warmUpFully(comm, Double.parseDouble(args[3]), () -> call.apply(0));
    double[] microseconds = new double[CALLS];
    for (int turn = 0; turn < CALLS; turn++) {
      int seed = turn;
      int[][] result = new int[1][];
      microseconds[turn] =
          Measure.cost(comm, 1, 1, () -> result[0] = call.apply(seed)).microseconds();
      Columns.write(comm, Path.of(args[2], "seed." + seed), result[0]);
    }
    print(comm, "warm", Measure.median(microseconds));
  }

  private static void print(Communicator comm, String name, double microseconds) {
    if (comm.rank() == 0) {
      System.out.printf(Locale.ROOT, "%s\t%.5f%n", name, microseconds / 1e6);
    }
  }
}
