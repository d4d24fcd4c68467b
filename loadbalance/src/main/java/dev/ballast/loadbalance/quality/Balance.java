package dev.ballast.loadbalance.quality;

import dev.ballast.loadbalance.input.Input;
import dev.ballast.loadbalance.input.Targets;
import dev.ballast.loadbalance.input.Weights;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;

/**
 * How closely the parts meet their targets.
 *
 * @param worstPart the first of the parts that are heaviest for their targets
 * @param totalWeight in fixed point
 */
@Internal
public record Balance(
    int parts,
    double imbalance,
    int emptyParts,
    boolean toleranceMet,
    int worstPart,
    long totalWeight) {
  /** Collective: sums each part's objects and weight, in one reduction. */
  public static Balance measure(Input input, int[] parts, Targets targets, double tolerance) {
    int partCount = targets.parts();
    Weights weights = input.weights();
    // Counts, then weights; where objects weigh the same, the counts serve as both.
    int firstWeight = weights.uniform() ? 0 : partCount;
    long[] sums = Group.of(input.comm()).agree(() -> new long[firstWeight + partCount]);
    for (int part : parts) {
      sums[part]++;
    }
    if (!weights.uniform()) {
      for (int i = 0; i < parts.length; i++) {
        sums[firstWeight + parts[i]] += weights.get(i);
      }
    }
    input.comm().allReduce(Region.of(sums), Reduction.SUM);

    long total = Arrays.stream(sums, firstWeight, sums.length).sum();
    int empty = 0;
    int worst = 0;
    double imbalance = 1;
    for (int part = 0; part < partCount; part++) {
      empty += sums[part] == 0 ? 1 : 0;
      double load =
          load(sums[firstWeight + part], total, targets.shareOfPart(part), targets.allShares());
      if (load > imbalance) {
        imbalance = load;
        worst = part;
      }
    }
    return new Balance(partCount, imbalance, empty, imbalance <= tolerance, worst, total);
  }

  /** Returns a weight over its target, and exactly 1 where they are equal. */
  public static double load(long weight, long total, long share, long shares) {
    boolean perfect =
        weight * shares == total * share
            && Math.multiplyHigh(weight, shares) == Math.multiplyHigh(total, share);
    return perfect ? 1 : (double) weight * (double) shares / ((double) total * (double) share);
  }

  @Override
  public String toString() {
    return parts
        + " parts ("
        + emptyParts
        + " empty), imbalance "
        + imbalance
        + (toleranceMet ? "" : " (tolerance missed)");
  }
}
