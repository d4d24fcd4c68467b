package dev.ballast.ordering.separator;

import dev.ballast.loadbalance.multilevel.Multilevel;
import dev.ballast.transport.Internal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds a light vertex separator by the {@link Multilevel} scheme, and refines it as a separator on
 * every level (Hendrickson and Rothberg, 1998). It takes O(m log n) time and a few maximum flows.
 */
@Internal
public final class Separators {
  /** The vertices at which coarsening stops. */
  private static final int SMALLEST = 60;

  /** A level that keeps more than this share of the vertices is not worth having. */
  private static final double STALLED = 0.9;

  private static final int MOST_FLOWS = 2;

  // A flow looks through this share of the whole weight on each side, but through no less and no
  // more than so many times the separator's.
  private static final double BAND_SHARE = 0.05;
  private static final long THINNEST_BAND = 4;
  private static final long THICKEST_BAND = 32;

  private Separators() {}

  /**
   * Returns the best of so many tries. Unless a graph falls apart by itself, the separator is not
   * empty.
   */
  public static Separation find(LocalGraph graph, int tries, long seed) {
    long heaviest = 3 * graph.totalWeight() / SMALLEST;
    Multilevel<LocalGraph, Separation> scheme =
        new Multilevel<>(
            (level, levelSeed) -> coarsen(level, heaviest, levelSeed),
            InitialSeparator::of,
            (level, separation, unused) ->
                refine(separation, /* withFlows= */ level.size() == graph.size()));
    return Separation.bestOf(tries, seed, each -> scheme.solve(graph, each));
  }

  private static @Nullable Pairing coarsen(LocalGraph level, long heaviest, long seed) {
    if (level.size() <= SMALLEST) {
      return null;
    }
    Pairing pairing = Pairing.of(level, heaviest, seed);
    return pairing.coarse().size() > STALLED * level.size() ? null : pairing;
  }

  /** Returns the weight on each side of a separator that a flow looks through. */
  public static long band(long separator, long total) {
    return Math.max(
        THINNEST_BAND * separator,
        Math.min(THICKEST_BAND * separator, (long) (BAND_SHARE * (double) total)));
  }

  /** Improves a separation in place, and returns it. */
  public static Separation refine(Separation separation, boolean withFlows) {
    if (separation.members.isEmpty()) {
      return separation;
    }
    VertexMoves moves = new VertexMoves(separation);
    moves.improve();
    if (withFlows) {
      VertexFlow flow = new VertexFlow(separation);
      long[] loads = separation.loads;
      long band = band(loads[Separation.SEPARATOR], Arrays.stream(loads).sum());
      for (int round = 0; round < MOST_FLOWS && flow.improve(band); round++) {
        moves.improve();
      }
    }
    return separation;
  }
}
