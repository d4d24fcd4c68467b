package dev.ballast.loadbalance.input;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;

/**
 * The local objects' weights in fixed point, so that their sums are exact in any order. The scale
 * is a power of two, set by the heaviest object and the number of objects so that the total is at
 * most 2^62.
 */
@Internal
public final class Weights {
  /** Every object weighs 1. */
  static final Weights UNIFORM = new Weights(new double[0], 0, true);

  private final double[] values;
  private final boolean uniform;
  // The scale is kept as two factors: for tiny weights it is too large for one double.
  private final double firstFactor;
  private final double secondFactor;

  private Weights(double[] values, int exponent, boolean uniform) {
    this.values = values;
    this.uniform = uniform;
    firstFactor = Math.scalb(1.0, exponent / 2);
    secondFactor = Math.scalb(1.0, exponent - exponent / 2);
  }

  /** Collective: scales checked weights. Equal ones, zeros included, become {@link #UNIFORM}. */
  static Weights of(Communicator comm, double[] values, long objects) {
    double lightest = Double.POSITIVE_INFINITY;
    double heaviest = 0;
    for (double value : values) {
      lightest = Math.min(lightest, value);
      heaviest = Math.max(heaviest, value);
    }
    double[] extremes = {-lightest, heaviest};
    comm.allReduce(Region.of(extremes), Reduction.MAX);
    if (-extremes[0] >= extremes[1]) {
      return UNIFORM;
    }
    int bitsEach = Long.numberOfLeadingZeros(objects) - 2;
    return new Weights(values, bitsEach - (Targets.exponentOf(extremes[1]) + 1), false);
  }

  /** Returns whether every object, on every rank, weighs 1. */
  public boolean uniform() {
    return uniform;
  }

  /** Returns the weight of the local object with this index. */
  public long get(int object) {
    return uniform ? 1 : (long) (values[object] * firstFactor * secondFactor);
  }
}
