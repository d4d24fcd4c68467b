package dev.ballast.examples;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Field;
import dev.ballast.loadbalance.Fields;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Partition;
import dev.ballast.loadbalance.Quality;
import dev.ballast.loadbalance.Workload;
import dev.ballast.plan.GhostExchange;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.LongToDoubleFunction;
import java.util.stream.LongStream;

/**
 * Multiplies a sparse, unsymmetric matrix by a vector. A rank holds some rows, and the same entries
 * of both vectors. With a net for each column, the connectivity is the number of words that a
 * product sends, and the program checks that by counting them.
 */
public final class MatrixVector {
  private static final int SIDE = 100;
  private static final int ROWS = SIDE * SIDE;

  private MatrixVector() {}

  /** Takes no arguments. */
  public static void main(String[] launcherArgs) {
    Ranks.launch(launcherArgs, MatrixVector::run);
  }

  private static void run(Communicator comm, String[] args) {
    Share share = Share.of(ROWS, comm);
    long[] dealt = LongStream.range(share.first(), share.first() + share.count()).toArray();
    int[] offsets = new int[dealt.length + 1];
    double[] nonzeros = new double[dealt.length];
    for (int row = 0; row < dealt.length; row++) {
      nonzeros[row] = columns(dealt[row]).length;
      offsets[row + 1] = offsets[row] + (int) nonzeros[row];
    }
    Workload work = Workload.builder(dealt).weights(nonzeros).nets(offsets, columns(dealt)).build();

    Balancer balancer = Balancer.builder(comm).method(Method.HYPERGRAPH).build();
    Partition partition = balancer.partition(work);
    Quality predicted = balancer.evaluate(work, partition.parts());

    Fields fields = new Fields();
    Field<long[]> ids = fields.add(dealt, 1);
    multiply(comm, partition.migrate(fields).get(ids), predicted);
  }

  private static void multiply(Communicator comm, long[] rows, Quality predicted) {
    // The vector has this rank's entries, and then those that it needs from others.
    Long2IntMap places = new Long2IntOpenHashMap();
    LongArrayList entries = new LongArrayList();
    LongStream.concat(Arrays.stream(rows), Arrays.stream(columns(rows)))
        .filter(column -> !places.containsKey(column))
        .forEach(
            column -> {
              places.put(column, entries.size());
              entries.add(column);
            });
    long[] ghosts = entries.subList(rows.length, entries.size()).toLongArray();

    double[] x = new double[entries.size()];
    Arrays.setAll(x, place -> place < rows.length ? vector(rows[place]) : Double.NaN);
    try (GhostExchange exchange = GhostExchange.create(comm, rows, ghosts)) {
      exchange.update(x, 1);
      compare(comm, Arrays.stream(exchange.sendCounts()).sum(), exchange.ghostCount(), predicted);
    }

    Checksum checksum = new Checksum();
    for (long row : rows) {
      checksum.verifyAndAdd(
          row, product(row, column -> x[places.get(column)]), product(row, MatrixVector::vector));
    }
    checksum.print(comm);
  }

  /**
   * Collective: there is a part for each rank, so each must send and receive what its part was said
   * to.
   */
  private static void compare(Communicator comm, long sent, long received, Quality predicted) {
    Checksum.verify(comm.rank(), (double) sent, predicted.partSent()[comm.rank()]);
    Checksum.verify(comm.rank(), (double) received, predicted.partReceived()[comm.rank()]);
    long total = comm.allReduce(sent, Reduction.SUM);
    if (comm.rank() == 0) {
      System.out.printf(
          Locale.ROOT, "%d words sent, %.0f predicted%n", total, predicted.connectivity());
    }
  }

  private static double product(long row, LongToDoubleFunction vector) {
    return Arrays.stream(columns(row))
        .mapToDouble(column -> (double) (1 + (row + 2 * column) % 5) * vector.applyAsDouble(column))
        .sum();
  }

  private static double vector(long entry) {
    return (double) (1 + entry % 11);
  }

  /** An upwind stencil on a periodic grid, which reaches farther in the grid's first half. */
  private static long[] columns(long row) {
    long x = row % SIDE;
    return LongStream.concat(
            LongStream.rangeClosed(0, row < ROWS / 2 ? 3 : 1)
                .map(back -> row - x + (x + SIDE - back) % SIDE),
            LongStream.of((row + SIDE) % ROWS))
        .toArray();
  }

  private static long[] columns(long[] rows) {
    return Arrays.stream(rows).flatMap(row -> Arrays.stream(columns(row))).toArray();
  }
}
