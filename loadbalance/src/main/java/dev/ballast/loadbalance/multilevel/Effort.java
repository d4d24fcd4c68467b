package dev.ballast.loadbalance.multilevel;

import dev.ballast.loadbalance.graph.X;
import dev.ballast.transport.Internal;

/**
 * How hard each phase tries. None of it depends on the number of ranks, or the parts would.
 *
 * @param gathered the most vertices of the graph that ranks compete to partition
 * @param trials of that graph, each coarsened, split and refined in its own way
 * @param tries of each bisection
 * @param treesFrom the vertices above which a level is coarsened by trees, which is quicker than by
 *     pairs
 * @param deepTreesFrom the same for trees that are twice as deep
 * @param rounds of single moves, on each level
 * @param sweeps over the borders by flows, on a level that gets any
 * @param thickness the layers of vertices on each side of a border that a sweep looks through, at
 *     most 7
 * @param thinBorder a level gets sweeps if at most this share of its vertices is on a border, which
 *     makes them cheap
 * @param sweepsFinest whether the finest level gets them whatever its borders
 */
@Internal
public record Effort(
    int gathered,
    int trials,
    int tries,
    long treesFrom,
    long deepTreesFrom,
    int rounds,
    int sweeps,
    int thickness,
    double thinBorder,
    boolean sweepsFinest) {
  /** Chooses the effort for a graph. */
  @FunctionalInterface
  public interface Rule {
    Effort of(long vertices, int parts);
  }

  /** Only fills empty parts and restores the balance. */
  public static final Effort NONE = new Effort(0, 0, 0, 0, 0, 0, 0, 0, 0, false);

  /** Below this many vertices a part, flows find little, and single moves must do their work. */
  private static final int SMALL_PART = 2500;

  /** On fewer vertices, full effort would take many times what coarsening does. */
  private static final long SMALL_GRAPH = 1 << 17;

  /** From here on, the trials are a small share of the time. */
  private static final long LARGE_GRAPH = 1 << 20;

  public static Effort fast(long vertices, int parts) {
    return new Effort(
        gathered(vertices, X.i("gather", 2000)),
        X.i("trials", 1),
        1,
        X.i("trees", 0),
        X.i("deep", 1 << 14),
        X.i("pat", 8),
        1,
        2,
        X.d("thinB", 0.05),
        false);
  }

  public static Effort standard(long vertices, int parts) {
    boolean large = vertices >= LARGE_GRAPH;
    double wanted =
        Math.max(
            X.i("pat", 10),
            Math.min(48, 12 * Math.sqrt((double) SMALL_PART * parts / (double) vertices)));
    int rounds = (int) (vertices < SMALL_GRAPH ? wanted / 2 + 1 : wanted);
    return new Effort(
        gathered(vertices, X.i("gather", 4000)),
        X.i("trials", large || parts <= 16 ? 4 : 2),
        X.i("tries", 1),
        X.i("trees", 1 << 13),
        X.i("deep", 1 << 17),
        rounds,
        X.i("sweeps", 1),
        X.i("thick", 2),
        X.d("thinB", 0.1),
        true);
  }

  public static Effort strong(long vertices, int parts) {
    return new Effort(
        gathered(8 * vertices, 8000),
        X.i("trials", 8),
        X.i("tries", 2),
        X.i("trees", 1 << 16),
        X.i("deep", 1 << 20),
        X.i("pat", 32),
        X.i("sweeps", 4),
        X.i("thick", 4),
        X.d("thinB", 0.6),
        true);
  }

  /** Keeps the trials' share of the time about the same on a small graph. */
  private static int gathered(long vertices, int most) {
    return (int) Math.max(X.i("gleast", 500), Math.min(most, vertices / X.i("gdiv", 64)));
  }

  /** Returns the effort for a level that is not the finest. */
  public Effort onCoarseLevel() {
    return new Effort(
        gathered,
        trials,
        tries,
        treesFrom,
        deepTreesFrom,
        rounds,
        sweeps,
        thickness,
        thinBorder,
        false);
  }

  /** Returns the effort for a few rounds of single moves and nothing else. */
  public Effort briefly(int most) {
    return new Effort(
        gathered, trials, tries, treesFrom, deepTreesFrom, Math.min(rounds, most), 0, 0, 0, false);
  }
}
