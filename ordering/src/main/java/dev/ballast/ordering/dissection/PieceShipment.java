package dev.ballast.ordering.dissection;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.EdgeWeights;
import dev.ballast.loadbalance.graph.InducedSubgraphs;
import dev.ballast.loadbalance.graph.Subgraph;
import dev.ballast.ordering.separator.LocalGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/**
 * Takes vertices to one rank for each piece, with their keys, weights and sides.
 *
 * @param pieces of the vertices and ghosts; negative for those that stay
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PieceShipment(
    WeightedGraph graph,
    int[] pieces,
    IntUnaryOperator rankOfPiece,
    IntToLongFunction weightOf,
    IntUnaryOperator sideOf)
    implements InducedSubgraphs.Blocks {
  private static final int KEY = 0;
  private static final int WEIGHT = 1;
  private static final int SIDE = 2;
  private static final int FIELDS = 3;

  /** What a rank does with a piece. */
  interface Job {
    /** Returns a label for each vertex. They come in order of key. */
    int[] label(int piece, LocalGraph graph, byte[] sides);
  }

  /** Returns the shipment of every vertex, as it is. */
  static PieceShipment whole(WeightedGraph graph, int[] ownPieces, IntUnaryOperator rankOfPiece) {
    return new PieceShipment(
        graph, graph.halo().extend(ownPieces), rankOfPiece, graph::weight, vertex -> 0);
  }

  /** Collective: replaces the label of each vertex that travels, and returns the labels. */
  int[] relabel(int[] labels, Job job) {
    IntArrayList members = new IntArrayList();
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      if (pieces[vertex] >= 0) {
        members.add(vertex);
      }
    }
    int[] found =
        new InducedSubgraphs(graph.topology(), graph.edgeWeights(), members, this, 1)
            .label(
                block ->
                    job.label(
                        (int) block.block(),
                        new LocalGraph(
                            block.offsets(),
                            block.ends(),
                            EdgeWeights.of(block.edgeWeights()),
                            block.fields()[WEIGHT]),
                        sides(block)));
    for (int i = 0; i < found.length; i++) {
      labels[members.getInt(i)] = found[i];
    }
    return labels;
  }

  private static byte[] sides(Subgraph block) {
    byte[] sides = new byte[block.size()];
    for (int vertex = 0; vertex < sides.length; vertex++) {
      sides[vertex] = (byte) block.fields()[SIDE][vertex];
    }
    return sides;
  }

  @Override
  public long of(int vertex) {
    return pieces[vertex];
  }

  @Override
  public int rank(long piece) {
    return rankOfPiece.applyAsInt((int) piece);
  }

  @Override
  public int fields() {
    return FIELDS;
  }

  @Override
  public void describe(int vertex, long[] into, int at) {
    into[at + KEY] = graph.keys()[vertex];
    into[at + WEIGHT] = weightOf.applyAsLong(vertex);
    into[at + SIDE] = sideOf.applyAsInt(vertex);
  }
}
