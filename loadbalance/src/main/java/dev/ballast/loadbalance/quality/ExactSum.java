package dev.ballast.loadbalance.quality;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * Adds doubles without rounding, so that their order cannot matter: Kulisch's accumulator. It
 * counts in units of {@link Double#MIN_VALUE}, in 32-bit digits that have room for their carries.
 */
final class ExactSum {
  private static final int FRACTION_BITS = 52;
  private static final long DIGIT = 0xffff_ffffL;

  /** The largest double takes 2,098 bits. */
  private final long[] digits = new long[67];

  /** Adds a finite value of zero or more. A rank may add up to 2^31 of them. */
  void add(double value) {
    int shift = Math.max(0, Math.getExponent(value) - Double.MIN_EXPONENT);
    long significand =
        Double.doubleToRawLongBits(Math.abs(value)) - ((long) shift << FRACTION_BITS);
    int digit = shift / Integer.SIZE;
    int offset = shift % Integer.SIZE;
    long upper = significand >>> (Integer.SIZE - offset);
    digits[digit] += (significand << offset) & DIGIT;
    digits[digit + 1] += upper & DIGIT;
    digits[digit + 2] += upper >>> Integer.SIZE;
  }

  /** Collective, once: returns the double nearest to the sum over all ranks. */
  double total(Communicator comm) {
    for (int digit = 0; digit + 1 < digits.length; digit++) {
      digits[digit + 1] += digits[digit] >>> Integer.SIZE;
      digits[digit] &= DIGIT;
    }
    comm.allReduce(Region.of(digits), Reduction.SUM);
    BigInteger units = BigInteger.ZERO;
    for (int digit = digits.length - 1; digit >= 0; digit--) {
      units = units.shiftLeft(Integer.SIZE).add(BigInteger.valueOf(digits[digit]));
    }
    return new BigDecimal(units).multiply(new BigDecimal(Double.MIN_VALUE)).doubleValue();
  }
}
