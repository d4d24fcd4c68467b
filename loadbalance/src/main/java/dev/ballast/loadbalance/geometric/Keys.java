package dev.ballast.loadbalance.geometric;

/** Turns finite doubles into longs that sort the same way, and back, losing nothing. */
final class Keys {
  private Keys() {}

  /** Returns a value's key. Both zeros get the same one. */
  static long of(double value) {
    return flipNegative(Double.doubleToRawLongBits(value + 0.0));
  }

  static double value(long key) {
    return Double.longBitsToDouble(flipNegative(key));
  }

  private static long flipNegative(long bits) {
    return bits ^ ((bits >> 63) >>> 1);
  }
}
