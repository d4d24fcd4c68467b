package dev.ballast.loadbalance.edgecut.coarsening;

import dev.ballast.loadbalance.edgecut.model.RowBuilder;
import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.Halo;
import dev.ballast.loadbalance.graph.SparseAllToAll;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The edges between clusters: each cluster's row is the sum of its members', wherever they are. */
record CoarseRows(Halo halo, RowBuilder rows) {

  /**
   * The immigrants' rows, each edge as the address of the cluster that it leads to and a weight.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Imported(int[] offsets, long[] addresses, long[] weights) {}

  /** Collective. */
  static CoarseRows of(WeightedGraph fine, Clusters clusters) {
    Group group = fine.group();
    long[] addresses = clusters.addresses(fine.halo());
    Imported imported = exchange(fine, clusters, addresses);
    long[] reached = group.agree(() -> reached(fine, clusters, addresses, imported));
    int[] coarseEnds = group.agree(() -> new int[reached.length]);
    Halo halo = Halo.reaching(clusters.ownership, reached, coarseEnds);
    return new CoarseRows(halo, group.agree(() -> merge(fine, clusters, imported, coarseEnds)));
  }

  private static Imported exchange(WeightedGraph fine, Clusters clusters, long[] addresses) {
    int[] offsets = fine.offsets();
    int[] degrees = new int[clusters.emigrants.length];
    Arrays.setAll(
        degrees, i -> offsets[clusters.emigrants[i] + 1] - offsets[clusters.emigrants[i]]);
    try (CommPlan plan = clusters.toLeaders.resize(degrees)) {
      int[] starts = SparseAllToAll.startsOfArrivals(plan);
      long[] ends = fine.group().agree(() -> new long[(int) plan.sendSize()]);
      long[] weights = fine.group().agree(() -> new long[ends.length]);
      export(fine, clusters.emigrants, addresses, ends, weights);
      int entries = starts[plan.receiveCount()];
      Imported imported =
          fine.group().agree(() -> new Imported(starts, new long[entries], new long[entries]));
      plan.doForward(ends, 1, imported.addresses);
      plan.doForward(weights, 1, imported.weights);
      return imported;
    }
  }

  private static void export(
      WeightedGraph fine, int[] emigrants, long[] addresses, long[] ends, long[] weights) {
    int at = 0;
    for (int vertex : emigrants) {
      for (int edge = fine.offsets()[vertex]; edge < fine.offsets()[vertex + 1]; edge++, at++) {
        ends[at] = addresses[fine.ends()[edge]];
        weights[at] = fine.edgeWeight(edge);
      }
    }
  }

  /**
   * Returns the cluster of each fine vertex and ghost, then of each imported edge. Those that only
   * emigrants lead to are negative, since they need no ghost.
   */
  private static long[] reached(
      WeightedGraph fine, Clusters clusters, long[] addresses, Imported imported) {
    boolean[] needed = new boolean[addresses.length];
    for (int vertex = 0; vertex < fine.size(); vertex++) {
      if (clusters.clusterOf[vertex] != Clusters.ELSEWHERE) {
        for (int edge = fine.offsets()[vertex]; edge < fine.offsets()[vertex + 1]; edge++) {
          needed[fine.ends()[edge]] = true;
        }
      }
    }
    long[] reached = new long[Math.addExact(addresses.length, imported.addresses.length)];
    for (int vertex = 0; vertex < addresses.length; vertex++) {
      reached[vertex] = needed[vertex] ? addresses[vertex] : -1;
    }
    System.arraycopy(imported.addresses, 0, reached, addresses.length, imported.addresses.length);
    return reached;
  }

  /**
   * Files every edge under its cluster in one pass through memory, and merges each row in another.
   */
  private static RowBuilder merge(
      WeightedGraph fine, Clusters clusters, Imported imported, int[] coarseEnds) {
    int[] offsets = fine.offsets();
    int[] ends = fine.ends();
    int[] next = starts(fine, clusters, imported);
    int count = clusters.count();
    int longest = IntStream.range(0, count).map(row -> next[row + 1] - next[row]).max().orElse(0);
    RowBuilder rows = new RowBuilder(count, longest, next[count]);
    // The builder's own arrays serve, since it never writes ahead of what has been read.
    int[] filedEnds = rows.ends();
    long[] filedWeights = rows.weights();
    for (int vertex = 0; vertex < fine.size(); vertex++) {
      int cluster = clusters.clusterOf[vertex];
      if (cluster != Clusters.ELSEWHERE) {
        int at = next[cluster];
        next[cluster] = at + offsets[vertex + 1] - offsets[vertex];
        for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++, at++) {
          filedEnds[at] = coarseEnds[ends[edge]];
          filedWeights[at] = fine.edgeWeight(edge);
        }
      }
    }
    for (int immigrant = 0; immigrant < clusters.clusterOfImmigrant.length; immigrant++) {
      int cluster = clusters.clusterOfImmigrant[immigrant];
      int at = next[cluster];
      for (int edge = imported.offsets[immigrant];
          edge < imported.offsets[immigrant + 1];
          edge++, at++) {
        filedEnds[at] = coarseEnds[fine.span() + edge];
        filedWeights[at] = imported.weights[edge];
      }
      next[cluster] = at;
    }
    for (int cluster = 0, at = 0; cluster < count; cluster++) {
      for (; at < next[cluster]; at++) {
        rows.add(filedEnds[at], filedWeights[at]);
      }
      rows.endRow();
    }
    return rows;
  }

  /** Returns where each cluster's edges begin, before any are merged. */
  private static int[] starts(WeightedGraph fine, Clusters clusters, Imported imported) {
    int[] starts = new int[clusters.count() + 1];
    for (int vertex = 0; vertex < fine.size(); vertex++) {
      if (clusters.clusterOf[vertex] != Clusters.ELSEWHERE) {
        starts[clusters.clusterOf[vertex] + 1] +=
            fine.offsets()[vertex + 1] - fine.offsets()[vertex];
      }
    }
    for (int immigrant = 0; immigrant < clusters.clusterOfImmigrant.length; immigrant++) {
      starts[clusters.clusterOfImmigrant[immigrant] + 1] +=
          imported.offsets[immigrant + 1] - imported.offsets[immigrant];
    }
    for (int cluster = 0; cluster < clusters.count(); cluster++) {
      starts[cluster + 1] = Math.addExact(starts[cluster + 1], starts[cluster]);
    }
    return starts;
  }
}
