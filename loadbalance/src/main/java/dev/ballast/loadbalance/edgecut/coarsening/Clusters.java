package dev.ballast.loadbalance.edgecut.coarsening;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.Halo;
import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.loadbalance.graph.StarForest;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;

/**
 * Numbers the clusters that a rank's vertices lead, and links them to their members. A member whose
 * leader is on another rank is an <em>emigrant</em> here, and an <em>immigrant</em> there.
 */
final class Clusters implements AutoCloseable {
  static final int ELSEWHERE = -1;

  final Ownership ownership;

  /** Each vertex's cluster, or {@link #ELSEWHERE}. */
  final int[] clusterOf;

  final int[] emigrants;

  /** Has an item for each emigrant. */
  final CommPlan toLeaders;

  final int[] clusterOfImmigrant;
  final long[] weights;
  private final WeightedGraph graph;
  private final int[] leaderOf;

  /** Collective. */
  Clusters(WeightedGraph graph, long[] leaders) {
    this.graph = graph;
    Ownership fine = graph.halo().ownership();
    Group group = fine.group();
    clusterOf = group.agree(() -> new int[leaders.length]);
    leaderOf = numberLeaders(fine, leaders, clusterOf);
    emigrants = joinLeaders(fine, leaders, clusterOf);
    ownership = new Ownership(group, leaderOf.length);
    StarForest visits = fine.visit(ofEmigrants(vertex -> leaders[vertex]));
    toLeaders = visits.plan();
    clusterOfImmigrant = new int[visits.visited().length];
    Arrays.setAll(clusterOfImmigrant, immigrant -> clusterOf[visits.visited()[immigrant]]);
    weights = combine(vertex -> graph.weight(vertex), Long::sum);
  }

  /** Gives each leader its cluster's number, and returns the leaders. */
  private static int[] numberLeaders(Ownership fine, long[] leaders, int[] clusterOf) {
    IntArrayList leading = new IntArrayList();
    for (int vertex = 0; vertex < leaders.length; vertex++) {
      if (leaders[vertex] == fine.address(vertex)) {
        clusterOf[vertex] = leading.size();
        leading.add(vertex);
      }
    }
    return leading.toIntArray();
  }

  /** Gives every vertex its leader's cluster, and returns the emigrants. */
  private static int[] joinLeaders(Ownership fine, long[] leaders, int[] clusterOf) {
    IntArrayList leaving = new IntArrayList();
    for (int vertex = 0; vertex < leaders.length; vertex++) {
      if (fine.owns(leaders[vertex])) {
        clusterOf[vertex] = clusterOf[fine.vertex(leaders[vertex])];
      } else {
        clusterOf[vertex] = ELSEWHERE;
        leaving.add(vertex);
      }
    }
    return leaving.toIntArray();
  }

  /** Collective: tells whether every cluster above this weight is a single vertex. */
  boolean noneMergesPast(long heaviest) {

    boolean past =
        IntStream.range(0, count())
            .anyMatch(
                cluster ->
                    weights[cluster] > heaviest && graph.weight(leaderOf[cluster]) <= heaviest);
    return ownership.group().allReduce(past ? 1 : 0, Reduction.MAX) == 0;
  }

  int count() {
    return leaderOf.length;
  }

  /** Returns the value of each cluster's leader. */
  int[] ofLeaders(int[] values) {
    int[] picked = new int[count()];
    Arrays.setAll(picked, cluster -> values[leaderOf[cluster]]);
    return picked;
  }

  /** Collective: combines the values of each cluster's members. Their order must not matter. */
  long[] combine(IntToLongFunction valueOf, LongBinaryOperator operator) {
    long[] combined = ownership.group().agree(() -> new long[count()]);
    Arrays.setAll(combined, cluster -> valueOf.applyAsLong(leaderOf[cluster]));
    for (int vertex = 0; vertex < clusterOf.length; vertex++) {
      int cluster = clusterOf[vertex];
      if (cluster != ELSEWHERE && leaderOf[cluster] != vertex) {
        combined[cluster] = operator.applyAsLong(combined[cluster], valueOf.applyAsLong(vertex));
      }
    }
    long[] arrived = new long[clusterOfImmigrant.length];
    toLeaders.doForward(ofEmigrants(valueOf), 1, arrived);
    for (int immigrant = 0; immigrant < arrived.length; immigrant++) {
      int cluster = clusterOfImmigrant[immigrant];
      combined[cluster] = operator.applyAsLong(combined[cluster], arrived[immigrant]);
    }
    return combined;
  }

  /** Collective: returns for each vertex the value of its cluster. */
  int[] spread(int[] ofClusters) {
    int[] values = ownership.group().agree(() -> new int[clusterOf.length]);
    Arrays.setAll(
        values, vertex -> clusterOf[vertex] == ELSEWHERE ? 0 : ofClusters[clusterOf[vertex]]);
    int[] answers = new int[clusterOfImmigrant.length];
    Arrays.setAll(answers, immigrant -> ofClusters[clusterOfImmigrant[immigrant]]);
    int[] returned = new int[emigrants.length];
    toLeaders.doReverse(answers, 1, returned);
    for (int emigrant = 0; emigrant < emigrants.length; emigrant++) {
      values[emigrants[emigrant]] = returned[emigrant];
    }
    return values;
  }

  /** Collective: returns the address of the cluster of each vertex and ghost. */
  long[] addresses(Halo fine) {
    int[] numbers = spread(IntStream.range(0, count()).toArray());
    long[] addresses = ownership.group().agree(() -> new long[fine.span()]);
    for (int vertex = 0; vertex < numbers.length; vertex++) {
      addresses[vertex] = ownership.address(numbers[vertex]);
    }
    int[] ranks = toLeaders.destinations();
    for (int emigrant = 0; emigrant < emigrants.length; emigrant++) {
      addresses[emigrants[emigrant]] =
          ownership.address(ranks[emigrant], numbers[emigrants[emigrant]]);
    }
    fine.update(addresses);
    return addresses;
  }

  private long[] ofEmigrants(IntToLongFunction valueOf) {
    long[] values = new long[emigrants.length];
    Arrays.setAll(values, emigrant -> valueOf.applyAsLong(emigrants[emigrant]));
    return values;
  }

  @Override
  public void close() {
    toLeaders.close();
  }
}
