package dev.ballast.loadbalance.graph;

import dev.ballast.transport.Internal;
import java.util.Arrays;

/**
 * Sorts the rows of a symmetric graph in linear time. Given the edges vertex by vertex, it files
 * each under its far end, where they so arrive in order.
 */
@Internal
public final class SortedRows {
  private final int[] offsets;
  private final int[] next;
  private final int[] ends;
  private final long[] weights;
  private boolean parallel;

  public SortedRows(int[] offsets) {
    this.offsets = offsets;
    next = offsets.clone();
    ends = new int[offsets[offsets.length - 1]];
    weights = new long[ends.length];
  }

  /** Adds an edge of a vertex that is no lower than the last one given. */
  public void add(int vertex, int end, long weight) {
    int at = next[end]++;
    parallel |= at > offsets[end] && ends[at - 1] == vertex;
    ends[at] = vertex;
    weights[at] = weight;
  }

  public int[] ends() {
    return ends;
  }

  /** Once all edges are added, returns their weights. Those of parallel edges ascend. */
  public long[] weights() {
    for (int row = 0; parallel && row + 1 < offsets.length; row++) {
      for (int first = offsets[row], past = first; first < offsets[row + 1]; first = past) {
        while (past < offsets[row + 1] && ends[past] == ends[first]) {
          past++;
        }
        Arrays.sort(weights, first, past);
      }
    }
    return weights;
  }
}
