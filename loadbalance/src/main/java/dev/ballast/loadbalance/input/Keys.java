package dev.ballast.loadbalance.input;

import dev.ballast.transport.Internal;

/** Turns finite doubles into longs that sort the same way, and back, losing nothing. */
@Internal
public final class Keys {
  private Keys() {}

  /** Returns a value's key. Both zeros get the same one. */
  public static long of(double value) {
    return flipNegative(Double.doubleToRawLongBits(value + 0.0));
  }

  /** Returns the value that has a key. */
  public static double value(long key) {
    return Double.longBitsToDouble(flipNegative(key));
  }

  private static long flipNegative(long bits) {
    return bits ^ ((bits >> 63) >>> 1);
  }
}
