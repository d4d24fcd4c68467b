package dev.ballast.loadbalance.multilevel.model;

import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.HashCommon;

/** Pseudo-random numbers that follow from their arguments alone, so that every rank draws alike. */
@Internal
public final class Lots {
  private Lots() {}

  /** Returns a hash of a value. With one seed, different values never give the same. */
  public static long draw(long seed, long value) {
    return HashCommon.murmurHash3(value + HashCommon.mix(seed + 1));
  }
}
