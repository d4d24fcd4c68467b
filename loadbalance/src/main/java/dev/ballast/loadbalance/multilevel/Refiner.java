package dev.ballast.loadbalance.multilevel;

import dev.ballast.transport.Internal;

/** The last phase of the {@link Multilevel} scheme. */
@Internal
@FunctionalInterface
public interface Refiner<L, S> {
  /** Improves a solution. The depth is 0 on the finest level, and counts up from there. */
  S refine(L level, int depth, S solution, long seed);
}
