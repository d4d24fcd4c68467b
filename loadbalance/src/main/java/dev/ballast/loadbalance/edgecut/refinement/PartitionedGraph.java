package dev.ballast.loadbalance.edgecut.refinement;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.GhostUpdates;
import dev.ballast.loadbalance.multilevel.Anchors;
import dev.ballast.loadbalance.multilevel.Capacities;
import dev.ballast.loadbalance.multilevel.PartLoads;
import dev.ballast.loadbalance.multilevel.Solution;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;

/**
 * A partition of one level while it is being improved. Its loads and its cost are always current,
 * and the same on every rank. A move costs in proportion to the edges of the vertices that move.
 */
final class PartitionedGraph {
  static final int NO_PART = Anchors.NO_PART;

  final WeightedGraph graph;
  final GhostUpdates ghostUpdates;
  final ReverseEdges reverseEdges;
  final PartLoads loads;

  /** Of the vertices and ghosts. Only {@link #move} writes to it. */
  final int[] parts;

  /** Holds every vertex with a neighbour in another part, and some that had one. */
  final VertexSet border;

  /** The vertices whose neighbourhood has changed since this set was last emptied. */
  final VertexSet changed;

  private long twiceTheCost;

  /** Where each vertex and ghost is going, during a move. */
  private final int[] pending;

  /** The moves since the last {@link #keep}: a vertex, then the part that it left. */
  private final IntArrayList journal = new IntArrayList();

  /** Collective. */
  PartitionedGraph(WeightedGraph graph, Capacities capacities, int[] ownParts) {
    this.graph = graph;
    loads = new PartLoads(capacities);
    Group group = graph.group();
    parts = graph.halo().extend(ownParts);
    ghostUpdates = new GhostUpdates(graph.halo());
    reverseEdges = group.agree(() -> new ReverseEdges(graph));
    border = new VertexSet(graph.size());
    changed = new VertexSet(graph.size());
    pending = group.agree(() -> new int[graph.span()]);
    Arrays.fill(pending, NO_PART);
    settle(tally());
  }

  private long tally() {
    long sum = 0;
    int[] offsets = graph.offsets();
    int[] ends = graph.ends();
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      int part = parts[vertex];
      long cut = 0;
      for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        if (parts[ends[edge]] != part) {
          cut += graph.edgeWeight(edge);
        }
      }
      if (cut > 0) {
        border.add(vertex);
      }
      loads.add(part, graph.weight(vertex));
      sum += cut + 2 * graph.anchors().cost(vertex, part);
    }
    return sum;
  }

  private void settle(long twiceTheRise) {
    loads.settle(graph.group());
    twiceTheCost += graph.group().allReduce(twiceTheRise, Reduction.SUM);
  }

  long cost() {
    return twiceTheCost / 2;
  }

  Solution solution() {
    return new Solution(Arrays.copyOf(parts, graph.size()), loads.score(cost()));
  }

  /** Collective: moves all ranks' vertices at once. Each is listed once, and changes part. */
  void move(IntArrayList vertices, IntUnaryOperator destination) {
    IntArrayList moving = new IntArrayList(vertices);
    for (int i = 0; i < vertices.size(); i++) {
      pending[vertices.getInt(i)] = destination.applyAsInt(vertices.getInt(i));
    }
    ghostUpdates.publish(
        vertices,
        vertex -> pending[vertex],
        vertex -> 0,
        (ghost, part, unused) -> {
          pending[ghost] = part;
          moving.add(ghost);
        });
    long twiceTheRise = 0;
    for (int i = 0; i < vertices.size(); i++) {
      twiceTheRise += account(vertices.getInt(i));
    }
    IntConsumer markChanged = this::markChanged;
    for (int i = 0; i < moving.size(); i++) {
      int vertex = moving.getInt(i);
      parts[vertex] = pending[vertex];
      pending[vertex] = NO_PART;
      reverseEdges.forEachOwnNeighbour(vertex, markChanged);
    }
    settle(twiceTheRise);
  }

  private long account(int vertex) {
    int from = parts[vertex];
    int to = pending[vertex];
    long twiceTheRise = 2 * (graph.anchors().cost(vertex, to) - graph.anchors().cost(vertex, from));
    for (int edge = graph.offsets()[vertex]; edge < graph.offsets()[vertex + 1]; edge++) {
      int end = graph.ends()[edge];
      boolean stays = pending[end] == NO_PART;
      long before = from == parts[end] ? 0 : graph.edgeWeight(edge);
      long after = to == (stays ? parts[end] : pending[end]) ? 0 : graph.edgeWeight(edge);
      // A neighbour that moves too accounts for its own half of the edge.
      twiceTheRise += (stays ? 2 : 1) * (after - before);
    }
    loads.move(from, to, graph.weight(vertex));
    journal.add(vertex);
    journal.add(from);
    markChanged(vertex);
    return twiceTheRise;
  }

  private void markChanged(int vertex) {
    border.add(vertex);
    changed.add(vertex);
  }

  /** Makes this the state that {@link #revert} goes back to. */
  void keep() {
    journal.clear();
  }

  /** Collective: undoes the moves since the last {@link #keep}. */
  void revert() {
    IntArrayList changed = new IntArrayList();
    Int2IntOpenHashMap kept = new Int2IntOpenHashMap(journal.size() / 2);
    for (int at = 0; at < journal.size(); at += 2) {
      int vertex = journal.getInt(at);
      if (!kept.containsKey(vertex)) {
        kept.put(vertex, journal.getInt(at + 1));
        if (journal.getInt(at + 1) != parts[vertex]) {
          changed.add(vertex);
        }
      }
    }
    move(changed, kept);
    keep();
  }
}
