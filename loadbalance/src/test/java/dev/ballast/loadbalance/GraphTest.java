package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class GraphTest extends WeightedContract {
  GraphTest() {
    super(Method.GRAPH);
  }

  @Test
  void aLaxToleranceNeitherStarvesAPartNorRaisesTheCut() {
    for (int length : new int[] {3, 10, 200}) {
      for (long seed = 0; seed < 8; seed++) {
        Problem path = Problem.grid(length, 1);
        Outcome outcome =
            path.partition(Options.of(method, 2).withTolerance(3).withSeed(seed), 2, random);
        assertThat(path.evaluate(outcome.parts(), 2, 1, random)[0].edgeCut()).isEqualTo(1);
        assertThat(Arrays.stream(outcome.sizes()).min().orElseThrow()).isGreaterThan(length / 6);
      }
    }
  }

  /** The tolerance, unless an object is too heavy for the slack: then one such object more. */
  @Override
  double mostWeight(double target, double heaviest, Options options) {
    double limit = target * options.tolerance();
    return (heaviest <= limit - target ? limit : limit + heaviest) * (1 + 1e-9);
  }
}
