package dev.ballast.loadbalance.quality;

import dev.ballast.loadbalance.input.FixedParts;
import dev.ballast.loadbalance.input.Kind;
import dev.ballast.loadbalance.input.Targets;
import dev.ballast.loadbalance.input.Task;
import dev.ballast.loadbalance.input.Units;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** Says why a partition missed its tolerance. */
@Internal
public final class Miss {
  private Miss() {}

  /** Collective: returns the same sentence on every rank. */
  public static String explain(
      Task task, Targets targets, Balance balance, double tolerance, boolean dealtInTurn) {
    Units units = task.units();
    long heaviest =
        units
            .comm()
            .allReduce(
                units.weighted() ? Arrays.stream(units.weights()).max().orElse(0) : 1,
                Reduction.MAX);
    long largestShare =
        IntStream.range(0, targets.parts()).mapToLong(targets::shareOfPart).max().orElseThrow();
    double inLargest =
        Balance.load(heaviest, balance.totalWeight(), largestShare, targets.allShares());
    double inWorst =
        Balance.load(
            heaviest,
            balance.totalWeight(),
            targets.shareOfPart(balance.worstPart()),
            targets.allShares());
    double fixed =
        Balance.load(
            FixedParts.weightIn(task, balance.worstPart()),
            balance.totalWeight(),
            targets.shareOfPart(balance.worstPart()),
            targets.allShares());
    String unit = task.input().has(Kind.GROUPS) ? "object or group" : "object";
    String cause;
    if (units.total() < targets.leaves()) {
      cause =
          format(
              "each of %d parts needs an %s, but there are only %d",
              targets.leaves(), unit, units.total());
    } else if (fixed > tolerance) {
      cause = format("the objects fixed to it alone weigh %.4g times that target", fixed);
    } else if (inLargest > tolerance) {
      cause = format("one %s alone weighs %.4g times the largest target", unit, inLargest);
    } else if (dealtInTurn
        && (units.weighted() || largestShare * targets.leaves() != targets.allShares())) {
      cause = "the method ignores weights and target sizes";
    } else {
      cause =
          format(
              "the heaviest %s is %.3g%% of that target, too coarse for a closer fit",
              unit, 100 * inWorst);
    }
    return describe(balance, tolerance, cause);
  }

  /** Returns the sentence for a cause that is known. */
  public static String describe(Balance balance, double tolerance, String cause) {
    return format(
        "part %d weighs %.6g times its target, above the tolerance of %s: %s",
        balance.worstPart(), balance.imbalance(), tolerance, cause);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the compile path.
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
