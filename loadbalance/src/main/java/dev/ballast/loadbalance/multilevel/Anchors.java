package dev.ballast.loadbalance.multilevel;

import dev.ballast.transport.Internal;
import java.util.Arrays;

/**
 * Ties vertices to parts. A vertex's <em>pull</em> is what it costs to put it in any other part
 * than its anchor: its migration size in a repartition, and {@link #FIXED} if it may not leave at
 * all.
 *
 * @param present whether any rank has anchors; if not, the arrays are empty
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record Anchors(boolean present, int[] parts, long[] pulls) {
  public static final int NO_PART = -1;
  public static final long FIXED = Long.MAX_VALUE;
  public static final Anchors NONE = new Anchors(false, new int[0], new long[0]);

  public int part(int vertex) {
    return present ? parts[vertex] : NO_PART;
  }

  public long pull(int vertex) {
    return present ? pulls[vertex] : 0;
  }

  public boolean isFixed(int vertex) {
    return pull(vertex) == FIXED;
  }

  /** Returns what a vertex costs in a part. A fixed one must be in its own. */
  public long cost(int vertex, int part) {
    return part(vertex) == part ? 0 : pull(vertex);
  }

  /** Returns a number that two vertices share if they are tied alike, and so may be merged. */
  public int kind(int vertex) {
    return 2 * (part(vertex) + 1) + (isFixed(vertex) ? 1 : 0);
  }

  /** Returns the anchors of the fixed vertices alone. */
  public Anchors onlyFixed() {
    int[] fixedParts = new int[parts.length];
    long[] fixedPulls = new long[parts.length];
    Arrays.setAll(fixedParts, vertex -> isFixed(vertex) ? parts[vertex] : NO_PART);
    Arrays.setAll(fixedPulls, vertex -> isFixed(vertex) ? FIXED : 0);
    return new Anchors(present, fixedParts, fixedPulls);
  }

  /** Returns the pull of two vertices with one anchor, once merged. */
  public static long combine(long pull, long other) {
    return pull == FIXED || other == FIXED ? FIXED : pull + other;
  }
}
