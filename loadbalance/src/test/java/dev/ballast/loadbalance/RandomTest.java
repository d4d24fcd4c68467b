package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RandomTest extends WeightedContract {
  RandomTest() {
    super(Method.RANDOM);
  }

  @Test
  void scattersNeighbours() {
    Problem grid = Problem.grid(50, 50);
    Quality quality = grid.evaluate(grid.partition(method, 4, 2, random), 4, 1, random)[0];
    assertThat(quality.edgeCut() / (double) quality.edges()).isBetween(0.72, 0.78);
  }

  @Test
  void anotherSeedGivesUnrelatedParts() {
    Problem grid = Problem.grid(50, 50);
    int[] first = grid.partition(method, 4, 2, random);
    int[] second = grid.partition(Options.of(method, 4).withSeed(1), 2, random).parts();
    assertThat(IntStream.range(0, 2500).filter(i -> first[i] == second[i]).count())
        .isBetween(550L, 700L);
  }
}
