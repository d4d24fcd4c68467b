package dev.ballast.loadbalance.edgecut;

import dev.ballast.loadbalance.edgecut.model.EdgeWeights;
import dev.ballast.loadbalance.input.Targets;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;

/**
 * Turns edge weights and migration sizes into costs in one fixed-point unit, so that their sums are
 * exact in any order and stay below 2^60.
 */
final class CostScale {
  private static final int BITS = 57;

  /** Beyond this, no cut could matter beside a move; and the edges must keep some bits. */
  private static final double DEAREST_MOVE = 0x1p24;

  private final double[] weights;
  private final boolean uniform;
  private final int exponent;
  private final long uniformCost;
  private final double costOfSize;

  /**
   * Collective.
   *
   * @param weights of this rank's edges; empty if each weighs 1
   * @param size the migration sizes on this rank, added up; 0 if nothing is to be migrated
   */
  CostScale(Group group, int entries, double[] weights, long size, double cutCost) {
    this.weights = weights;
    double[] extremes = {0, Double.NEGATIVE_INFINITY};
    for (int edge = 0; edge < (weights.length == 0 ? Math.min(1, entries) : entries); edge++) {
      double weight = weights.length == 0 ? 1 : weights[edge];
      extremes[0] = Math.max(extremes[0], weight);
      extremes[1] = Math.max(extremes[1], -weight);
    }
    long[] totals = {entries, size};
    group.allReduce(Region.of(extremes), Reduction.MAX);
    group.allReduce(Region.of(totals), Reduction.SUM);
    uniform = extremes[0] >= 0 && -extremes[1] >= extremes[0];
    double heaviest = extremes[0] == 0 ? 1 : extremes[0];
    // In this unit every edge weighs less than 1. A power of two keeps whole weights exact.
    int unit = Targets.exponentOf(heaviest) + 1;
    double sizeInUnits = Math.min(DEAREST_MOVE, Math.scalb(1 / cutCost, -unit));
    int bits = BITS - Math.getExponent(1 + (double) totals[0] + (double) totals[1] * sizeInUnits);
    exponent = bits - unit;
    uniformCost = costOfEdge(heaviest);
    costOfSize = Math.scalb(sizeInUnits, bits);
  }

  EdgeWeights edgeWeights(int entries) {
    return uniform
        ? EdgeWeights.all(uniformCost)
        : EdgeWeights.of(Arrays.stream(weights, 0, entries).mapToLong(this::costOfEdge).toArray());
  }

  /** Returns what it costs to move an object of this migration size. */
  long pull(int size) {
    return (long) (size * costOfSize);
  }

  /** Even a weightless edge costs a little, so that every edge can be told from none. */
  private long costOfEdge(double weight) {
    return Math.max(1, (long) Math.scalb(weight, exponent));
  }
}
