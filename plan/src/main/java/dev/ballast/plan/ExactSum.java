package dev.ballast.plan;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import java.util.Arrays;
import java.util.Objects;

/**
 * Adds doubles without rounding, so that the result has the same bits in whatever order they come
 * and however they are spread over the ranks. It is the double nearest to the true sum.
 *
 * <pre>{@code
 * double energy = ExactSum.of(comm, cellEnergies, ownedCells);
 * double residual = Math.sqrt(ExactSum.dot(comm, r, r, ownedNodes));
 * }</pre>
 *
 * <p>A NaN among the values, or infinities of both signs, give NaN. A sum of zero is +0.0.
 *
 * <p>This follows Neal ("Fast exact summation using small and large superaccumulators", 2015). A
 * value costs two integer additions, or one in a long array, and a total one all-reduce of 70
 * longs. A sum belongs to one thread.
 */
public final class ExactSum {
  private static final int FRACTION_BITS = 52;
  private static final long FRACTION = (1L << FRACTION_BITS) - 1;
  private static final int EXPONENT = 0x7ff;

  /** Digits count in base 2^32. Their other bits take what is added between two carries. */
  private static final long DIGIT = 0xffff_ffffL;

  private static final int ADDS_BETWEEN_CARRIES = (1 << (Long.SIZE - 1 - FRACTION_BITS)) - 1;
  private static final int DIGITS = 67;

  /**
   * A bin for each sign and exponent. Clearing and reading them pays only for more values than
   * that.
   */
  private static final int BINS = 1 << (Long.SIZE - FRACTION_BITS);

  /** The lowest digit counts in units of 2 to this power. */
  private static final int UNIT = Double.MIN_EXPONENT - FRACTION_BITS - 1;

  // After the digits come the counts of the values that are not finite.
  private static final int NANS = DIGITS;
  private static final int PLUS_INFINITIES = DIGITS + 1;
  private static final int MINUS_INFINITIES = DIGITS + 2;

  private final long[] digits = new long[MINUS_INFINITIES + 1];
  private int addsSinceCarry;

  /** Starts from zero. */
  public ExactSum() {}

  /** Collective: returns the sum of the first {@code count} values of every rank. */
  public static double of(Communicator comm, double[] values, int count) {
    Objects.checkFromToIndex(0, count, values.length);
    ExactSum sum = new ExactSum();
    long[] bins = binsFor(count);
    for (int at = 0; at < count; at++) {
      sum.add(values[at], bins);
    }
    return sum.total(comm, bins);
  }

  /**
   * Collective: returns the sum of {@code a[i] * b[i]} over the first {@code count} values of every
   * rank. Each product is rounded as Java rounds it; only the adding is exact.
   */
  public static double dot(Communicator comm, double[] a, double[] b, int count) {
    Objects.checkFromToIndex(0, count, Math.min(a.length, b.length));
    ExactSum sum = new ExactSum();
    long[] bins = binsFor(count);
    for (int at = 0; at < count; at++) {
      sum.add(a[at] * b[at], bins);
    }
    return sum.total(comm, bins);
  }

  /** Adds a value on this rank. */
  public void add(double value) {
    long bits = Double.doubleToRawLongBits(value);
    if (Double.isFinite(value)) {
      deposit(bin(bits), significand(bits), 0);
    } else {
      digits[Double.isNaN(value) ? NANS : value > 0 ? PLUS_INFINITIES : MINUS_INFINITIES]++;
    }
  }

  /** Collective: returns the sum of what all ranks have added so far. */
  public double total(Communicator comm) {
    carry();
    ExactSum all = new ExactSum();
    System.arraycopy(digits, 0, all.digits, 0, digits.length);
    comm.allReduce(Region.of(all.digits), Reduction.SUM);
    return all.rounded();
  }

  private static long[] binsFor(int count) {
    return new long[count > BINS ? BINS : 0];
  }

  private void add(double value, long[] bins) {
    long bits = Double.doubleToRawLongBits(value);
    int bin = bin(bits);
    if (bins.length != BINS || (bin & EXPONENT) == EXPONENT) {
      add(value);
      return;
    }
    long sum = bins[bin] + significand(bits);
    if (sum < 0) {
      empty(bin, sum);
      sum = 0;
    }
    bins[bin] = sum;
  }

  private double total(Communicator comm, long[] bins) {
    for (int bin = 0; bin < bins.length; bin++) {
      if (bins[bin] != 0) {
        empty(bin, bins[bin]);
      }
    }
    return total(comm);
  }

  private static int bin(long bits) {
    return (int) (bits >>> FRACTION_BITS);
  }

  /** Sets the leading 1 unless the exponent is 0, and without a branch, since zeros may be many. */
  private static long significand(long bits) {
    return (bits & FRACTION)
        | (long) (-(bin(bits) & EXPONENT) >>> (Integer.SIZE - 1)) << FRACTION_BITS;
  }

  private void empty(int bin, long unsigned) {
    deposit(bin, unsigned & DIGIT, 0);
    deposit(bin, unsigned >>> Integer.SIZE, 1);
  }

  /** Adds up to 53 bits with a bin's sign, at its exponent and so many digits further up. */
  private void deposit(int bin, long magnitude, int digitsUp) {
    int exponent = Math.max(bin & EXPONENT, 1);
    long sign = -(bin / (EXPONENT + 1));
    long signed = (magnitude ^ sign) - sign;
    int digit = exponent / Integer.SIZE + digitsUp;
    int offset = exponent % Integer.SIZE;
    digits[digit] += (signed << offset) & DIGIT;
    digits[digit + 1] += signed >> (Integer.SIZE - offset);
    if (++addsSinceCarry == ADDS_BETWEEN_CARRIES) {
      carry();
    }
  }

  /** Leaves every digit in its range, but for the highest, which keeps the sign. */
  private void carry() {
    for (int digit = 0; digit + 1 < DIGITS; digit++) {
      digits[digit + 1] += digits[digit] >> Integer.SIZE;
      digits[digit] &= DIGIT;
    }
    addsSinceCarry = 0;
  }

  /** Uses up the digits. */
  private double rounded() {
    if (digits[NANS] + digits[PLUS_INFINITIES] + digits[MINUS_INFINITIES] > 0) {
      return (digits[NANS] > 0 ? Double.NaN : 0)
          + (digits[PLUS_INFINITIES] > 0 ? Double.POSITIVE_INFINITY : 0)
          + (digits[MINUS_INFINITIES] > 0 ? Double.NEGATIVE_INFINITY : 0);
    }
    carry();
    if (digits[DIGITS - 1] >= 0) {
      return roundedMagnitude();
    }
    Arrays.setAll(digits, digit -> -digits[digit]);
    carry();
    return -roundedMagnitude();
  }

  /**
   * Keeps the highest 63 bits, and sets the last of them if any below is set. Converting that long
   * then rounds as the whole would. A subnormal sum has few enough bits to be exact.
   */
  private double roundedMagnitude() {
    long kept = 0;
    int lowestKept = DIGITS * Integer.SIZE;
    for (int digit = DIGITS - 1; digit >= 0; digit--) {
      int taken = Math.min(Integer.SIZE, Long.numberOfLeadingZeros(kept) - 1);
      long dropped = digits[digit] & ((1L << (Integer.SIZE - taken)) - 1);
      kept = (kept << taken) | (digits[digit] >> (Integer.SIZE - taken)) | Long.signum(dropped);
      lowestKept -= taken;
    }
    return Math.scalb((double) kept, lowestKept + UNIT);
  }
}
