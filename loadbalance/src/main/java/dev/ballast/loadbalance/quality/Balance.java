package dev.ballast.loadbalance.quality;

import dev.ballast.loadbalance.input.Input;
import dev.ballast.loadbalance.input.Weights;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;

/** How evenly the parts share the weight. */
public record Balance(int parts, double imbalance, int emptyParts, boolean toleranceMet) {
  /** Collective: sums each part's objects and weight, in one reduction. */
  public static Balance measure(Input input, int[] parts, int partCount, double tolerance) {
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

    int empty = 0;
    long heaviest = 0;
    long total = 0;
    for (int part = 0; part < partCount; part++) {
      empty += sums[part] == 0 ? 1 : 0;
      heaviest = Math.max(heaviest, sums[firstWeight + part]);
      total += sums[firstWeight + part];
    }
    // Rounding must neither spoil a perfect result nor better it.
    boolean perfect = total % partCount == 0 && heaviest == total / partCount;
    double imbalance = perfect ? 1 : Math.max(1, (double) heaviest * partCount / (double) total);
    return new Balance(partCount, imbalance, empty, imbalance <= tolerance);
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
