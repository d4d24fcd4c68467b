package dev.ballast.ordering;

import dev.ballast.loadbalance.Workload;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A whole graph, as a simple model, and the means to deal it out to ranks. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Sample(long[] ids, List<List<Integer>> rows) {
  static Sample edgeless(int size, Random random) {
    long[] ids =
        random.nextBoolean()
            ? random.longs().distinct().limit(size).toArray()
            : LongStream.range(0, size).toArray();
    return new Sample(ids, Stream.<List<Integer>>generate(ArrayList::new).limit(size).toList());
  }

  static Sample grid(int width, int height, Random random) {
    Sample grid = edgeless(width * height, random);
    for (int vertex = 0; vertex < grid.size(); vertex++) {
      if (vertex % width > 0) {
        grid.join(vertex, vertex - 1);
      }
      if (vertex >= width) {
        grid.join(vertex, vertex - width);
      }
    }
    return grid;
  }

  /**
   * Has components, isolated vertices, a hub, a clique, self-loops or parallel edges, as luck has
   * it.
   */
  static Sample awkward(int most, Random random) {
    Sample graph = edgeless(random.nextInt(most), random);
    int size = graph.size();
    int reach = 1 + random.nextInt(random.nextBoolean() ? 8 : most);
    for (int edge = size == 0 ? 0 : random.nextInt(4 * size); edge > 0; edge--) {
      int vertex = random.nextInt(size);
      graph.join(vertex, (vertex + random.nextInt(reach + 1)) % size);
    }
    for (int leaf = random.nextInt(3) == 0 ? random.nextInt(size + 1) - 1 : 0; leaf > 0; leaf--) {
      graph.join(0, leaf);
    }
    int clique = random.nextInt(4) == 0 ? random.nextInt(Math.min(size, 140) + 1) : 0;
    for (int one = size - clique; one < size; one++) {
      for (int other = one + 1; other < size; other++) {
        graph.join(one, other);
      }
    }
    return graph;
  }

  /**
   * Returns the graph with so many unknowns on each vertex, which are coupled as the vertices are.
   */
  Sample withUnknowns(int each, Random random) {
    Sample all = edgeless(each * size(), random);
    for (int one = 0; one < all.size(); one++) {
      for (int vertex : near(one / each)) {
        for (int other = Math.max(one + 1, each * vertex); other < each * (vertex + 1); other++) {
          all.join(one, other);
        }
      }
    }
    return all;
  }

  void join(int one, int other) {
    rows.get(one).add(other);
    rows.get(other).add(one);
  }

  int size() {
    return ids.length;
  }

  /** Returns a vertex and its neighbours. */
  Set<Integer> near(int vertex) {
    Set<Integer> near = new HashSet<>(rows.get(vertex));
    near.add(vertex);
    return near;
  }

  /** Each vertex's nets are the vertices that it lists. */
  Workload workload(int[] hand) {
    int[] offsets = new int[hand.length + 1];
    for (int at = 0; at < hand.length; at++) {
      offsets[at + 1] = offsets[at] + rows.get(hand[at]).size();
    }
    long[] listed =
        Arrays.stream(hand)
            .boxed()
            .flatMap(vertex -> rows.get(vertex).stream())
            .mapToLong(end -> ids[end])
            .toArray();
    return Workload.builder(Arrays.stream(hand).mapToLong(vertex -> ids[vertex]).toArray())
        .neighbours(offsets, listed)
        .nets(offsets, listed)
        .build();
  }

  /**
   * Deals the vertices out at random, runs a call on each rank, and joins the values that they
   * return.
   */
  long[] onRanks(int ranks, Random random, Call call) {
    int[] shuffled = IntArrays.shuffle(IntStream.range(0, size()).toArray(), random);
    int[] bounds =
        IntStream.concat(IntStream.of(0, size()), random.ints(ranks - 1, 0, size() + 1))
            .sorted()
            .toArray();
    long[] all = new long[size()];
    Ranks.run(
        ranks,
        comm -> {
          int[] hand = Arrays.copyOfRange(shuffled, bounds[comm.rank()], bounds[comm.rank() + 1]);
          long[] own = call.on(comm, workload(hand), hand);
          for (int at = 0; at < hand.length; at++) {
            all[hand[at]] = own[at];
          }
        });
    return all;
  }

  interface Call {
    long[] on(Communicator comm, Workload work, int[] hand);
  }
}
