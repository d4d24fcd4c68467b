package dev.ballast.loadbalance.edgecut.refinement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.loadbalance.edgecut.Sample;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class QuotientGraphTest {
  @Test
  void countsTheBordersOnTheWayToTheNearestStart() {
    Sample grid = Sample.grid(30, 20);
    grid.spread(
        3,
        new Random(1),
        (graph, hand) -> {
          int[] distances = new int[600];
          Arrays.fill(distances, 1, 599, 600);
          QuotientGraph.of(new PartitionedGraph(graph, grid.capacities(600, 1), hand))
              .level(distances);
          int[] expected = new int[600];
          Arrays.setAll(expected, at -> Math.min(at % 30 + at / 30, 48 - at % 30 - at / 30));
          assertThat(distances).isEqualTo(expected);
        });
  }
}
