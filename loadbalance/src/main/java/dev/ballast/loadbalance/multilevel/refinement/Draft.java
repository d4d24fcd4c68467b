package dev.ballast.loadbalance.multilevel.refinement;

import dev.ballast.loadbalance.graph.Bulletin;
import dev.ballast.loadbalance.multilevel.model.Anchors;
import dev.ballast.loadbalance.multilevel.model.Capacities;
import dev.ballast.loadbalance.multilevel.model.Graph;
import dev.ballast.loadbalance.multilevel.model.Score;
import dev.ballast.loadbalance.multilevel.model.Solution;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A partition of one level while it is being improved. Its loads and its cost are always current,
 * and the same on every rank. A move costs in proportion to the edges of the vertices that move.
 */
final class Draft {
  static final int NO_PART = Anchors.NO_PART;

  final Graph graph;
  final Bulletin bulletin;
  final Reach reach;
  final long[] targets;
  final long[] limits;

  /** Of the vertices and ghosts. Only {@link #move} writes to it. */
  final int[] parts;

  /** Holds every vertex with a neighbour in another part, and some that had one. */
  final VertexSet border;

  /** The vertices whose neighbourhood has changed since this set was last emptied. */
  final VertexSet stirred;

  /** Each part's load, then each part's vertices, then twice the cost. */
  private final long[] tallies;

  /** Where each vertex and ghost is going, during a move. */
  private final int[] pending;

  /** The moves since the last {@link #keep}: a vertex, then the part that it left. */
  private final IntArrayList journal = new IntArrayList();

  /** Collective. */
  Draft(Graph graph, Capacities capacities, int[] ownParts) {
    this.graph = graph;
    targets = capacities.targets();
    limits = capacities.limits().clone();
    Group group = graph.group();
    parts = graph.halo().extend(ownParts);
    bulletin = new Bulletin(graph.halo());
    reach = group.agree(() -> new Reach(graph));
    border = new VertexSet(graph.size());
    stirred = new VertexSet(graph.size());
    pending = group.agree(() -> new int[graph.span()]);
    Arrays.fill(pending, NO_PART);
    tallies = tally();
    group.allReduce(Region.of(tallies), Reduction.SUM);
  }

  private long[] tally() {
    long[] sums = new long[2 * partCount() + 1];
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
      sums[part] += graph.weights()[vertex];
      sums[partCount() + part]++;
      sums[2 * partCount()] += cut + 2 * graph.anchors().cost(vertex, part);
    }

    return sums;
  }

  int partCount() {
    return limits.length;
  }

  long load(int part) {
    return tallies[part];
  }

  /** Returns how much more a part may take; negative if it is overloaded. */
  long room(int part) {
    return limits[part] - tallies[part];
  }

  long floor(int part) {
    return Capacities.floor(targets[part], limits[part]);
  }

  long vertices(int part) {
    return tallies[partCount() + part];
  }

  long cost() {
    return tallies[2 * partCount()] / 2;
  }

  /** Returns the weight above the limits, in all parts together. */
  long excess() {
    long excess = 0;
    for (int part = 0; part < partCount(); part++) {
      excess += Math.max(0, -room(part));
    }
    return excess;
  }

  int emptyParts() {
    int empty = 0;
    for (int part = 0; part < partCount(); part++) {
      empty += vertices(part) == 0 ? 1 : 0;
    }
    return empty;
  }

  /** Returns the parts as they are, scored against the limits that the draft began with. */
  Solution solution(Capacities capacities) {
    long excess =
        IntStream.range(0, partCount())
            .mapToLong(part -> Math.max(0, load(part) - capacities.limits()[part]))
            .sum();
    return new Solution(
        Arrays.copyOf(parts, graph.size()), new Score(emptyParts(), excess, cost()));
  }

  /**
   * Raises each limit that is broken to the part's load, once nothing more can be done about it.
   */
  void acceptOverloads() {
    Arrays.setAll(limits, part -> Math.max(limits[part], load(part)));
  }

  /** Collective: moves all ranks' vertices at once. Each is listed once, and changes part. */
  void move(IntArrayList vertices, IntUnaryOperator destination) {
    IntArrayList moving = new IntArrayList(vertices);
    for (int i = 0; i < vertices.size(); i++) {
      pending[vertices.getInt(i)] = destination.applyAsInt(vertices.getInt(i));
    }
    bulletin.publish(
        vertices,
        vertex -> pending[vertex],
        vertex -> 0,
        (ghost, part, unused) -> {
          pending[ghost] = part;
          moving.add(ghost);
        });
    long[] changes = new long[tallies.length];
    for (int i = 0; i < vertices.size(); i++) {
      account(vertices.getInt(i), changes);
    }
    IntConsumer stir = this::stir;
    for (int i = 0; i < moving.size(); i++) {
      int vertex = moving.getInt(i);
      parts[vertex] = pending[vertex];
      pending[vertex] = NO_PART;
      reach.forEachOwnNeighbour(vertex, stir);
    }
    graph.group().allReduce(Region.of(changes), Reduction.SUM);
    Arrays.setAll(tallies, i -> tallies[i] + changes[i]);
  }

  private void account(int vertex, long[] changes) {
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
    changes[from] -= graph.weights()[vertex];
    changes[to] += graph.weights()[vertex];
    changes[partCount() + from]--;
    changes[partCount() + to]++;
    changes[2 * partCount()] += twiceTheRise;
    journal.add(vertex);
    journal.add(from);
    stir(vertex);
  }

  private void stir(int vertex) {
    border.add(vertex);
    stirred.add(vertex);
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
