package dev.ballast.loadbalance.edgecut.refinement;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import it.unimi.dsi.fastutil.longs.LongHeapIndirectPriorityQueue;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Drains overloaded parts by the moves that cost least for their weight. It empties no part.
 *
 * <p>Weight goes to neighbouring parts with room, or else downhill to full ones, which pass it on.
 * A part's <em>height</em> is its distance from the nearest room, plus the rounds in which it was
 * stuck. Only when that fails do vertices jump to parts that they do not touch.
 */
final class Rebalancer {
  private static final int NO_PART = PartitionedGraph.NO_PART;
  private static final int BRIEF_ROUNDS = 16;
  private static final int MOST_IDLE_ROUNDS = 16;
  private static final int ROUNDS_BETWEEN_SURVEYS = 8;

  private final PartitionedGraph partition;
  private final WeightedGraph graph;
  private final PartConnections connections;
  private final int[] heights;
  private final int[] roundsStuck;
  private @Nullable QuotientGraph borders;

  // The parts as they will be once the offers accepted so far are carried out.
  private final long[] overloads;
  private final long[] counts;

  Rebalancer(PartitionedGraph partition) {
    this.partition = partition;
    this.graph = partition.graph;
    connections = new PartConnections(partition);
    heights = new int[partition.loads.parts()];
    roundsStuck = new int[partition.loads.parts()];
    overloads = new long[partition.loads.parts()];
    counts = new long[partition.loads.parts()];
  }

  /** Collective: makes a short attempt, for overloads that are slight. */
  void balanceBriefly() {
    for (int round = 0; round < BRIEF_ROUNDS && partition.loads.excess() > 0; round++) {
      diffuse(round);
    }
  }

  /**
   * Collective: meets the limits, unless a vertex that must go outweighs the room of every part.
   */
  void balance() {
    long least = partition.loads.excess();
    partition.keep();
    for (int round = 0, idle = 0; least > 0 && idle < MOST_IDLE_ROUNDS; round++, idle++) {
      diffuse(round);
      if (partition.loads.excess() < least) {
        // A trickle does not count as progress, or it could take a round for each vertex.
        idle = partition.loads.excess() < least - least / 100 ? -1 : idle;
        least = partition.loads.excess();
        partition.keep();
      }
    }
    partition.revert();
    boolean moved = true;
    // Each round moves a vertex at least. Should this bound ever end it, the miss is reported.
    for (long left = graph.total() + MOST_IDLE_ROUNDS;
        left > 0 && moved && partition.loads.excess() > 0;
        left--) {
      moved = jump();
    }
  }

  private void diffuse(int round) {
    forecast();
    measureHeights(round);
    MoveCandidates offers = new MoveCandidates(partition);
    Outlet outlet = new Outlet();
    for (int i = 0; i < partition.border.size(); i++) {
      int vertex = partition.border.get(i);
      if (shouldLeave(vertex)) {
        connections.scan(vertex);
        outlet.vertex = vertex;
        int destination = connections.best(outlet);
        if (destination != NO_PART) {
          offers.add(vertex, destination, connections.gain(destination));
        }
      }
    }
    boolean[] stuck = new boolean[heights.length];
    for (int part = 0; part < stuck.length; part++) {
      stuck[part] = overloads[part] > 0;
    }
    offers.settle(
        (source, weight, offered) -> {
          if (!canShed(source) || !flows(source, weight, offered)) {
            return NO_PART;
          }
          stuck[source] = false;
          return book(source, weight, offered);
        });
    for (int part = 0; part < roundsStuck.length; part++) {
      roundsStuck[part] += round > 0 && stuck[part] ? 1 : 0;
    }
  }

  /** The first round is on level ground, since the room next door is usually enough. */
  private void measureHeights(int round) {
    if (round == 0) {
      Arrays.fill(heights, 0);
      Arrays.fill(roundsStuck, 0);
      return;
    }
    if (borders == null || round % ROUNDS_BETWEEN_SURVEYS == 0) {
      borders = QuotientGraph.of(partition);
    }
    long ample =
        2
            * IntStream.range(0, heights.length).mapToLong(partition.loads::load).sum()
            / graph.total();
    long mostRoom = -Arrays.stream(overloads).min().orElseThrow();
    Arrays.setAll(
        heights,
        part -> partition.loads.room(part) >= Math.min(ample, mostRoom) ? 0 : heights.length);
    borders.level(heights);
    Arrays.setAll(heights, part -> heights[part] + roundsStuck[part]);
  }

  /** The parts that a vertex may flow to. One object serves all vertices. */
  private final class Outlet implements IntPredicate {
    int vertex;

    @Override
    public boolean test(int part) {
      return flows(partition.parts[vertex], graph.weight(vertex), part);
    }
  }

  private boolean flows(int source, long weight, int destination) {
    return overloads[destination] + weight <= 0 || heights[destination] < heights[source];
  }

  /** Each jump leaves the two parts more even than they were, so the jumps come to an end. */
  private boolean jump() {
    forecast();
    LongHeapIndirectPriorityQueue roomiest =
        new LongHeapIndirectPriorityQueue(
            overloads, IntStream.range(0, overloads.length).toArray());
    long mostRoom = -overloads[roomiest.first()];
    MoveCandidates offers = new MoveCandidates(partition);
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      if (shouldLeave(vertex)
          && graph.weight(vertex) - mostRoom < overloads[partition.parts[vertex]]) {
        connections.scan(vertex);
        offers.add(
            vertex,
            NO_PART,
            -connections.own()
                - graph.anchors().pull(vertex)
                + graph.anchors().cost(vertex, partition.parts[vertex]));
      }
    }
    return offers.settle(
        (source, weight, unused) -> {
          int destination = roomiest.first();
          if (!canShed(source) || overloads[destination] + weight >= overloads[source]) {
            return NO_PART;
          }
          // The heap can follow only one change at a time.
          roomiest.remove(source);
          book(source, weight, destination);
          roomiest.changed(destination);
          roomiest.enqueue(source);
          return destination;
        });
  }

  private void forecast() {
    Arrays.setAll(overloads, part -> -partition.loads.room(part));
    Arrays.setAll(counts, partition.loads::vertices);
  }

  private boolean shouldLeave(int vertex) {
    return canShed(partition.parts[vertex])
        && graph.weight(vertex) > 0
        && !graph.anchors().isFixed(vertex);
  }

  private boolean canShed(int part) {
    return overloads[part] > 0 && counts[part] > 1;
  }

  private int book(int source, long weight, int destination) {
    overloads[source] -= weight;
    overloads[destination] += weight;
    counts[source]--;
    counts[destination]++;
    return destination;
  }
}
