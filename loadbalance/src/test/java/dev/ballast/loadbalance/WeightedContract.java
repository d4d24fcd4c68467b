package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What a method promises if it heeds weights and target sizes. */
abstract class WeightedContract extends MethodContract {
  WeightedContract(Method method) {
    super(method);
  }

  /**
   * Returns the most that the method lets a part weigh. This bound is that of recursive bisection,
   * where each cut misses by less than the heaviest object or group, and the parts on the heavy
   * side share the excess: 1/2 + 1/3 + 1/5 + 1/9... of it, if they are equal.
   */
  double mostWeight(double target, double heaviest, Options options) {
    int levels = Integer.SIZE - Integer.numberOfLeadingZeros(options.parts() - 1);
    return target + heaviest * (options.targetSizes() == null ? Math.min(levels, 1.27) : levels);
  }

  @Override
  void assertBalanced(Problem problem, Options options, Outcome outcome, String label) {
    double[] loads = problem.loads(outcome.parts(), options.parts());
    double total = Arrays.stream(loads).sum();
    double heaviest = Arrays.stream(problem.unitWeights()).max().orElse(0);
    for (int part = 0; part < loads.length; part++) {
      assertThat(loads[part])
          .as("part %d, %s", part, label)
          .isLessThanOrEqualTo(mostWeight(total * options.share(part), heaviest, options));
    }
  }

  @Test
  void meetsUnequalTargetsWithUnequalWeights() {
    Problem grid = Problem.grid(50, 40);
    grid.weights = IntStream.range(0, 2000).mapToDouble(i -> 0.1 + i / 1000.0).toArray();
    Options options = Options.sized(method, 0.1, 0.45, 0, 0.2, 0.25);
    Outcome outcome = grid.partition(options, 3, random);
    assertSound(grid, options, outcome, "a ramp");
    assertBalanced(grid, options, outcome, "a ramp");
    assertThat(outcome.partition().toleranceMiss()).isEmpty();
  }

  @Test
  void theUnitOfTargetSizesDoesNotMatter() {
    Problem grid = Problem.grid(10, 6);
    for (double unit : new double[] {1, 0.1, Double.MIN_VALUE, 0x1p1022}) {
      Options options = Options.sized(method, unit, 3 * unit, 2 * unit);
      assertThat(grid.partition(options, 2, random).sizes())
          .as("unit %s", unit)
          .containsExactly(10, 30, 20);
    }
  }

  @Test
  void aGroupWeighsAsMuchAsItsMembers() {
    Problem grid = Problem.grid(40, 40);
    grid.groups = LongStream.range(0, 1600).map(i -> i < 800 ? i / 4 : -1).toArray();
    assertThat(grid.partition(Options.of(method, 4), 3, random).partition().toleranceMiss())
        .isEmpty();
  }
}
