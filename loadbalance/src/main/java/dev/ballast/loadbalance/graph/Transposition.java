package dev.ballast.loadbalance.graph;

import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/**
 * The entries that leave a rank's vertices and those that reach them, numbered by one halo. Only
 * entries that cross between ranks travel.
 */
final class Transposition {
  // A letter holds the address that an entry leads to, the one that lists it, and the weight.
  private static final int TO = 0;
  private static final int FROM = 1;
  private static final int WEIGHT = 2;
  private static final int WIDTH = 3;

  private final Neighbourhood graph;
  private final Ownership ownership;
  private final long[] letters;
  private final Halo halo;

  /** The number in the new halo of each of the graph's ghosts, then of each letter's sender. */
  private final int[] numbers;

  private final int ghosts;

  /** Collective. */
  Transposition(Neighbourhood graph) {
    this.graph = graph;
    ownership = graph.halo().ownership();
    ghosts = graph.halo().span() - ownership.size();
    Group group = ownership.group();
    letters = SparseAllToAll.deliver(group, group.agree(this::crossings), WIDTH, ownership::owner);
    long[] addresses = group.agree(() -> new long[ghosts + letters.length / WIDTH]);
    Arrays.setAll(
        addresses,
        i ->
            i < ghosts
                ? graph.halo().address(ownership.size() + i)
                : letters[WIDTH * (i - ghosts) + FROM]);
    numbers = group.agree(() -> new int[addresses.length]);
    halo = Halo.reaching(ownership, addresses, numbers);
  }

  /** Returns the new halo, which the caller closes. */
  Halo halo() {
    return halo;
  }

  /** Gives each vertex with those that it lists. */
  void forEachOutgoing(Rows.Sink sink) {
    int size = ownership.size();
    forEachListed(
        (vertex, end, weight) ->
            sink.accept(vertex, end < size ? end : numbers[end - size], weight));
  }

  /** Gives each vertex with those that list it. */
  void forEachIncoming(Rows.Sink sink) {
    forEachListed(
        (from, to, weight) -> {
          if (to < ownership.size()) {
            sink.accept(to, from, weight);
          }
        });
    for (int at = 0; at < letters.length; at += WIDTH) {
      sink.accept(
          ownership.vertex(letters[at + TO]),
          numbers[ghosts + at / WIDTH],
          Double.longBitsToDouble(letters[at + WEIGHT]));
    }
  }

  private long[] crossings() {
    LongArrayList crossings = new LongArrayList();
    forEachListed(
        (vertex, end, weight) -> {
          if (end >= ownership.size()) {
            crossings.add(graph.halo().address(end));
            crossings.add(ownership.address(vertex));
            crossings.add(Double.doubleToRawLongBits(weight));
          }
        });
    return crossings.toLongArray();
  }

  private void forEachListed(Rows.Sink sink) {
    int[] offsets = graph.edges().offsets();
    int[] ends = graph.edges().ends();
    for (int vertex = 0; vertex < ownership.size(); vertex++) {
      for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        sink.accept(vertex, ends[edge], graph.weight(edge));
      }
    }
  }
}
