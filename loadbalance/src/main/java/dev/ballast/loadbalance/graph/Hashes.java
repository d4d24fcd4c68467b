package dev.ballast.loadbalance.graph;

import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.HashCommon;

/** Pseudo-random numbers that follow from their arguments alone, so that every rank draws alike. */
@Internal
public final class Hashes {
  private Hashes() {}

  /** Returns a hash of a value. With one seed, different values never give the same. */
  public static long of(long seed, long value) {
    return HashCommon.murmurHash3(value + HashCommon.mix(seed + 1));
  }
}
