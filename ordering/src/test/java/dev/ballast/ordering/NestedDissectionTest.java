package dev.ballast.ordering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.loadbalance.Workload;
import dev.ballast.loadbalance.graph.Neighbourhood;
import dev.ballast.loadbalance.input.Input;
import dev.ballast.ordering.dissection.Dissection;
import dev.ballast.ordering.dissection.Strategy;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NestedDissectionTest {
  private final Random random = new Random(1);
  private volatile Ordering latest;

  /** Checks the inverse, and keeps one rank's result. */
  private long[] order(
      Sample graph, int ranks, BiFunction<Communicator, Workload, Ordering> method) {
    long[] inverse = new long[graph.size()];
    long[] positions =
        graph.onRanks(
            ranks,
            random,
            (comm, work, hand) -> {
              Ordering ordering = method.apply(comm, work);
              assertThat(ordering.firstPosition())
                  .isEqualTo(comm.exclusiveScan(hand.length, Reduction.SUM));
              System.arraycopy(
                  ordering.inverse(), 0, inverse, (int) ordering.firstPosition(), hand.length);
              latest = ordering;
              return ordering.positions();
            });
    assertThat(Arrays.stream(positions).map(position -> inverse[(int) position]).toArray())
        .isEqualTo(graph.ids());
    return positions;
  }

  private long[] order(Sample graph, int ranks) {
    return order(graph, ranks, (comm, work) -> NestedDissection.builder(comm).build().order(work));
  }

  /** Even a small graph then takes the way of a large one. */
  private static Ordering inTinyPieces(Communicator comm, Workload work) {
    Input input = Input.check(comm, work.objects());
    try (Neighbourhood graph = Neighbourhood.of(input)) {
      return new Ordering(
          graph,
          input.local().ids(),
          Dissection.of(
              graph.edges(), input.local().ids(), new Strategy(input.total(), 40, 20, 0), 30));
    }
  }

  /** Eliminates vertex by vertex, passing each column's rows on to the first of them. */
  private void assertFillAndTree(Sample graph, long[] positions) {
    List<TreeSet<Integer>> columns =
        Stream.generate(TreeSet<Integer>::new).limit(graph.size()).toList();
    SeparatorTree tree = latest.tree();
    int[] blocks = new int[graph.size()];
    for (int block = 0; block < tree.blockCount(); block++) {
      assertThat(tree.start(block)).isEqualTo(block == 0 ? 0 : tree.end(block - 1));
      assertThat(tree.parent(block) > block).isEqualTo(block + 1 < tree.blockCount());
      Arrays.fill(blocks, (int) tree.start(block), (int) tree.end(block), block);
    }
    assertThat(tree.end(tree.blockCount() - 1)).isEqualTo(graph.size());
    Set<Integer> parents =
        IntStream.range(0, tree.blockCount()).map(tree::parent).boxed().collect(Collectors.toSet());
    assertThat(tree.leaves())
        .isEqualTo(
            IntStream.range(0, tree.blockCount())
                .filter(block -> !parents.contains(block))
                .toArray());
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      for (int end : graph.rows().get(vertex)) {
        if (positions[end] > positions[vertex]) {
          columns.get((int) positions[vertex]).add((int) positions[end]);
          int ancestor = blocks[(int) positions[vertex]];
          while (ancestor < blocks[(int) positions[end]]) {
            ancestor = tree.parent(ancestor);
          }
          assertThat(ancestor)
              .as("the block at an edge's later end")
              .isEqualTo(blocks[(int) positions[end]]);
        }
      }
    }
    long nonzeros = 0;
    double operations = 0;
    for (TreeSet<Integer> column : columns) {
      nonzeros += column.size();
      operations += column.size() * (column.size() - 1.0);
      if (!column.isEmpty()) {
        columns.get(column.pollFirst()).addAll(column);
        column.clear();
      }
    }
    assertThat(latest.nonzeros()).isEqualTo(nonzeros);
    assertThat(latest.operations()).isEqualTo(operations);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void ordersAwkwardGraphsAlikeAtAnyRankCount(boolean tinyPieces) {
    BiFunction<Communicator, Workload, Ordering> method =
        tinyPieces
            ? NestedDissectionTest::inTinyPieces
            : (comm, work) -> NestedDissection.builder(comm).build().order(work);
    for (int seed = 0; seed < 40; seed++) {
      random.setSeed(seed);
      Sample graph =
          seed % 8 == 0
              ? Sample.awkward(150, random).withUnknowns(3, random)
              : Sample.awkward(seed % 5 == 0 ? 6 : 700, random);
      if (graph.size() > 0) {
        long[] positions = order(graph, 2 + seed % 3, method);
        assertFillAndTree(graph, positions);
        assertThat(order(graph, 1, method)).as("seed %d", seed).isEqualTo(positions);
      }
    }
  }

  /**
   * George's order takes 829/42 n^3 of these operations for a 9-point grid of side n, and a banded
   * one n^4. A 5-point grid has diagonal separators, which roughly halve that.
   */
  @Test
  void aLargeGridIsOrderedWellAndAlikeAtAnyRankCount() {
    Sample grid = Sample.grid(200, 200, random);
    long[] positions = order(grid, 3);
    assertFillAndTree(grid, positions);
    assertThat(latest.operations()).isLessThan(0.6 * 829 / 42 * 200 * 200 * 200);
    assertThat(order(grid, 1)).isEqualTo(positions);
  }

  @Test
  void theTreesDepthLeavesTheOrderAsItIs() {
    Sample grid = Sample.grid(40, 40, random);
    long[] positions = order(grid, 2);
    for (int depth = 0; depth < 3; depth++) {
      int asked = depth;
      assertThat(
              order(
                  grid,
                  2,
                  (comm, work) ->
                      NestedDissection.builder(comm).treeDepth(asked).build().order(work)))
          .isEqualTo(positions);
      assertThat(latest.tree().leaves()).hasSize(1 << depth);
      assertFillAndTree(grid, positions);
    }
    assertThat(
            order(
                grid,
                2,
                (comm, work) -> NestedDissection.builder(comm).seed(1).build().order(work)))
        .isNotEqualTo(positions);
  }

  @Test
  void aDenseRowComesLastAndAddsNoOtherFill() {
    Sample star = Sample.edgeless(20_000, random);
    IntStream.range(1, 15_000).forEach(leaf -> star.join(0, leaf));
    assertThat(order(star, 2)[0]).isEqualTo(19_999);
    assertThat(latest.nonzeros()).isEqualTo(14_999);
  }

  @Test
  void aDenseRowIsTheRootButTheRowsOfAWideBandAreNot() {
    Sample band = Sample.edgeless(1000, random);
    for (int row = 0; row < band.size(); row++) {
      for (int column = Math.max(0, row - 170); column < row; column++) {
        band.join(row, column);
      }
    }
    order(band, 2);
    assertThat(rootSize()).isLessThanOrEqualTo(170);
    Sample grid = Sample.grid(40, 40, random);
    IntStream.range(1, 500).forEach(other -> grid.join(0, 3 * other));
    assertThat(order(grid, 2)[0]).isEqualTo(1599);
    assertThat(rootSize()).isOne();
  }

  private long rootSize() {
    SeparatorTree tree = latest.tree();
    return tree.end(tree.blockCount() - 1) - tree.start(tree.blockCount() - 1);
  }

  @Test
  void hubsThatAreNotDenseAreSeparatedSoundly() {
    Sample grid = Sample.grid(140, 140, random);
    for (int hub = 0; hub < 6; hub++) {
      int vertex = random.nextInt(grid.size());
      int from = hub % 2 * 9000;
      random
          .ints(900, from, from + (hub < 3 ? 2000 : 10_000))
          .forEach(other -> grid.join(vertex, other));
    }
    long[] positions = order(grid, 3);
    assertFillAndTree(grid, positions);
    assertThat(order(grid, 1)).isEqualTo(positions);
  }

  @Test
  void theUnknownsOfOneNodeStayTogether() {
    Sample graph = Sample.grid(20, 20, random).withUnknowns(3, random);
    IntStream.range(0, 400).forEach(node -> graph.join(3 * node, 3 * node + 1)); // Parallel edges.
    long[] positions = order(graph, 3);
    for (int unknown = 0; unknown < positions.length; unknown++) {
      assertThat(positions[unknown] / 3).isEqualTo(positions[unknown - unknown % 3] / 3);
    }
  }

  @Test
  void noObjectsGiveAnEmptyOrder() {
    assertThat(order(Sample.edgeless(0, random), 2)).isEmpty();
    assertThat(latest.tree().blockCount()).isZero();
    assertThat(latest.nonzeros()).isZero();
  }

  @Test
  void badCallsThrowOnEveryRank() {
    Ranks.run(
        2,
        comm -> {
          Workload bare = Workload.builder(new long[] {comm.rank()}).build();
          assertThatThrownBy(() -> NestedDissection.builder(comm).build().order(bare))
              .hasMessageContaining("needs neighbours");
          assertThatThrownBy(() -> NestedDissection.builder(comm).treeDepth(-1).build().order(bare))
              .hasMessageContaining("treeDepth is -1");
          assertThatThrownBy(
                  () -> NestedDissection.builder(comm).seed(comm.rank()).build().order(bare))
              .hasMessageContaining("seed 1");
          Workload stray =
              Workload.builder(new long[] {comm.rank()})
                  .neighbours(new int[] {0, 1}, new long[] {7L * comm.rank()})
                  .build();
          assertThatThrownBy(() -> NestedDissection.builder(comm).build().order(stray))
              .hasMessageContaining("neighbour 7");
        });
  }
}
