package dev.ballast.loadbalance.edgecut.connection;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.Records;
import dev.ballast.loadbalance.graph.SparseAllToAll;
import dev.ballast.loadbalance.multilevel.Anchors;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Hands pieces over to the parts next to them. A piece is a <em>host</em>, and stays, if it has a
 * fixed vertex, or is the heaviest in a part that has none. Any other is a <em>stray</em>. Since
 * hosts stay, a stray that goes to one is sure to merge with it.
 */
final class Strays {
  private static final int NO_PART = Anchors.NO_PART;

  /** A tie's fields: a stray's root, a part, and the weight of the edges to that part's hosts. */
  private static final int WIDTH = 3;

  private Strays() {}

  /**
   * Collective: returns the parts once each stray has gone where it is most strongly tied, whatever
   * the loads; or null if no stray touches a host.
   */
  static int @Nullable [] handOver(Pieces pieces) {
    WeightedGraph graph = pieces.graph;
    Group group = graph.group();
    int[] hosts = hosts(pieces);
    long[] ties = group.agree(() -> ties(pieces, hosts));
    if (group.allReduce(ties.length, Reduction.MAX) == 0) {
      return null;
    }
    long[] arrived = SparseAllToAll.deliver(group, ties, WIDTH, graph.ownership()::owner);
    long[] destinations = pieces.atRoots(group.agree(() -> strongest(graph, arrived)));
    int[] parts = group.agree(() -> new int[graph.size()]);
    for (int vertex = 0; vertex < parts.length; vertex++) {
      int destination = (int) destinations[pieces.of(vertex)];
      parts[vertex] = destination == NO_PART ? pieces.parts[vertex] : destination;
    }
    return parts;
  }

  /** Collective: returns the part of each vertex and ghost of a host, and no part for the rest. */
  private static int[] hosts(Pieces pieces) {
    WeightedGraph graph = pieces.graph;
    long[] weights = pieces.weights();
    long[] keys = pieces.keys();
    long[] fixed = pieces.fixedVertices();
    IntToLongFunction claim = piece -> fixed[piece] > 0 ? Long.MAX_VALUE : weights[piece];
    long[] best = greatestByPart(pieces, claim);
    IntPredicate leads = piece -> claim.applyAsLong(piece) == best[pieces.part(piece)];
    long[] winners =
        greatestByPart(pieces, piece -> leads.test(piece) ? keys[piece] : Long.MIN_VALUE);
    int[] hosts = graph.group().agree(() -> new int[graph.span()]);
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      int piece = pieces.of(vertex);
      int part = pieces.part(piece);
      hosts[vertex] = fixed[piece] > 0 || keys[piece] == winners[part] ? part : NO_PART;
    }
    graph.halo().update(hosts);
    return hosts;
  }

  private static long[] greatestByPart(Pieces pieces, IntToLongFunction ofPiece) {
    long[] greatest = new long[pieces.partCount];
    Arrays.fill(greatest, Long.MIN_VALUE);
    for (int piece = 0; piece < pieces.count(); piece++) {
      int part = pieces.part(piece);
      greatest[part] = Math.max(greatest[part], ofPiece.applyAsLong(piece));
    }
    pieces.graph.group().allReduce(Region.of(greatest), Reduction.MAX);
    return greatest;
  }

  /** Returns this rank's share of each tie. */
  private static long[] ties(Pieces pieces, int[] hosts) {
    WeightedGraph graph = pieces.graph;
    Long2LongOpenHashMap weights = new Long2LongOpenHashMap();
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      if (hosts[vertex] != NO_PART) {
        continue;
      }
      for (int edge = graph.offsets()[vertex]; edge < graph.offsets()[vertex + 1]; edge++) {
        int part = hosts[graph.ends()[edge]];
        if (part != NO_PART) {
          weights.addTo((long) pieces.of(vertex) * pieces.partCount + part, graph.edgeWeight(edge));
        }
      }
    }
    LongArrayList ties = new LongArrayList(WIDTH * weights.size());
    weights
        .long2LongEntrySet()
        .fastForEach(
            tie -> {
              ties.add(pieces.root((int) (tie.getLongKey() / pieces.partCount)));
              ties.add(tie.getLongKey() % pieces.partCount);
              ties.add(tie.getLongValue());
            });
    return ties.toLongArray();
  }

  /** Returns at each root the part of its strongest tie, the lowest among equals. */
  private static long[] strongest(WeightedGraph graph, long[] shares) {
    long[] ties = Records.sorted(shares, WIDTH);
    long[] destinations = new long[graph.size()];
    Arrays.fill(destinations, NO_PART);
    long strongest = 0;
    for (int at = 0; at < ties.length; ) {
      long root = ties[at];
      long part = ties[at + 1];
      long weight = 0;
      for (; at < ties.length && ties[at] == root && ties[at + 1] == part; at += WIDTH) {
        weight += ties[at + 2];
      }
      int vertex = graph.ownership().vertex(root);
      if (destinations[vertex] == NO_PART || weight > strongest) {
        destinations[vertex] = part;
        strongest = weight;
      }
    }
    return destinations;
  }
}
