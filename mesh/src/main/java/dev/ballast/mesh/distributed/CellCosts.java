package dev.ballast.mesh.distributed;

import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import java.util.function.DoubleSupplier;

/**
 * Turns the seconds that a timer measures on each rank into weights for the cells.
 *
 * <pre>{@code
 * CellCosts costs = mesh.cellCosts("cost", timer);
 * for (...) {
 *   timer.time(() -> compute(mesh));   // no waiting for other ranks in here
 *   mesh.rebalance(balancer, costs.weights());
 * }
 * }</pre>
 *
 * <p>Each cell has a factor, which moves with it. A rank that takes more than its weights' share of
 * the time raises all its factors, so over several rebalances the cells learn where the work is.
 * Against noise, a factor changes only when two measurements in a row agree on the direction, and
 * then by half of the smaller. One pause, however long, changes nothing.
 */
public final class CellCosts {
  /** The share of an error, in logarithms, that one call corrects. */
  private static final double GAIN = 0.5;

  /** A rank that measures nothing at all must not lose all its weight at once. */
  private static final double LARGEST_ERROR = StrictMath.log(4);

  private final Group group;
  private final CellField logFactors;
  private final DoubleSupplier timer;
  private double secondsSeen;
  private double lastError;
  private Entities measured;

  CellCosts(Group group, CellField logFactors, DoubleSupplier timer) {
    this.group = group;
    this.logFactors = logFactors;
    this.timer = timer;
    secondsSeen = timer.getAsDouble();
    measured = logFactors.entities();
  }

  /**
   * Collective: takes in the seconds since the last call, and returns a new weight for each own
   * cell.
   */
  public double[] weights() {
    double[] ones = new double[logFactors.entities().ownedCount()];
    Arrays.fill(ones, 1);
    return weights(ones);
  }

  /**
   * Collective: as {@link #weights()}, where the program can guess what each cell costs, such as
   * from its particles. The measurements then only correct the guess.
   *
   * @param estimates finite and not negative, for each own cell
   */
  public double[] weights(double[] estimates) {
    try (CollectiveCall call = group.begin("CellCosts.weights")) {
      double[] weights = group.agree(() -> predict(estimates));
      double now = timer.getAsDouble();
      double seconds = now < secondsSeen ? now : now - secondsSeen; // It may have been reset.
      secondsSeen = now;
      double weight = Arrays.stream(weights).sum();
      double[] totals = {seconds, weight};
      group.allReduce(Region.of(totals), Reduction.SUM);
      double step = step(StrictMath.log(seconds / totals[0] / (weight / totals[1])));
      double factor = StrictMath.exp(step);
      for (int cell = 0; cell < weights.length; cell++) {
        logFactors.values()[cell] += step;
        weights[cell] *= factor;
      }
      return weights;
    }
  }

  private double[] predict(double[] estimates) {
    double[] weights = DistributedMesh.ofOwnCells("estimates", estimates, logFactors.entities());
    for (int cell = 0; cell < weights.length; cell++) {
      if (!Double.isFinite(weights[cell]) || weights[cell] < 0) {
        throw new IllegalArgumentException(
            "estimates[%d] is %s, but must be finite and not negative"
                .formatted(cell, weights[cell]));
      }
      weights[cell] *= Math.exp(logFactors.values()[cell]);
    }
    return weights;
  }

  /** Returns the median of zero and the last two errors, damped. */
  private double step(double measuredError) {
    double error =
        Double.isNaN(measuredError)
            ? 0
            : Math.max(-LARGEST_ERROR, Math.min(measuredError, LARGEST_ERROR));
    double earlier = measured.equals(logFactors.entities()) ? lastError : 0;
    double step = GAIN * Math.max(Math.min(error, earlier), Math.min(Math.max(error, earlier), 0));
    measured = logFactors.entities();
    lastError = error - step;
    return step;
  }
}
