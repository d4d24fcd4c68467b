package dev.ballast.loadbalance.multilevel;

import dev.ballast.transport.Internal;

/** The last phase of the {@link Multilevel} scheme. */
@Internal
@FunctionalInterface
public interface Refiner<L, S> {

  S refine(L level, S solution, long seed);
}
