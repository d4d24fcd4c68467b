package dev.ballast.loadbalance.multilevel;

import dev.ballast.transport.Internal;
import org.jspecify.annotations.Nullable;

/** The first phase of the {@link Multilevel} scheme. */
@Internal
@FunctionalInterface
public interface Coarsener<L, S> {
  /** Returns the step to the next coarser level, or null if this one is the coarsest. */
  @Nullable Step<L, S> coarsen(L level, long seed);

  /** A coarser level, and the way back from it. */
  interface Step<L, S> extends AutoCloseable {
    L coarse();

    /** Returns the same solution on the finer level. */
    S project(S coarse);

    @Override
    default void close() {}
  }
}
