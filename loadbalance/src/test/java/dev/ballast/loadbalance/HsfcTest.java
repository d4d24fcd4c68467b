package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HsfcTest extends GeometricContract {
  HsfcTest() {
    super(Method.HSFC);
  }

  @Test
  void givesUpACurveThatHasGrownTooCoarseForTheObjects() {
    Problem grid = Problem.grid(16, 16);
    Problem withOutlier = grid.copy();
    withOutlier.positions[255] = new double[] {1e30, 1e30};
    Outcome outcome =
        Outcome.of(
            grid.deal(2, random),
            (comm, hand) -> {
              Balancer balancer = Options.of(method, 16).build(comm);
              Partition previous = balancer.partition(withOutlier.workload(hand));
              return balancer.repartition(grid.workload(hand), previous, new int[hand.length]);
            });
    assertThat(grid.evaluate(outcome.parts(), 16, 1, random)[0].edgeCut()).isEqualTo(6 * 16);
  }

  @Test
  void consecutivePartsAreNeighbours() {
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
      int bits = 6 / dimensions;
      Problem lattice = Problem.cloud(random, 64, dimensions);
      for (int i = 0; i < 64; i++) {
        for (int side = 0; side < dimensions; side++) {
          lattice.positions[i][side] = (i >> (side * bits)) % (1 << bits);
        }
      }
      int[] parts = lattice.partition(method, 64, 3, random);
      double[][] path = new double[64][];
      for (int i = 0; i < 64; i++) {
        path[parts[i]] = lattice.positions[i];
      }
      for (int part = 1; part < 64; part++) {
        double step = 0;
        for (int side = 0; side < dimensions; side++) {
          step += Math.abs(path[part][side] - path[part - 1][side]);
        }
        assertThat(step).as("part %d in %d dimensions", part, dimensions).isEqualTo(1);
      }
    }
  }
}
