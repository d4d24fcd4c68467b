package dev.ballast.loadbalance.input;

import it.unimi.dsi.fastutil.HashCommon;

/** Gives each id a home rank, where ranks that know of the id can meet. */
final class Homes {
  private Homes() {}

  /** Returns an id's home. The hash is not the one in fastutil's tables, which would cluster. */
  static int of(long id, int ranks) {
    return (int) (((HashCommon.murmurHash3(id) >>> Integer.SIZE) * ranks) >>> Integer.SIZE);
  }

  /** Returns each id's home. */
  static int[] of(long[] ids, int ranks) {
    int[] homes = new int[ids.length];
    for (int i = 0; i < ids.length; i++) {
      homes[i] = of(ids[i], ranks);
    }
    return homes;
  }
}
