package dev.ballast.loadbalance.multilevel.model;

/** Builds compressed rows one after another, adding up the edges of a row that share an end. */
public final class RowBuilder {
  private final int[] offsets;
  private final int[] ends;
  private final long[] weights;

  /** Where each end was last written, plus one. */
  private final int[] written;

  private int rows;
  private int rowStart;
  private int entries;

  /** Makes room for these rows, whose ends are below {@code span}. */
  public RowBuilder(int rows, int span, int mostEntries) {
    offsets = new int[rows + 1];
    ends = new int[mostEntries];
    weights = new long[mostEntries];
    written = new int[span];
  }

  /** Adds an edge to the open row, unless it is a self-loop. */
  public void add(int end, long weight) {
    if (end == rows) {
      return;
    }
    int seen = written[end];
    if (seen > rowStart) {
      weights[seen - 1] += weight;
    } else {
      ends[entries] = end;
      weights[entries] = weight;
      written[end] = ++entries;
    }
  }

  public void endRow() {
    offsets[++rows] = entries;
    rowStart = entries;
  }

  public int[] offsets() {
    return offsets;
  }

  /** Returns an array that may be longer than the rows need. */
  public int[] ends() {
    return ends;
  }

  /** Returns an array that may be longer than the rows need. */
  public long[] weights() {
    return weights;
  }
}
