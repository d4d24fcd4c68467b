package dev.ballast.ordering.dissection;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.ordering.separator.Separation;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/**
 * The vertices near the separators of a distributed level, found layer by layer. Each side of each
 * piece grows until it has the weight that is wanted, and then by one more layer, which is to stay
 * where it is. So are hubs, whose neighbours would spread the band over the whole graph.
 */
final class Band {
  private static final int MOST_LAYERS = 64;
  private static final int LEAST_HUB_DEGREE = 256;
  private static final int OUTSIDE = -1;

  private final WeightedGraph graph;
  private final int[] sides;
  private final long hubDegree;

  /** Of the vertices and ghosts: the piece of each that is in the band. */
  private final int[] pieces;

  private final BitSet outermost = new BitSet();
  private final IntArrayList queue = new IntArrayList();

  /** By slot: the weight that is still wanted, and what the latest layer has added. */
  private final long[] wanted;

  private final long[] added;

  /** The slots that have their outermost layer. */
  private final BitSet closed = new BitSet();

  /**
   * Collective: takes the side of each vertex, and the weight wanted in each {@linkplain
   * LargeSeparators#slot slot}.
   */
  Band(WeightedGraph graph, int[] sides, long[] wanted) {
    this.graph = graph;
    this.sides = sides;
    this.wanted = wanted;
    added = new long[wanted.length];
    hubDegree = Math.max(LEAST_HUB_DEGREE, Strategy.hubDegree(graph));
    pieces = graph.group().agree(() -> new int[graph.span()]);
    Arrays.fill(pieces, OUTSIDE);
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      if (sides[vertex] == Separation.SEPARATOR && graph.degree(vertex) <= hubDegree) {
        pieces[vertex] = graph.anchors().part(vertex);
        queue.add(vertex);
      }
    }
    for (int layer = 1, done = 0; closed.cardinality() < wanted.length; layer++) {
      if (layer == MOST_LAYERS) {
        Arrays.fill(wanted, 0);
      }
      int front = queue.size();
      graph.halo().sendToOwners(expand(done, front), (vertex, unused) -> reach(vertex));
      done = front;
      account();
    }
    graph.halo().update(pieces);
  }

  /** Returns the ghosts that it has newly reached, each followed by a label that means nothing. */
  private IntArrayList expand(int from, int to) {
    IntArrayList ghosts = new IntArrayList();
    for (int at = from; at < to; at++) {
      int vertex = queue.getInt(at);
      for (int edge = graph.offsets()[vertex]; edge < graph.offsets()[vertex + 1]; edge++) {
        int end = graph.ends()[edge];
        if (end < graph.size()) {
          reach(end);
        } else if (pieces[end] == OUTSIDE) {
          pieces[end] = pieces[vertex];
          ghosts.add(end);
          ghosts.add(0);
        }
      }
    }
    return ghosts;
  }

  private void reach(int vertex) {
    if (pieces[vertex] != OUTSIDE || sides[vertex] == Separation.SEPARATOR) {
      return;
    }
    pieces[vertex] = graph.anchors().part(vertex);
    int slot = LargeSeparators.slot(pieces[vertex], sides[vertex]);
    added[slot] += graph.weight(vertex);
    if (wanted[slot] > 0 && graph.degree(vertex) <= hubDegree) {
      queue.add(vertex);
    } else {
      outermost.set(vertex);
    }
  }

  private void account() {
    graph.group().allReduce(Region.of(added), Reduction.SUM);
    for (int slot = 0; slot < added.length; slot++) {
      if (wanted[slot] <= 0 || added[slot] == 0) {
        closed.set(slot);
      }
      wanted[slot] -= added[slot];
      added[slot] = 0;
    }
  }

  PieceShipment shipment(IntUnaryOperator rankOfPiece) {
    return new PieceShipment(
        graph,
        pieces,
        rankOfPiece,
        vertex -> outermost.get(vertex) ? Separation.FIXED : graph.weight(vertex),
        vertex -> sides[vertex]);
  }
}
