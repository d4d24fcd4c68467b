package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BlockTest extends WeightedContract {
  BlockTest() {
    super(Method.BLOCK);
  }

  @Test
  void partsAscendWithTheIds() {
    for (int seed = 0; seed < 20; seed++) {
      random.setSeed(seed);
      Problem problem = Problem.awkward(random, random.nextInt(300));
      int[] parts = problem.partition(Options.random(method, 7, random), 3, random).parts();
      assertThat(Problem.pick(parts, problem.inOrderOfId())).as("seed %d", seed).isSorted();
    }
  }

  @Test
  void cutsAPathOfThreeOnce() {
    Problem path = Problem.grid(3, 1);
    int[] parts = path.partition(method, 2, 2, random);
    assertThat(Problem.sizes(parts, 2)).containsExactlyInAnyOrder(1, 2);
    assertThat(path.evaluate(parts, 2, 2, random)[0].edgeCut()).isEqualTo(1);
  }
}
