package dev.ballast.ordering.dissection;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.DistributedGraph;
import dev.ballast.loadbalance.graph.EdgeWeights;
import dev.ballast.loadbalance.graph.Hashes;
import dev.ballast.loadbalance.graph.Relocation;
import dev.ballast.loadbalance.multilevel.Anchors;
import dev.ballast.loadbalance.multilevel.VertexWeights;
import dev.ballast.ordering.separator.LocalGraph;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.Internal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * A distributed graph in the order of nested dissection.
 *
 * @param positions of this rank's vertices
 * @param large the pieces that all ranks know, whose own blocks hold every position once
 * @param reported this rank's share of all subtrees down to the depth that was asked for
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record Dissection(long[] positions, List<Subtree> large, List<Subtree> reported) {
  /** Collective: takes a graph of at least one vertex, and the ids of this rank's. */
  public static Dissection of(DistributedGraph listed, long[] ids, Strategy strategy, int depth) {
    DistributedGraph edges = listed.group().agree(listed::withoutParallelEdges);
    long[] keys =
        edges
            .halo()
            .extend(
                edges
                    .group()
                    .agree(
                        () ->
                            Arrays.stream(ids)
                                .map(id -> Hashes.of(strategy.seed(), id))
                                .toArray()));
    WeightedGraph given =
        new WeightedGraph(
            edges, EdgeWeights.all(1), keys, VertexWeights.ones(ids.length), Anchors.NONE);
    try (Relocation move = Relocation.ifWorthwhile(edges, given.edgeWeights());
        Twins twins = new Twins(move == null ? given : given.movedBy(move))) {
      Dissection merged = ofMerged(twins.graph(), strategy, depth);
      long[] positions = twins.positions(merged.positions);
      return new Dissection(
          move == null ? positions : move.bringBack(positions), merged.large, merged.reported);
    }
  }

  private static Dissection ofMerged(WeightedGraph graph, Strategy strategy, int depth) {
    LargePieces top = new LargePieces(graph, strategy);
    List<Subtree> reported = new ArrayList<>();
    Consumer<Subtree> tree =
        subtree -> {
          if (subtree.depth() <= depth) {
            reported.add(subtree);
          }
        };
    int ranks = graph.group().size();
    int[] offsets =
        PieceShipment.whole(
                graph, top.pieceOf, piece -> top.pieces.get(piece).rank(ranks, strategy.total()))
            .relabel(
                new int[graph.size()],
                (piece, local, unused) ->
                    top.separators.get(piece)
                        ? inTurn(local)
                        : LocalDissection.order(local, top.pieces.get(piece), strategy, tree));
    if (graph.group().rank() == 0) {
      top.separators.stream().mapToObj(top.pieces::get).forEach(tree);
    }
    long[] positions = new long[offsets.length];
    Arrays.setAll(
        positions, vertex -> top.pieces.get(top.pieceOf[vertex]).separator() + offsets[vertex]);
    return new Dissection(positions, top.pieces, reported);
  }

  /** A separator fills in almost wholly, so its own order hardly matters. */
  private static int[] inTurn(LocalGraph separator) {
    int[] weights = Arrays.stream(separator.weights()).mapToInt(Math::toIntExact).toArray();
    return Arrays.copyOf(Rows.offsets(weights), weights.length);
  }
}
