package dev.ballast.loadbalance.multilevel;

import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;

/**
 * A price for entering each part, which rises while the part is too heavy. It is the Lagrange
 * multiplier of the part's limit, and steers the many moves that hardly change the cost. So loads
 * stay near their limits without a rebalancing after every round.
 */
@Internal
public final class PartPrices {
  // A part's record in the reduction. Its home alone gives the integral.
  private static final int LOAD = 1;
  private static final int MOVES = 2;
  private static final int INTEGRAL = 3;
  private static final int WIDTH = 4;

  /** The gains of the controller, for an error that is measured in a round's moves. */
  private static final double PROPORTIONAL_GAIN = 0.5;

  private static final double INTEGRAL_GAIN = 0.15;

  /** A load wanders by the root of its moves. It is aimed this share of that below the limit. */
  private static final double MARGIN = 0.5;

  /** Keeps the price of a part that hardly trades from leaping. */
  private static final int LEAST_MOVES = 4;

  private final PartLoads loads;
  private final double meanWeight;
  private final float[] prices;
  private final float[] integrals;
  private final int[] ownMoves;
  private final boolean[] starved;

  /** Starts with no prices. The loads must be settled. */
  public PartPrices(PartLoads loads, double meanWeight) {
    this.loads = loads;
    this.meanWeight = meanWeight;
    prices = new float[loads.parts()];
    integrals = new float[loads.parts()];
    ownMoves = new int[loads.parts()];
    starved = new boolean[loads.parts()];
    loads.forEachWatched(
        part -> starved[part] = loads.spare(part) <= 0 || loads.vertices(part) == 1);
  }

  /** Returns what a move earns, in units of the vertex's ties. */
  public float reward(int from, int to, long weight) {
    return (prices[from] - prices[to]) * (float) weight;
  }

  /** Tells whether a part is too light to give anything away. */
  public boolean isStarved(int part) {
    return starved[part];
  }

  /** Notes that one of this rank's vertices changes part. */
  public void count(int from, int to) {
    ownMoves[from]++;
    ownMoves[to]++;
  }

  /** Collective: follows the moves since the last call, which the loads need not have settled. */
  public void update() {
    long[] records = loads.records(WIDTH);
    for (int at = 0; at < records.length; at += WIDTH) {
      int part = (int) records[at];
      records[at + LOAD] = loads.ownLoad(part);
      records[at + MOVES] = ownMoves[part];
      records[at + INTEGRAL] = loads.isHome(part) ? Float.floatToRawIntBits(integrals[part]) : 0;
      ownMoves[part] = 0;
    }
    loads.group().sparse().allReduceByKey(records, WIDTH, Reduction.SUM, loads::home);
    for (int at = 0; at < records.length; at += WIDTH) {
      update(
          (int) records[at],
          records[at + LOAD],
          (double) (records[at + MOVES] + LEAST_MOVES),
          Float.intBitsToFloat((int) records[at + INTEGRAL]));
    }
  }

  private void update(int part, long load, double moves, float integral) {
    long target = loads.target(part);
    long limit = loads.capacities().limits()[part];
    double aim = Math.max((double) target, (double) limit - MARGIN * Math.sqrt(moves) * meanWeight);
    double error = ((double) load - aim) / (meanWeight * moves);
    integrals[part] = (float) Math.max(0, integral + INTEGRAL_GAIN * error);
    prices[part] = (float) (Math.max(0, integrals[part] + PROPORTIONAL_GAIN * error) / meanWeight);
    starved[part] = load <= Capacities.floor(target, limit);
  }
}
