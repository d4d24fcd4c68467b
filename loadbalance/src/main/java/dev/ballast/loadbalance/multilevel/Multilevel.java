package dev.ballast.loadbalance.multilevel;

import dev.ballast.loadbalance.graph.Hashes;
import dev.ballast.transport.Internal;

/**
 * The multilevel scheme (Hendrickson and Leland, 1995): coarsens a level again and again, solves
 * the coarsest, and refines that solution on each level on the way back. Levels shrink
 * geometrically, so it costs a few times what its phases cost on the finest.
 *
 * @param <L> a level, such as a graph
 * @param <S> a solution on one level
 */
@Internal
public record Multilevel<L, S>(
    Coarsener<L, S> coarsener, InitialPartitioner<L, S> initial, Refiner<L, S> refiner) {
  /** Collective, if the levels are distributed. Each level's seed follows from the finer one's. */
  public S solve(L finest, long seed) {
    return refiner.refine(finest, fromBelow(finest, seed), seed);
  }

  /** A method of its own, so that the coarser level is garbage before this one is refined. */
  private S fromBelow(L level, long seed) {
    try (Coarsener.Step<L, S> step = coarsener.coarsen(level, seed)) {
      return step == null
          ? initial.partition(level, seed)
          : step.project(solve(step.coarse(), Hashes.of(seed, 0)));
    }
  }
}
