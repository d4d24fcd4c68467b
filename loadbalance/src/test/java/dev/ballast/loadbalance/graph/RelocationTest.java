package dev.ballast.loadbalance.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.loadbalance.edgecut.Sample;
import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RelocationTest {
  private final Random random = new Random(1);

  @Test
  void aShuffledGraphComesOutTheSameWithFewGhosts() {
    Sample grid = Sample.grid(200, 200);
    for (int vertex = 0; vertex < 500; vertex++) {
      grid.join(vertex, vertex + 201, 2 + vertex);
    }
    int[] parts = grid.randomParts(5, random);
    grid.spread(
        4,
        random,
        (graph, hand) -> {
          try (Relocation move = Relocation.ifWorthwhile(graph.topology(), graph.edgeWeights())) {
            WeightedGraph moved = graph.movedBy(move);
            int[] vertices =
                Arrays.stream(move.carry(Arrays.stream(hand).asLongStream().toArray()))
                    .mapToInt(vertex -> (int) vertex)
                    .toArray();
            assertThat(move.bringBack(vertices)).isEqualTo(hand);
            assertThat(Sample.of(moved).cost(graph.group().allGather(Sample.pick(parts, vertices))))
                .isEqualTo(grid.cost(parts));
            assertThat(moved.size()).isBetween(grid.size() / 10, grid.size() / 2);
            assertThat(moved.span() - moved.size()).isLessThan(moved.size() / 8);
          }
        });
  }
}
