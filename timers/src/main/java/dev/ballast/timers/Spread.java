package dev.ballast.timers;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** How a time, in seconds, varies over the ranks that have a timer. */
public final class Spread {
  private final int ranks;
  private final double min;
  private final double sum;
  private final double max;
  private final int slowestRank;

  private Spread(int ranks, double min, double sum, double max, int slowestRank) {
    this.ranks = ranks;
    this.min = min;
    this.sum = sum;
    this.max = max;
    this.slowestRank = slowestRank;
  }

  /** Returns the least of the ranks' times. */
  public double min() {
    return min;
  }

  /** Returns the mean of the ranks' times. */
  public double mean() {
    // Rounding can push the mean of equal times just outside them.
    return Math.max(min, Math.min(max, sum / ranks));
  }

  /** Returns the greatest of the ranks' times. */
  public double max() {
    return max;
  }

  /** Returns the lowest rank whose time is the greatest. */
  public int slowestRank() {
    return slowestRank;
  }

  /** Returns the imbalance: 1.0 where all times are equal, zero times included. */
  public double maxOverMean() {
    return max == 0 ? 1 : max / mean();
  }

  @Override
  public String toString() {
    return "min " + min + " s, mean " + mean() + " s, max " + max + " s on rank " + slowestRank;
  }

  static Spread ofRank(int rank, long nanos) {
    double seconds = nanos / 1e9;
    return new Spread(1, seconds, seconds, seconds, rank);
  }

  int ranks() {
    return ranks;
  }

  Spread merge(Spread higherRanks) {
    return new Spread(
        ranks + higherRanks.ranks,
        Math.min(min, higherRanks.min),
        sum + higherRanks.sum,
        Math.max(max, higherRanks.max),
        higherRanks.max > max ? higherRanks.slowestRank : slowestRank);
  }

  void write(DataOutput out) throws IOException {
    out.writeInt(ranks);
    out.writeDouble(min);
    out.writeDouble(sum);
    out.writeDouble(max);
    out.writeInt(slowestRank);
  }

  static Spread read(DataInput in) throws IOException {
    return new Spread(
        in.readInt(), in.readDouble(), in.readDouble(), in.readDouble(), in.readInt());
  }
}
