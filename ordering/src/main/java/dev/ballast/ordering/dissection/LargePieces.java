package dev.ballast.ordering.dissection;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.transport.Reduction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The top of the tree: splits a distributed graph until every piece is small enough for one rank.
 * All ranks know all these pieces.
 */
final class LargePieces {
  /**
   * Pieces are split together if none is so many times lighter than another, since they are
   * coarsened alike.
   */
  private static final int MOST_UNEVEN = 4;

  final List<Subtree> pieces = new ArrayList<>();

  /** The piece in whose own block each vertex is. */
  final int[] pieceOf;

  /** The pieces that have been split, even if all that they hold is their separator. */
  final BitSet separators = new BitSet();

  private final WeightedGraph graph;
  private final Strategy strategy;

  /** Collective. */
  LargePieces(WeightedGraph graph, Strategy strategy) {
    this.graph = graph;
    this.strategy = strategy;
    pieceOf = graph.group().agree(() -> new int[graph.size()]);
    pieces.add(Subtree.unsplit(0, strategy.total(), 0));
    setDenseRowsAside();
    for (int[] due = due(); due.length > 0; due = due()) {
      split(due);
    }
  }

  private void setDenseRowsAside() {
    long denseDegree = Strategy.denseDegree(graph);
    IntPredicate sparse = vertex -> graph.degree(vertex) <= denseDegree;
    long weight =
        graph
            .group()
            .allReduce(
                IntStream.range(0, graph.size()).filter(sparse).mapToLong(graph::weight).sum(),
                Reduction.SUM);
    if (weight < strategy.total()) {
      int rest = split(0, weight, 0)[0];
      Arrays.setAll(pieceOf, vertex -> sparse.test(vertex) ? rest : 0);
    }
  }

  private int[] due() {
    int[] large =
        IntStream.range(0, pieces.size())
            .filter(piece -> !separators.get(piece) && weight(piece) > strategy.largestLocal())
            .toArray();
    long heaviest = Arrays.stream(large).mapToLong(this::weight).max().orElse(0);
    return Arrays.stream(large).filter(piece -> MOST_UNEVEN * weight(piece) >= heaviest).toArray();
  }

  private long weight(int piece) {
    return pieces.get(piece).weight();
  }

  private void split(int[] due) {
    int[] placeOf = new int[pieces.size()];
    Arrays.setAll(placeOf, piece -> Arrays.binarySearch(due, piece));
    int[] members =
        IntStream.range(0, graph.size()).filter(vertex -> placeOf[pieceOf[vertex]] >= 0).toArray();
    int[] places = Arrays.stream(members).map(vertex -> placeOf[pieceOf[vertex]]).toArray();
    try (WeightedGraph together = PieceGraph.of(graph, members, places)) {
      LargeSeparators search =
          new LargeSeparators(
              together, Arrays.stream(due).mapToObj(pieces::get).toList(), strategy);
      int[] sides = search.find();
      long[] loads = search.loads(together, sides);
      int[][] successors = new int[due.length][];
      Arrays.setAll(
          successors,
          place ->
              split(
                  due[place],
                  loads[LargeSeparators.slot(place, 0)],
                  loads[LargeSeparators.slot(place, 1)]));
      for (int i = 0; i < members.length; i++) {
        pieceOf[members[i]] = successors[places[i]][sides[i]];
      }
    }
  }

  /**
   * Adds a piece for each side that has any weight. Returns the piece of each side, and of the
   * separator.
   */
  private int[] split(int piece, long... sides) {
    Subtree parent = pieces.get(piece);
    int[] successors = {piece, piece, piece};
    for (int side = 0; side < sides.length; side++) {
      if (sides[side] > 0) {
        successors[side] = pieces.size();
        pieces.add(
            Subtree.unsplit(parent.first() + side * sides[0], sides[side], parent.depth() + 1));
      }
    }
    pieces.set(piece, parent.split(sides[0] + sides[1]));
    separators.set(piece);
    return successors;
  }
}
