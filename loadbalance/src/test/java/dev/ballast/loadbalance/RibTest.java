package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class RibTest extends GeometricContract {
  RibTest() {
    super(Method.RIB);
  }

  @Test
  void cutsAStripAcrossHoweverItLies() {
    Problem flat = Problem.grid(64, 8);
    for (int trial = 0; trial < 12; trial++) {
      int dimensions = 2 + trial % 2;
      double turn = random.nextDouble(2 * Math.PI);
      double tilt = dimensions == 2 ? 0 : random.nextDouble(2 * Math.PI);
      double unit = Math.scalb(1.0, random.nextInt(-900, 900));
      Problem askew = new Problem(flat.ids, dimensions, new double[flat.size()][]);
      askew.neighbours = flat.neighbours;
      for (int i = 0; i < flat.size(); i++) {
        double[] at = flat.positions[i];
        double x = unit * (1e6 + at[0] * Math.cos(turn) - at[1] * Math.sin(turn));
        double y = unit * (at[0] * Math.sin(turn) + at[1] * Math.cos(turn));
        askew.positions[i] =
            Arrays.copyOf(new double[] {x, y * Math.cos(tilt), y * Math.sin(tilt)}, dimensions);
      }
      assertThat(edgeCut(askew, 8)).as("trial %d", trial).isEqualTo(7 * 8);
    }
  }
}
