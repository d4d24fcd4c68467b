package dev.ballast.benchmarks;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Partition;
import dev.ballast.loadbalance.Workload;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Counts what one partitioning takes on thread ranks, with the same objects a rank and a part for
 * each rank. The objects are a 3-D grid. For each rank count it prints the busiest rank's rounds,
 * messages, bytes sent and received, and bytes allocated; then the mean rank's bytes sent and
 * received, and its peak of live bytes.
 */
public final class WeakScalingBenchmark {
  /** Each rank starts with a cube of this side. */
  private static final int SIDE = 16;

  private static final double SECONDS_BETWEEN_SAMPLES = 0.004;

  private WeakScalingBenchmark() {}

  /** Arguments: {@code METHOD blocks|scattered RANKS...}, each count a power of two. */
  public static void main(String[] args) {
    Method method = Method.valueOf(args[0]);
    boolean scattered = args[1].equals("scattered");
    measure(method, scattered, 2); // Loads the classes.
    for (String ranks : List.of(args).subList(2, args.length)) {
      System.out.println(ranks + "\t" + measure(method, scattered, Integer.parseInt(ranks)));
    }
  }

  private static String measure(Method method, boolean scattered, int ranks) {
    Usage[] usage = new Usage[ranks];
    long[] peak = new long[1];
    Ranks.run(
        ranks,
        comm -> {
          Workload work = grid(comm, scattered);
          Balancer balancer = Balancer.builder(comm).method(method).build();
          long live =
              LiveHeap.peakDuring(
                  comm,
                  SECONDS_BETWEEN_SAMPLES * (method == Method.GRAPH ? 10 : 0.1) * ranks,
                  () -> {
                    Usage start = Usage.soFar(comm);
                    Partition partition = balancer.partition(work);
                    usage[comm.rank()] = Usage.soFar(comm).since(start);
                    partition
                        .toleranceMiss()
                        .ifPresent(
                            miss -> {
                              throw new IllegalStateException(miss);
                            });
                  });
          if (comm.rank() == 0) {
            peak[0] = live;
          }
        });
    Usage most = Arrays.stream(usage).reduce(Usage::max).orElseThrow();
    long mean = Arrays.stream(usage).mapToLong(Usage::traffic).sum() / ranks;
    return LongStream.of(
            most.rounds(), most.messages(), most.traffic(), most.allocated(), mean, peak[0] / ranks)
        .mapToObj(Long::toString)
        .collect(Collectors.joining("\t"));
  }

  /** Returns a rank's cube of the grid, or as many objects from all over it. */
  private static Workload grid(Communicator comm, boolean scattered) {
    int bits = Integer.numberOfTrailingZeros(comm.size());
    int[] cubes = {1 << ((bits + 2) / 3), 1 << ((bits + 1) / 3), 1 << (bits / 3)};
    long[] extent = Arrays.stream(cubes).mapToLong(count -> (long) SIDE * count).toArray();
    long[] strides = {1, extent[0], extent[0] * extent[1]};
    long[] ids = new long[SIDE * SIDE * SIDE];
    double[] coordinates = new double[3 * ids.length];
    int[] offsets = new int[ids.length + 1];
    LongArrayList neighbours = new LongArrayList();
    for (int object = 0; object < ids.length; object++) {
      int cube =
          scattered
              ? Math.floorMod(comm.rank() + HashCommon.murmurHash3(object), comm.size())
              : comm.rank();
      long[] at = new long[3];
      for (int axis = 0, within = object; axis < 3; cube /= cubes[axis++], within /= SIDE) {
        at[axis] = (long) SIDE * (cube % cubes[axis]) + within % SIDE;
        ids[object] += at[axis] * strides[axis];
      }
      SplittableRandom jitter = new SplittableRandom(ids[object]);
      for (int axis = 0; axis < 3; axis++) {
        coordinates[3 * object + axis] = (double) at[axis] + jitter.nextDouble();
        if (at[axis] > 0) {
          neighbours.add(ids[object] - strides[axis]);
        }
        if (at[axis] + 1 < extent[axis]) {
          neighbours.add(ids[object] + strides[axis]);
        }
      }
      offsets[object + 1] = neighbours.size();
    }
    return Workload.builder(ids)
        .coordinates(3, coordinates)
        .neighbours(offsets, neighbours.toLongArray())
        .build();
  }
}
