package dev.ballast.loadbalance.multilevel.coarsening;

import dev.ballast.loadbalance.graph.Halo;
import dev.ballast.loadbalance.multilevel.model.Graph;
import dev.ballast.loadbalance.multilevel.model.RowBuilder;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;

/** The edges between clusters: each cluster's row is the sum of its members', wherever they are. */
record CoarseRows(Halo halo, RowBuilder rows) {
  private static final int END = -1;

  /**
   * The immigrants' rows, each edge as the address of the cluster that it leads to and a weight.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Imported(int[] offsets, long[] addresses, long[] weights) {}

  /** Collective. */
  static CoarseRows of(Graph fine, Clusters clusters) {
    Group group = fine.group();
    long[] addresses = clusters.addresses(fine.halo());
    Imported imported = exchange(fine, clusters, addresses);
    long[] reached = group.agree(() -> reached(fine, clusters, addresses, imported));
    int[] coarseEnds = group.agree(() -> new int[reached.length]);
    Halo halo = Halo.reaching(clusters.ownership, reached, coarseEnds);
    return new CoarseRows(
        halo, group.agree(() -> merge(fine, clusters, imported, coarseEnds, halo.span())));
  }

  private static Imported exchange(Graph fine, Clusters clusters, long[] addresses) {
    int[] offsets = fine.offsets();
    int[] degrees = new int[clusters.emigrants.length];
    Arrays.setAll(
        degrees, i -> offsets[clusters.emigrants[i] + 1] - offsets[clusters.emigrants[i]]);
    try (CommPlan plan = clusters.toLeaders.resize(degrees)) {
      int[] starts = new int[plan.receiveCount() + 1];
      for (int immigrant = 0; immigrant < plan.receiveCount(); immigrant++) {
        starts[immigrant + 1] = Math.addExact(starts[immigrant], plan.receivedItemSize(immigrant));
      }
      long[] ends = fine.group().agree(() -> new long[(int) plan.sendSize()]);
      long[] weights = fine.group().agree(() -> new long[ends.length]);
      int at = 0;
      for (int vertex : clusters.emigrants) {
        for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++, at++) {
          ends[at] = addresses[fine.ends()[edge]];
          weights[at] = fine.edgeWeight(edge);
        }
      }
      int entries = starts[plan.receiveCount()];
      Imported imported =
          fine.group().agree(() -> new Imported(starts, new long[entries], new long[entries]));
      plan.doForward(ends, 1, imported.addresses);
      plan.doForward(weights, 1, imported.weights);
      return imported;
    }
  }

  /**
   * Returns the cluster of each fine vertex and ghost, then of each imported edge. Those that only
   * emigrants lead to are negative, since they need no ghost.
   */
  private static long[] reached(
      Graph fine, Clusters clusters, long[] addresses, Imported imported) {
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

  private static RowBuilder merge(
      Graph fine, Clusters clusters, Imported imported, int[] coarseEnds, int span) {
    int size = fine.size();
    int[] offsets = fine.offsets();
    int[] ends = fine.ends();
    // Each cluster's members as a linked list; immigrants are numbered after the vertices.
    int[] first = new int[clusters.count()];
    int[] next = new int[size + clusters.clusterOfImmigrant.length];
    Arrays.fill(first, END);
    int entries = imported.addresses.length;
    for (int member = 0; member < next.length; member++) {
      int cluster =
          member < size ? clusters.clusterOf[member] : clusters.clusterOfImmigrant[member - size];
      if (cluster != Clusters.ELSEWHERE) {
        next[member] = first[cluster];
        first[cluster] = member;
        entries = Math.addExact(entries, member < size ? offsets[member + 1] - offsets[member] : 0);
      }
    }
    RowBuilder rows = new RowBuilder(first.length, span, entries);
    for (int head : first) {
      for (int member = head; member != END; member = next[member]) {
        if (member < size) {
          for (int edge = offsets[member]; edge < offsets[member + 1]; edge++) {
            rows.add(coarseEnds[ends[edge]], fine.edgeWeight(edge));
          }
        } else {
          for (int edge = imported.offsets[member - size];
              edge < imported.offsets[member - size + 1];
              edge++) {
            rows.add(coarseEnds[fine.span() + edge], imported.weights[edge]);
          }
        }
      }
      rows.endRow();
    }
    return rows;
  }
}
