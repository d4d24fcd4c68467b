package dev.ballast.ordering.dissection;

import dev.ballast.loadbalance.graph.Hashes;
import dev.ballast.loadbalance.multilevel.Level;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;

/**
 * How a graph is dissected. None of it depends on the number of ranks, or the order would.
 *
 * @param total the vertices of the whole graph
 * @param largestLocal the most vertices of a piece that one rank orders alone
 * @param gathered the vertices that a larger piece is coarsened to, before one rank separates it
 */
@Internal
public record Strategy(long total, long largestLocal, int gathered, long seed) {
  // A large graph is cut into at least so many pieces, within these bounds on their size.
  private static final int PIECES = 8;
  private static final int LEAST_LOCAL = 1 << 14;
  private static final int MOST_LOCAL = 1 << 16;

  private static final int GATHERED = 6000;

  /** The separators of the few largest pieces decide most of a factorisation's work. */
  private static final int LARGE_PIECES = 32;

  private static final int TRIES_IF_LARGE = 2;
  static final int TRIES_IF_GATHERED = 3;

  public static Strategy of(long total, long seed) {
    return new Strategy(
        total, Math.max(LEAST_LOCAL, Math.min(MOST_LOCAL, total / PIECES)), GATHERED, seed);
  }

  int tries(long weight) {
    return weight * LARGE_PIECES >= total ? TRIES_IF_LARGE : 1;
  }

  long seedOf(Subtree piece) {
    return Hashes.of(Hashes.of(seed, piece.first()), piece.depth());
  }

  /**
   * Collective: returns the degree above which a vertex is ordered last, since every separator
   * would need it. The rule is that of AMD (Amestoy, Davis and Duff, 2004), for hubs alone: the
   * rows of a wide band are not dense.
   */
  static long denseDegree(Level graph) {
    return Math.max(hubDegree(graph), (long) (10 * Math.sqrt((double) graph.total())));
  }

  /** Collective. */
  static long hubDegree(Level graph) {
    return graph.hubDegree(graph.group().allReduce((long) graph.entries(), Reduction.SUM));
  }
}
