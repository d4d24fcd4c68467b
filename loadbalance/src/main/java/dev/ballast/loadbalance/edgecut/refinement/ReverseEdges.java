package dev.ballast.loadbalance.edgecut.refinement;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import java.util.function.IntConsumer;

/**
 * Finds this rank's vertices next to any vertex or ghost. Ghosts have no rows, so it makes them.
 */
final class ReverseEdges {
  private final WeightedGraph graph;
  private final int[] ghostOffsets;
  private final int[] ghostEnds;

  ReverseEdges(WeightedGraph graph) {
    this.graph = graph;
    int size = graph.size();
    int[] offsets = graph.offsets();
    int[] ends = graph.ends();
    int[] shared = graph.halo().shared();
    ghostOffsets = new int[graph.span() - size + 1];
    for (int vertex : shared) {
      for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        if (ends[edge] >= size) {
          ghostOffsets[ends[edge] - size]++;
        }
      }
    }
    for (int ghost = 1; ghost < ghostOffsets.length; ghost++) {
      ghostOffsets[ghost] += ghostOffsets[ghost - 1];
    }
    ghostEnds = new int[ghostOffsets[ghostOffsets.length - 1]];
    for (int vertex : shared) {
      for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        if (ends[edge] >= size) {
          ghostEnds[--ghostOffsets[ends[edge] - size]] = vertex;
        }
      }
    }
  }

  void forEachOwnNeighbour(int vertex, IntConsumer action) {
    int size = graph.size();
    if (vertex >= size) {
      for (int edge = ghostOffsets[vertex - size]; edge < ghostOffsets[vertex - size + 1]; edge++) {
        action.accept(ghostEnds[edge]);
      }
      return;
    }
    for (int edge = graph.offsets()[vertex]; edge < graph.offsets()[vertex + 1]; edge++) {
      if (graph.ends()[edge] < size) {
        action.accept(graph.ends()[edge]);
      }
    }
  }
}
