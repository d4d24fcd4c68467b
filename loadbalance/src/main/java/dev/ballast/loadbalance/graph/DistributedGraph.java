package dev.ballast.loadbalance.graph;

import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;

/**
 * A symmetric graph without self-loops, spread over the ranks. The edges of vertex v are those from
 * {@code offsets[v]} up to the next offset. Nothing writes to the arrays, and they may be longer
 * than the rows need.
 *
 * <p>The order of vertices, and of the edges in a row, depends on the distribution. No decision may
 * follow from it.
 *
 * @param ends the vertex or ghost that each edge leads to
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record DistributedGraph(Halo halo, int[] offsets, int[] ends) {
  public Group group() {
    return halo.group();
  }

  /** Returns the number of vertices on this rank. */
  public int size() {
    return halo.ownership().size();
  }

  public int degree(int vertex) {
    return offsets[vertex + 1] - offsets[vertex];
  }

  /**
   * Local: returns the graph with each edge once. It shares the halo, and the arrays too if there
   * were no parallel edges.
   */
  public DistributedGraph withoutParallelEdges() {
    int[] lastListedBy = new int[halo.span()];
    int[] keptOffsets = new int[size() + 1];
    int[] keptEnds = new int[offsets[size()]];
    for (int vertex = 0, kept = 0; vertex < size(); vertex++) {
      for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        if (lastListedBy[ends[edge]] != vertex + 1) {
          lastListedBy[ends[edge]] = vertex + 1;
          keptEnds[kept++] = ends[edge];
        }
      }
      keptOffsets[vertex + 1] = kept;
    }
    return keptOffsets[size()] == keptEnds.length
        ? this
        : new DistributedGraph(halo, keptOffsets, keptEnds);
  }
}
