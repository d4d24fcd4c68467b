package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ballast.transport.Ranks;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What the methods that cut space promise, beside their {@link Cuts}. */
abstract class GeometricContract extends WeightedContract {
  GeometricContract(Method method) {
    super(method);
  }

  @Test
  void equalObjectsGiveSizesWithinOneOfEachOther() {
    for (int seed = 0; seed < 40; seed++) {
      random.setSeed(seed);
      Problem problem = Problem.awkward(random, random.nextInt(500));
      problem.weights = null;
      int partCount = 1 + random.nextInt(40);
      int fewest = problem.size() / partCount;
      assertThat(Problem.sizes(problem.partition(method, partCount, 2, random), partCount))
          .as("seed %d", seed)
          .matches(sizes -> Arrays.stream(sizes).allMatch(n -> n == fewest || n == fewest + 1));
    }
  }

  @Test
  void cutsAPathOfThreeOnce() {
    Problem path = Problem.grid(3, 1);
    int[] parts = path.partition(method, 2, 2, random);
    assertThat(Problem.sizes(parts, 2)).containsExactlyInAnyOrder(1, 2);
    assertThat(path.evaluate(parts, 2, 2, random)[0].edgeCut()).isEqualTo(1);
  }

  @Test
  void cutsALineIntoStretchesInAnyDimensions() {
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
      for (int side = 0; side < dimensions; side++) {
        Problem line = Problem.cloud(random, 60, dimensions);
        for (int i = 0; i < 60; i++) {
          Arrays.fill(line.positions[i], 5);
          line.positions[i][side] = 7 * i % 60;
        }
        int[] parts = line.partition(method, 5, 2, random);
        assertThat(parts)
            .as("along side %d of %d", side, dimensions)
            .isEqualTo(IntStream.range(0, 60).map(i -> 7 * i % 60 / 12).toArray());
      }
    }
  }

  @Test
  void cutsASquareIntoSquaresOnAnyPlaneOfTwoAxes() {
    Problem flat = Problem.grid(16, 16);
    assertThat(edgeCut(flat, 16)).isEqualTo(6 * 16);
    for (int across = 0; across < 3; across++) {
      Problem solid = new Problem(flat.ids, 3, new double[256][3]);
      solid.neighbours = flat.neighbours;
      for (int i = 0; i < 256; i++) {
        solid.positions[i][across] = -3;
        solid.positions[i][(across + 1) % 3] = flat.positions[i][0];
        solid.positions[i][(across + 2) % 3] = flat.positions[i][1];
      }
      assertThat(edgeCut(solid, 16)).as("across side %d", across).isEqualTo(6 * 16);
    }
  }

  @Test
  void cutsALongStripAcross() {
    assertThat(edgeCut(Problem.grid(64, 4), 8)).isEqualTo(7 * 4);
    assertThat(edgeCut(Problem.grid(4, 64), 8)).isEqualTo(7 * 4);
  }

  @Test
  void placesAGroupAmongTheObjectsAroundIt() {
    Problem grid = Problem.grid(64, 4);
    grid.groups = LongStream.range(0, 256).map(i -> i % 5 == 0 ? -1 : i / 2).toArray();
    assertThat(edgeCut(grid, 4)).isEqualTo(3 * 4);
  }

  @Test
  void needsCoordinates() {
    Ranks.run(
        2,
        comm -> {
          Balancer balancer = Options.of(method, 2).build(comm);
          assertThatIllegalArgumentException()
              .isThrownBy(() -> balancer.partition(Workload.builder(new long[comm.rank()]).build()))
              .withMessageContaining(method + " needs coordinates");
        });
  }

  double edgeCut(Problem problem, int partCount) {
    int[] parts = problem.partition(method, partCount, 3, random);
    return problem.evaluate(parts, partCount, 1, random)[0].edgeCut();
  }
}
