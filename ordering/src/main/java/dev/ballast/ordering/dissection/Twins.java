package dev.ballast.ordering.dissection;

import dev.ballast.loadbalance.edgecut.coarsening.Contraction;
import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Vertices that have the same neighbours and each other, like the unknowns of one node. They are
 * merged into one, and get consecutive positions (Ashcraft, 1995). It takes time in the edges.
 */
final class Twins implements AutoCloseable {
  private final WeightedGraph graph;
  private final @Nullable Contraction merged;

  /** How many of each vertex's twins come before it. */
  private final int[] places;

  /** Collective. Neighbourhoods are compared by a hash of 64 bits. */
  Twins(WeightedGraph fine) {
    Group group = fine.group();
    long[] sums = group.agree(() -> sums(fine));
    fine.halo().update(sums);
    places = group.agree(() -> new int[fine.size()]);
    long[] leaders = group.agree(() -> leaders(fine, sums));
    merged =
        group.allReduce(Arrays.stream(places).max().orElse(0), Reduction.MAX) > 0
            ? Contraction.of(fine, leaders)
            : null;
    graph = merged == null ? fine : merged.coarse();
  }

  private static long[] sums(WeightedGraph graph) {
    long[] sums = graph.keys().clone();
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      for (int edge = graph.offsets()[vertex]; edge < graph.offsets()[vertex + 1]; edge++) {
        sums[vertex] += graph.keys()[graph.ends()[edge]];
      }
    }
    return sums;
  }

  private long[] leaders(WeightedGraph fine, long[] sums) {
    long[] keys = fine.keys();
    long[] leaders = new long[fine.size()];
    for (int vertex = 0; vertex < leaders.length; vertex++) {
      int leader = vertex;
      for (int edge = fine.offsets()[vertex]; edge < fine.offsets()[vertex + 1]; edge++) {
        int end = fine.ends()[edge];
        if (sums[end] == sums[vertex] && keys[end] < keys[vertex]) {
          places[vertex]++;
          leader = keys[end] < keys[leader] ? end : leader;
        }
      }
      leaders[vertex] = fine.halo().address(leader);
    }
    return leaders;
  }

  /** Returns the graph with one vertex for each set of twins, which weighs their number. */
  WeightedGraph graph() {
    return graph;
  }

  /** Collective: gives each vertex its position, from the first of each set. */
  long[] positions(long[] firsts) {
    long[] positions = merged == null ? firsts : merged.spread(firsts);
    Arrays.setAll(positions, vertex -> positions[vertex] + places[vertex]);
    return positions;
  }

  @Override
  public void close() {
    if (merged != null) {
      merged.close();
    }
  }
}
