package dev.ballast.loadbalance.edgecut.twoway;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class MaxFlowTest {
  private final Random random = new Random(1);

  @Test
  void findsTheLeastCutsOfABruteForceSearchAsPinsAreAdded() {
    for (int round = 0; round < 1000; round++) {
      Bisection graph = Bisections.random(1 + random.nextInt(9), 0, random);
      MaxFlow flow = new MaxFlow(graph);
      int[] pinned = new int[2];
      for (int step = 0; step < 4; step++) {
        assertIsLeast(flow, graph, pinned);
        for (int pins = random.nextInt(3); pins >= 0; pins--) {
          int vertex = random.nextInt(graph.size());
          int side = random.nextInt(2);
          if (((pinned[0] | pinned[1]) >> vertex & 1) == 0 && flow.tree(vertex) != side) {
            flow.pin(vertex, side);
            pinned[side] |= 1 << vertex;
          }
        }
      }
    }
  }

  /** Sets of vertices are bit masks, and a cut is the set on side 1. */
  private static void assertIsLeast(MaxFlow flow, Bisection graph, int[] pinned) {
    long least = Long.MAX_VALUE;
    int always = 0;
    int ever = 0;
    for (int cut = 0; cut < 1 << graph.size(); cut++) {
      if ((cut & pinned[0]) == 0 && (cut & pinned[1]) == pinned[1]) {
        int sides = cut;
        long cost = Bisections.cost(graph, vertex -> sides >> vertex & 1);
        if (cost <= least) {
          always = cost < least ? cut : always & cut;
          ever = cost < least ? cut : ever | cut;
          least = cost;
        }
      }
    }
    assertThat(flow.maximise(Long.MAX_VALUE)).isEqualTo(least);
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      int expected = (always >> vertex & 1) == 1 ? 1 : (ever >> vertex & 1) == 0 ? 0 : MaxFlow.FREE;
      assertThat(flow.tree(vertex)).isEqualTo(expected);
    }
  }
}
