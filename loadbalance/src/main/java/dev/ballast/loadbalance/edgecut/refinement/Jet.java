package dev.ballast.loadbalance.edgecut.refinement;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.Hashes;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Moves many vertices at once, in rounds, after Gilbert, Madduri, Boman and Rajamanickam's Jet.
 * Vertices propose their best move, even at some loss and whatever the loads. Each then makes it if
 * it would lose nothing once the neighbours with better proposals had made theirs. The parts are
 * balanced again, and the best state is kept.
 */
final class Jet {
  private static final int NO_PART = PartitionedGraph.NO_PART;

  /** The loss that a proposal may bring, as a share of the vertex's ties to its own part. */
  private static final double TEMPERATURE = 0.5;

  /** A real gain is this part of the cost. */
  private static final int REAL_GAIN = 500;

  private final PartitionedGraph partition;
  private final WeightedGraph graph;
  private final Rebalancer rebalancer;
  private final PartConnections connections;

  /** The vertices that may have a wish: a move worth proposing. */
  private final VertexSet candidates;

  private final int[] destinations;

  // Of the vertices and ghosts.
  private final int[] proposals;
  private final long[] gains;

  /** Those that moved in the last round sit this one out, or they would swing to and fro. */
  private final VertexSet locked;

  private long salt;

  Jet(PartitionedGraph partition, Rebalancer rebalancer, long seed) {
    this.partition = partition;
    this.graph = partition.graph;
    this.rebalancer = rebalancer;
    connections = new PartConnections(partition);
    candidates = new VertexSet(graph.size());
    locked = new VertexSet(graph.size());
    destinations = new int[graph.size()];
    proposals = new int[graph.span()];
    gains = new long[graph.span()];
    Arrays.fill(proposals, NO_PART);
    salt = seed;
  }

  /**
   * Collective: lowers the cost of a draft that is within its limits, or leaves it as it is.
   *
   * @param patience how many rounds in a row may pass without a real gain
   */
  void improve(int patience) {
    int emptyParts = partition.loads.emptyParts();
    long best = partition.cost();
    long milestone = best;
    partition.keep();
    for (int i = 0; i < partition.border.size(); i++) {
      partition.changed.add(partition.border.get(i));
    }
    for (int idle = 0;
        idle < patience && best > 0 && partition.loads.emptyParts() == emptyParts;
        idle++) {
      updateCandidates();
      round();
      rebalancer.balanceBriefly();
      if (partition.cost() <= best
          && partition.loads.excess() == 0
          && partition.loads.emptyParts() == emptyParts) {
        best = partition.cost();
        partition.keep();
      }
      if (best < milestone - milestone / REAL_GAIN) {
        milestone = best;
        idle = -1;
      }
    }
    partition.revert();
  }

  private void updateCandidates() {
    partition.changed.sort();
    for (int i = 0; i < partition.changed.size(); i++) {
      int vertex = partition.changed.get(i);
      destinations[vertex] = NO_PART;
      connections.scan(vertex);
      if (connections.count() == 0 || graph.anchors().isFixed(vertex)) {
        continue;
      }
      int part = connections.best(any -> true);
      long gain = connections.gain(part);
      if (gain >= 0 || (double) -gain < TEMPERATURE * (double) connections.own()) {
        destinations[vertex] = part;
        gains[vertex] = gain;
        candidates.add(vertex);
      }
    }
    partition.changed.clear();
    candidates.retain(vertex -> destinations[vertex] != NO_PART);
    candidates.sort();
  }

  private void round() {
    salt = Hashes.of(salt, 0);
    boolean[] starved = new boolean[partition.loads.parts()];
    for (int part = 0; part < starved.length; part++) {
      starved[part] =
          partition.loads.load(part) < partition.loads.floor(part)
              || partition.loads.vertices(part) == 1;
    }
    IntArrayList proposers = new IntArrayList(candidates.size());
    for (int i = 0; i < candidates.size(); i++) {
      int vertex = candidates.get(i);
      if (!locked.contains(vertex) && !starved[partition.parts[vertex]]) {
        proposals[vertex] = destinations[vertex];
        proposers.add(vertex);
      }
    }
    IntArrayList heard = new IntArrayList();
    partition.ghostUpdates.publish(
        proposers,
        vertex -> proposals[vertex],
        vertex -> gains[vertex],
        (ghost, part, gain) -> {
          proposals[ghost] = part;
          gains[ghost] = gain;
          heard.add(ghost);
        });
    IntArrayList movers = new IntArrayList();
    locked.clear();
    for (int i = 0; i < proposers.size(); i++) {
      int vertex = proposers.getInt(i);
      if (afterburnerGain(vertex) >= 0) {
        movers.add(vertex);
        locked.add(vertex);
      }
    }
    proposers.forEach((int vertex) -> proposals[vertex] = NO_PART);
    heard.forEach((int ghost) -> proposals[ghost] = NO_PART);
    partition.move(movers, vertex -> destinations[vertex]);
  }

  /** Returns a proposal's gain, supposing that those of the neighbours that go first are taken. */
  private long afterburnerGain(int vertex) {
    int from = partition.parts[vertex];
    int to = proposals[vertex];
    long gain = gains[vertex];
    int[] ends = graph.ends();
    for (int edge = graph.offsets()[vertex]; edge < graph.offsets()[vertex + 1]; edge++) {
      int end = ends[edge];
      if (proposals[end] != NO_PART && goesBefore(end, vertex)) {
        gain +=
            (favours(proposals[end], from, to) - favours(partition.parts[end], from, to))
                * graph.edgeWeight(edge);
      }
    }
    return gain;
  }

  private static int favours(int neighboursPart, int from, int to) {
    return neighboursPart == to ? 1 : neighboursPart == from ? -1 : 0;
  }

  private boolean goesBefore(int vertex, int other) {
    return gains[vertex] != gains[other]
        ? gains[vertex] > gains[other]
        : HashCommon.mix(graph.keys()[vertex] ^ salt) < HashCommon.mix(graph.keys()[other] ^ salt);
  }
}
