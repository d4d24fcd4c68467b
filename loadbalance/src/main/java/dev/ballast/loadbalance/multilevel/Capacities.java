package dev.ballast.loadbalance.multilevel;

import dev.ballast.loadbalance.input.Targets;
import dev.ballast.loadbalance.quality.Balance;
import dev.ballast.transport.Internal;
import java.util.Arrays;

/**
 * What each part should weigh, and the most that it may. The method's parts are the leaves of the
 * {@link Targets}, so none has a share of zero.
 *
 * @param leeway the weight above the limits, in all parts together, that counts as none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record Capacities(long total, long[] targets, long[] limits, long leeway) {
  /**
   * On a coarse level, one part in this many may be over its limit by a vertex. Chasing the last of
   * them takes many rounds, and a finer level does it in one.
   */
  private static final int PARTS_TO_A_STRAGGLER = 16;

  public Capacities(long total, long[] targets, long[] limits) {
    this(total, targets, limits, 0);
  }

  public static Capacities of(long total, Targets shares, double tolerance) {
    long[] targets = new long[shares.leaves()];
    long[] limits = new long[shares.leaves()];
    for (int part = 0; part < targets.length; part++) {
      long share = shares.shareOfLeaves(part, 1);
      targets[part] = Targets.portion(total, share, shares.allShares());
      limits[part] =
          part > 0 && share == shares.shareOfLeaves(part - 1, 1)
              ? limits[part - 1]
              : limit(total, share, shares.allShares(), tolerance);
    }
    return new Capacities(total, targets, limits);
  }

  /** Searches by the very measure that judges the result, so that rounding cannot come between. */
  private static long limit(long total, long share, long shares, double tolerance) {
    // The target, rounded up: below that the limits would not hold the total.
    long low = total - Targets.portion(total, shares - share, shares);
    for (long high = total; low < high; ) {
      long middle = (low + high + 1) >>> 1;
      if (Balance.load(middle, total, share, shares) <= tolerance) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /**
   * Returns the load below which a part gives nothing away to shorten a border. Without it, the
   * slack of many parts would add up and let a few dwindle to nothing.
   */
  public static long floor(long target, long limit) {
    return (long) (0.9 * (double) target * (double) target / (double) Math.max(1, limit));
  }

  public int parts() {
    return targets.length;
  }

  /**
   * Returns the limits for a coarse level, whose vertices are too large for a close fit. A part may
   * hold one more of them, up to a sixteenth of its target.
   */
  public Capacities loosenedFor(long vertices) {
    long slack = total / vertices;
    long[] loose = new long[limits.length];
    Arrays.setAll(
        loose, part -> Math.min(total, limits[part] + Math.min(slack, targets[part] / 16)));
    return new Capacities(
        total,
        targets,
        loose,
        Math.min(total / 64, total / vertices * (1 + parts() / PARTS_TO_A_STRAGGLER)));
  }
}
