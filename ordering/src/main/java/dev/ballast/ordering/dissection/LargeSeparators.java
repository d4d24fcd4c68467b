package dev.ballast.ordering.dissection;

import dev.ballast.loadbalance.edgecut.coarsening.GraphCoarsener;
import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.Hashes;
import dev.ballast.loadbalance.input.PartTree;
import dev.ballast.loadbalance.multilevel.Effort;
import dev.ballast.loadbalance.multilevel.Frontier;
import dev.ballast.loadbalance.multilevel.Multilevel;
import dev.ballast.loadbalance.multilevel.Shrinkage;
import dev.ballast.loadbalance.multilevel.Solution;
import dev.ballast.ordering.separator.Separation;
import dev.ballast.ordering.separator.Separators;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import java.util.Arrays;
import java.util.List;

/**
 * Separates several large pieces at once, with all ranks. They are coarsened together, and each
 * goes to one rank when it is small. On the way back, the band round each separator goes to one
 * rank to be refined, as in PT-Scotch (Chevalier and Pellegrini, 2008).
 */
final class LargeSeparators {
  private static final int SLOTS = Separation.SEPARATOR + 1;

  /** The band of a coarse level has so many times the separator's weight on each side. */
  private static final int COARSE_BAND = 2;

  private final WeightedGraph finest;
  private final List<Subtree> pieces;
  private final Strategy strategy;

  /**
   * Takes a graph whose vertices are anchored to their pieces, with no edge between two of those.
   */
  LargeSeparators(WeightedGraph finest, List<Subtree> pieces, Strategy strategy) {
    this.finest = finest;
    this.pieces = pieces;
    this.strategy = strategy;
  }

  /** Returns where a table has the entry for one side of a piece, or for its separator. */
  static int slot(int piece, int side) {
    return SLOTS * piece + side;
  }

  /** Collective: returns each vertex's side. */
  int[] find() {
    int count = pieces.size();
    long entries = finest.group().allReduce((long) finest.entries(), Reduction.SUM);
    GraphCoarsener coarsener =
        new GraphCoarsener(
            new Shrinkage(
                pieces.stream().mapToLong(Subtree::weight).sum(),
                (long) strategy.gathered() * count,
                Frontier.within(new PartTree(count), count),
                Effort.standard(finest.total(), entries, count)));
    return new Multilevel<WeightedGraph, Solution>(coarsener, this::separate, this::refine)
        .solve(finest, strategy.seedOf(pieces.get(0)))
        .parts();
  }

  private Solution separate(WeightedGraph coarsest, long seed) {
    return Solution.unscored(
        PieceShipment.whole(coarsest, coarsest.anchors().parts(), this::rankOf)
            .relabel(
                new int[coarsest.size()],
                (piece, graph, unused) ->
                    labels(
                        Separators.find(
                            graph, Strategy.TRIES_IF_GATHERED, Hashes.of(seed, piece)))));
  }

  private Solution refine(WeightedGraph level, Solution solution, long unused) {
    int[] sides = solution.parts();
    boolean withFlows = level.total() == finest.total();
    long[] loads = loads(level, sides);
    long[] wanted = new long[loads.length];
    for (int piece = 0; piece < pieces.size(); piece++) {
      long separator = loads[slot(piece, Separation.SEPARATOR)];
      Arrays.fill(
          wanted,
          slot(piece, 0),
          slot(piece, Separation.SEPARATOR),
          withFlows
              ? Separators.band(separator, pieces.get(piece).weight())
              : COARSE_BAND * separator);
    }
    new Band(level, sides, wanted)
        .shipment(this::rankOf)
        .relabel(
            sides,
            (piece, band, given) ->
                labels(
                    Separators.refine(
                        new Separation(
                            band,
                            given,
                            Arrays.copyOfRange(loads, slot(piece, 0), slot(piece + 1, 0))),
                        withFlows)));
    return solution;
  }

  /** Collective: returns the weight in each slot. */
  long[] loads(WeightedGraph level, int[] sides) {
    long[] loads = new long[SLOTS * pieces.size()];
    for (int vertex = 0; vertex < level.size(); vertex++) {
      loads[slot(level.anchors().part(vertex), sides[vertex])] += level.weight(vertex);
    }
    level.group().allReduce(Region.of(loads), Reduction.SUM);
    return loads;
  }

  private int rankOf(int piece) {
    return (int) ((long) piece * finest.group().size() / pieces.size());
  }

  private static int[] labels(Separation separation) {
    int[] labels = new int[separation.sides().length];
    Arrays.setAll(labels, separation::side);
    return labels;
  }
}
