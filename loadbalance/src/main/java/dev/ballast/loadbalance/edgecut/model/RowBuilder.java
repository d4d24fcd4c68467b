package dev.ballast.loadbalance.edgecut.model;

import dev.ballast.loadbalance.graph.EdgeWeights;
import dev.ballast.transport.Internal;
import java.util.Arrays;

/**
 * Builds compressed rows one after another, adding up the edges of a row that share an end, and
 * leaving out self-loops.
 */
@Internal
public final class RowBuilder {
  /** Contraction seldom keeps more of the edges than this. If it does, the arrays grow. */
  private static final double USUAL_SHARE = 0.6;

  private final int[] offsets;
  private final int mostEntries;

  /** Where each end was last written. A place before the open row's start is an earlier row's. */
  private final int[] places;

  private int[] ends;
  private long[] weights;
  private int rows;
  private int entries;

  /** Makes room for so many rows, whose ends are below the span. */
  public RowBuilder(int rows, int span, int mostEntries) {
    this.mostEntries = mostEntries;
    offsets = new int[rows + 1];
    places = new int[span];
    Arrays.fill(places, -1);
    ends = new int[(int) (USUAL_SHARE * mostEntries) + 1];
    weights = new long[ends.length];
  }

  /**
   * Adds a run of edges to the open row, with their ends renamed. A negative name leaves the edge
   * out.
   */
  public void addAll(int first, int last, int[] oldEnds, int[] names, EdgeWeights oldWeights) {
    if (entries + last - first >= ends.length) {
      ends =
          Arrays.copyOf(
              ends, (int) Math.min(mostEntries + 1L, 3L * ends.length / 2 + last - first + 1));
      weights = Arrays.copyOf(weights, ends.length);
    }
    int row = rows;
    int start = offsets[row];
    int count = entries;
    for (int edge = first; edge < last; edge++) {
      int end = names[oldEnds[edge]];
      if (end < 0) {
        continue;
      }
      // Whether an end is new is a coin toss, so masks stand in for branches. A self-loop is
      // written past the row, with no weight.
      int seen = places[end];
      int fresh = (seen - start) >> 31;
      int kept = -(end ^ row) >> 31;
      int at = seen + ((count - seen) & fresh);
      ends[at] = end;
      weights[at] += oldWeights.get(edge) & kept;
      places[end] = at | ~kept;
      count -= fresh & kept;
    }
    entries = count;
  }

  public void endRow() {
    offsets[++rows] = entries;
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
