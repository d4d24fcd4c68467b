package dev.ballast.loadbalance.multilevel;

import dev.ballast.transport.Internal;

/** The second phase of the {@link Multilevel} scheme. */
@Internal
@FunctionalInterface
public interface InitialPartitioner<L, S> {
  S partition(L coarsest, long seed);
}
