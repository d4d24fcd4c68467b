package dev.ballast.loadbalance;

import dev.ballast.transport.Ranks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** All the objects of a test in one place, and ways to deal them out among ranks. */
final class Problem {
  final long[] ids;
  final double[][] positions;
  final int dimensions;
  double[] weights;
  long[][] neighbours;

  Problem(long[] ids, int dimensions, double[][] positions) {
    this.ids = ids;
    this.dimensions = dimensions;
    this.positions = positions;
  }

  /** A grid numbered row by row, whose neighbours share a side. */
  static Problem grid(int columns, int rows) {
    int size = columns * rows;
    Problem grid = new Problem(LongStream.range(0, size).toArray(), 2, new double[size][]);
    grid.neighbours = new long[size][];
    for (int i = 0; i < size; i++) {
      int x = i % columns;
      int y = i / columns;
      grid.positions[i] = new double[] {x, y};
      grid.neighbours[i] =
          LongStream.of(x > 0 ? i - 1 : -1, x < columns - 1 ? i + 1 : -1, i - columns, i + columns)
              .filter(other -> other >= 0 && other < size)
              .toArray();
    }
    return grid;
  }

  /** Distinct ids: dense, with small gaps, from all over, or at both ends of the range. */
  static long[] randomIds(Random random, int size) {
    return switch (random.nextInt(4)) {
      case 0 -> LongStream.range(0, size).toArray();
      case 1 -> LongStream.range(0, size).map(i -> 3 * i - 40).toArray();
      case 2 -> random.longs().distinct().limit(size).toArray();
      default -> LongStream.range(0, size).map(i -> Long.MAX_VALUE - size / 2 + i).toArray();
    };
  }

  int size() {
    return ids.length;
  }

  /** Returns each rank's objects: consecutive blocks, or shuffled, unevenly, some ranks idle. */
  int[][] deal(int ranks, Random random) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, size()).boxed().toList());
    if (random.nextInt(3) > 0) {
      Collections.shuffle(order, random);
    }
    int[] starts = new int[ranks + 1];
    for (int rank = 1; rank <= ranks; rank++) {
      starts[rank] = rank == ranks || random.nextInt(5) == 0 ? size() : random.nextInt(size() + 1);
    }
    Arrays.sort(starts);
    int[][] hands = new int[ranks][];
    Arrays.setAll(
        hands, r -> order.subList(starts[r], starts[r + 1]).stream().mapToInt(i -> i).toArray());
    return hands;
  }

  Workload workload(int[] hand) {
    Workload.Builder builder =
        Workload.builder(Arrays.stream(hand).mapToLong(i -> ids[i]).toArray())
            .coordinates(
                dimensions,
                Arrays.stream(hand)
                    .boxed()
                    .flatMapToDouble(i -> Arrays.stream(positions[i]))
                    .toArray());
    if (weights != null) {
      builder.weights(Arrays.stream(hand).mapToDouble(i -> weights[i]).toArray());
    }
    if (neighbours != null) {
      int[] offsets = new int[hand.length + 1];
      for (int i = 0; i < hand.length; i++) {
        offsets[i + 1] = offsets[i] + neighbours[hand[i]].length;
      }
      builder.neighbours(
          offsets,
          Arrays.stream(hand).boxed().flatMapToLong(i -> Arrays.stream(neighbours[i])).toArray());
    }
    return builder.build();
  }

  /** Partitions from a random start, and returns every object's part. */
  int[] partition(Method method, int partCount, int ranks, Random random) {
    int[][] hands = deal(ranks, random);
    int[] all = new int[size()];
    Ranks.run(
        ranks,
        comm -> {
          int[] hand = hands[comm.rank()];
          Balancer balancer = Balancer.builder(comm).method(method).parts(partCount).build();
          int[] parts = balancer.partition(workload(hand)).parts();
          for (int i = 0; i < hand.length; i++) {
            all[hand[i]] = parts[i];
          }
        });
    return all;
  }

  /** Evaluates from a random start, and returns every rank's result. */
  Quality[] evaluate(int[] parts, int partCount, int ranks, Random random) {
    int[][] hands = deal(ranks, random);
    Quality[] results = new Quality[ranks];
    Ranks.run(
        ranks,
        comm -> {
          int[] hand = hands[comm.rank()];
          results[comm.rank()] =
              Balancer.builder(comm)
                  .parts(partCount)
                  .build()
                  .evaluate(workload(hand), Arrays.stream(hand).map(i -> parts[i]).toArray());
        });
    return results;
  }

  double[] loads(int[] parts, int partCount) {
    double[] loads = new double[partCount];
    for (int i = 0; i < parts.length; i++) {
      loads[parts[i]] += weights == null ? 1 : weights[i];
    }
    return loads;
  }

  static int[] sizes(int[] parts, int partCount) {
    int[] sizes = new int[partCount];
    for (int part : parts) {
      sizes[part]++;
    }
    return sizes;
  }
}
