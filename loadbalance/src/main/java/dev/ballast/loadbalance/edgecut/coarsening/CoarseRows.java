package dev.ballast.loadbalance.edgecut.coarsening;

import dev.ballast.loadbalance.edgecut.model.RowBuilder;
import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.EdgeWeights;
import dev.ballast.loadbalance.graph.Halo;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The edges between clusters: each cluster's row is the sum of its members', wherever they are. It
 * takes time in the fine edges.
 */
record CoarseRows(Halo halo, RowBuilder rows) {
  /**
   * The immigrants' rows, each edge as the address of the cluster that it leads to and a weight.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Imported(int[] offsets, long[] addresses, EdgeWeights weights) {}

  /** Collective. */
  static CoarseRows of(WeightedGraph fine, Clusters clusters) {
    Group group = fine.group();
    // The coarse end of each fine vertex and ghost; if negative, its place among the foreign
    // clusters.
    int[] coarseEnds = Arrays.copyOf(clusters.clusterOf, fine.span());
    LongArrayList foreign = clusters.addresses(fine.halo(), coarseEnds);
    Imported imported = exchange(fine, clusters, coarseEnds, foreign);
    long[] reached = reached(fine, clusters, coarseEnds, foreign, imported);
    int[] numbers = new int[reached.length];
    Halo halo = Halo.reaching(clusters.ownership, reached, numbers);
    for (int vertex = 0; !foreign.isEmpty() && vertex < coarseEnds.length; vertex++) {
      if (coarseEnds[vertex] < 0) {
        coarseEnds[vertex] = numbers[~coarseEnds[vertex]];
      }
    }
    int[] importedEnds = Arrays.copyOfRange(numbers, foreign.size(), numbers.length);
    return new CoarseRows(
        halo,
        group.agree(() -> merge(fine, clusters, halo.span(), coarseEnds, imported, importedEnds)));
  }

  private static Imported exchange(
      WeightedGraph fine, Clusters clusters, int[] coarseEnds, LongArrayList foreign) {
    int[] degrees = Arrays.stream(clusters.emigrants).map(fine.topology()::degree).toArray();
    try (CommPlan plan = clusters.toLeaders.resize(degrees)) {
      int[] starts = new int[plan.receiveCount() + 1];
      for (int item = 0; item < plan.receiveCount(); item++) {
        starts[item + 1] = Math.addExact(starts[item], plan.receivedItemSize(item));
      }
      boolean uniform = fine.edgeWeights().isUniform();
      long[] ends = new long[(int) plan.sendSize()];
      long[] weights = new long[uniform ? 0 : ends.length];
      int at = 0;
      for (int vertex : clusters.emigrants) {
        if (!uniform) {
          System.arraycopy(
              fine.edgeWeights().each(),
              fine.offsets()[vertex],
              weights,
              at,
              fine.topology().degree(vertex));
        }
        for (int edge = fine.offsets()[vertex]; edge < fine.offsets()[vertex + 1]; edge++) {
          int end = coarseEnds[fine.ends()[edge]];
          ends[at++] = end < 0 ? foreign.getLong(~end) : clusters.ownership.address(end);
        }
      }
      int entries = starts[plan.receiveCount()];
      Imported imported =
          new Imported(
              starts,
              new long[entries],
              uniform ? fine.edgeWeights() : EdgeWeights.of(new long[entries]));
      plan.doForward(ends, 1, imported.addresses);
      if (!uniform) {
        plan.doForward(weights, 1, imported.weights.each());
      }
      return imported;
    }
  }

  /**
   * Returns each foreign cluster, then the end of each imported edge. Those that only emigrants
   * lead to are negative, since they need no ghost.
   */
  private static long[] reached(
      WeightedGraph fine,
      Clusters clusters,
      int[] coarseEnds,
      LongArrayList foreign,
      Imported imported) {
    long[] reached = new long[Math.addExact(foreign.size(), imported.addresses.length)];
    Arrays.fill(reached, -1);
    System.arraycopy(imported.addresses, 0, reached, foreign.size(), imported.addresses.length);
    int[] ends = fine.ends();
    for (int vertex : fine.halo().shared()) {
      if (clusters.clusterOf[vertex] == Clusters.ELSEWHERE) {
        continue;
      }
      for (int edge = fine.offsets()[vertex]; edge < fine.offsets()[vertex + 1]; edge++) {
        int end = coarseEnds[ends[edge]];
        if (end < 0) {
          reached[~end] = foreign.getLong(~end);
        }
      }
    }
    for (int vertex : clusters.emigrants) {
      for (int edge = fine.offsets()[vertex]; edge < fine.offsets()[vertex + 1]; edge++) {
        if (ends[edge] < fine.size() && clusters.clusterOf[ends[edge]] != Clusters.ELSEWHERE) {
          reached[~coarseEnds[vertex]] = foreign.getLong(~coarseEnds[vertex]);
        }
      }
    }
    return reached;
  }

  private static RowBuilder merge(
      WeightedGraph fine,
      Clusters clusters,
      int span,
      int[] coarseEnds,
      Imported imported,
      int[] importedEnds) {
    int size = fine.size();
    int[] offsets = fine.offsets();
    RowBuilder rows =
        new RowBuilder(clusters.count(), span, Math.addExact(offsets[size], importedEnds.length));
    int[] identity = IntStream.range(0, importedEnds.length).toArray();
    for (int cluster = 0; cluster < clusters.count(); cluster++) {
      for (int at = clusters.firstMembers[cluster]; at < clusters.firstMembers[cluster + 1]; at++) {
        int member = clusters.members[at];
        if (member < size) {
          rows.addAll(
              offsets[member], offsets[member + 1], fine.ends(), coarseEnds, fine.edgeWeights());
        } else {
          rows.addAll(
              imported.offsets[member - size],
              imported.offsets[member - size + 1],
              identity,
              importedEnds,
              imported.weights);
        }
      }
      rows.endRow();
    }
    return rows;
  }
}
