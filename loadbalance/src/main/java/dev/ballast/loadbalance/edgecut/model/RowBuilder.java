package dev.ballast.loadbalance.edgecut.model;

import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.HashCommon;

/** Builds compressed rows one after another, adding up the edges of a row that share an end. */
@Internal
public final class RowBuilder {
  /** Small enough for the first cache, and large enough that collisions are rare. */
  private static final int LEAST_TABLE = 1024;

  private final int[] offsets;
  private final int[] ends;
  private final long[] weights;

  /**
   * A hash table of the open row: where each end is, plus one. Earlier rows' places read as free.
   */
  private final int[] written;

  private int rows;
  private int rowStart;
  private int entries;

  /** Makes room for these rows, none of which has more than {@code longest} different ends. */
  public RowBuilder(int rows, int longest, int mostEntries) {
    offsets = new int[rows + 1];
    ends = new int[mostEntries];
    weights = new long[mostEntries];
    written = new int[Math.max(LEAST_TABLE, HashCommon.arraySize(longest + 1, 0.5f))];
  }

  /** Adds an edge to the open row, unless it is a self-loop. */
  public void add(int end, long weight) {
    if (end == rows) {
      return;
    }
    int mask = written.length - 1;
    int slot = HashCommon.mix(end) & mask;
    while (written[slot] > rowStart && ends[written[slot] - 1] != end) {
      slot = (slot + 1) & mask;
    }
    int seen = written[slot];
    if (seen > rowStart) {
      weights[seen - 1] += weight;
    } else {
      ends[entries] = end;
      weights[entries] = weight;
      written[slot] = ++entries;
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
