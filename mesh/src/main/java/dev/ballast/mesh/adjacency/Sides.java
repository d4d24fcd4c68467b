package dev.ballast.mesh.adjacency;

import dev.ballast.transport.Internal;

/** Packs the two sides of a contact, an element's own and its neighbour's, into a byte. */
@Internal
public final class Sides {
  /** Stands for both sides where elements of different dimensions meet. */
  public static final int NONE = 7;

  static final int BITS = 3;

  private Sides() {}

  public static byte of(int own, int opposite) {
    return (byte) (own << BITS | opposite);
  }

  public static int own(byte sides) {
    return sides >> BITS;
  }

  public static int opposite(byte sides) {
    return sides & NONE;
  }
}
