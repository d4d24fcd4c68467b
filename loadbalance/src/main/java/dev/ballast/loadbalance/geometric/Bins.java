package dev.ballast.loadbalance.geometric;

import dev.ballast.loadbalance.input.Keys;

/**
 * Divides a range of keys among the bins of a histogram, keeping their order. The choice of bins
 * decides how soon a cut is found, never which cut.
 */
final class Bins {
  private final int count;
  private final long low;
  private final int shift;
  private final double origin;
  private final double scale; // 0 when dividing by bits

  private Bins(int count, long low, int shift, double scale) {
    this.count = count;
    this.low = low;
    this.shift = shift;
    this.origin = Keys.value(low);
    this.scale = scale;
  }

  /**
   * Returns at most {@code limit} bins that each span as many keys. Narrowing to one of them always
   * takes bits off the range, so repeating it ends soon for any input.
   */
  static Bins byBits(long low, long high, int limit) {
    int rangeBits = Long.SIZE - Long.numberOfLeadingZeros(high - low);
    int binBits = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(limit);
    int shift = Math.max(0, rangeBits - binBits);
    return new Bins((int) ((high - low) >>> shift) + 1, low, shift, 0);
  }

  /**
   * Returns bins of equal length for keys made by {@link Keys#of}. They suit points in space far
   * better than bits do, since half of all doubles lie between -1 and 1.
   */
  static Bins byValue(long low, long high, int limit) {
    double scale = limit / (Keys.value(high) - Keys.value(low));
    boolean usable = scale > 0 && Double.isFinite(scale);
    return usable ? new Bins(limit, low, 0, scale) : byBits(low, high, limit);
  }

  int count() {
    return count;
  }

  /** Returns the bin of a key within the range. */
  int of(long key) {
    return scale > 0
        ? Math.min((int) ((Keys.value(key) - origin) * scale), count - 1)
        : (int) ((key - low) >>> shift);
  }
}
