package dev.ballast.transport;

/**
 * How two values become one, with Java's arithmetic: integers wrap, and a NaN wins. For booleans,
 * {@code SUM} and {@code MAX} are "or", and {@code MIN} is "and".
 */
public enum Reduction {
  SUM,
  MIN,
  MAX
}
