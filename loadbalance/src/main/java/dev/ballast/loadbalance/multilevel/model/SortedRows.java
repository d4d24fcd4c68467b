package dev.ballast.loadbalance.multilevel.model;

/**
 * Sorts the rows of a symmetric graph in linear time. Given the edges vertex by vertex, it files
 * each under its far end, where they so arrive in order.
 */
public final class SortedRows {
  private final int[] offsets;
  private final int[] next;
  private final int[] ends;
  private final long[] weights;

  public SortedRows(int[] offsets) {
    this.offsets = offsets;
    next = offsets.clone();
    ends = new int[offsets[offsets.length - 1]];
    weights = new long[ends.length];
  }

  /** Adds an edge of a vertex that is no lower than the last one given. */
  public void add(int vertex, int end, long weight) {
    int at = next[end]++;
    // Parallel edges are put in order of weight.
    for (; at > offsets[end] && ends[at - 1] == vertex && weights[at - 1] > weight; at--) {
      ends[at] = vertex;
      weights[at] = weights[at - 1];
    }
    ends[at] = vertex;
    weights[at] = weight;
  }

  public int[] ends() {
    return ends;
  }

  public long[] weights() {
    return weights;
  }
}
