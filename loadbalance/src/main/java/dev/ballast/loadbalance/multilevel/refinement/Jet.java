package dev.ballast.loadbalance.multilevel.refinement;

import dev.ballast.loadbalance.multilevel.model.Graph;
import dev.ballast.loadbalance.multilevel.model.Lots;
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
  private static final int NO_PART = Draft.NO_PART;

  /** The loss that a proposal may bring, as a share of the vertex's ties to its own part. */
  private static final double DARING = 0.5;

  /** A real gain is this part of the cost. */
  private static final int REAL_GAIN = 500;

  private final Draft draft;
  private final Graph graph;
  private final Rebalancer rebalancer;
  private final Links links;

  /** The vertices that may have a wish: a move worth proposing. */
  private final VertexSet willing;

  private final int[] wishes;

  // Of the vertices and ghosts.
  private final int[] proposals;
  private final long[] gains;

  /** Those that moved in the last round sit this one out, or they would swing to and fro. */
  private final VertexSet resting;

  private long salt;

  Jet(Draft draft, Rebalancer rebalancer, long seed) {
    this.draft = draft;
    this.graph = draft.graph;
    this.rebalancer = rebalancer;
    links = new Links(draft);
    willing = new VertexSet(graph.size());
    resting = new VertexSet(graph.size());
    wishes = new int[graph.size()];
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
    int emptyParts = draft.emptyParts();
    long best = draft.cost();
    long milestone = best;
    draft.keep();
    for (int i = 0; i < draft.border.size(); i++) {
      draft.stirred.add(draft.border.get(i));
    }
    for (int idle = 0; idle < patience && best > 0 && draft.emptyParts() == emptyParts; idle++) {
      updateWishes();
      round();
      rebalancer.nudge();
      if (draft.cost() <= best && draft.excess() == 0 && draft.emptyParts() == emptyParts) {
        best = draft.cost();
        draft.keep();
      }
      if (best < milestone - milestone / REAL_GAIN) {
        milestone = best;
        idle = -1;
      }
    }
    draft.revert();
  }

  private void updateWishes() {
    draft.stirred.sort();
    for (int i = 0; i < draft.stirred.size(); i++) {
      int vertex = draft.stirred.get(i);
      wishes[vertex] = NO_PART;
      links.scan(vertex);
      if (links.count() == 0 || graph.anchors().isFixed(vertex)) {
        continue;
      }
      int part = links.best(any -> true);
      long gain = links.gain(part);
      if (gain >= 0 || (double) -gain < DARING * (double) links.own()) {
        wishes[vertex] = part;
        gains[vertex] = gain;
        willing.add(vertex);
      }
    }
    draft.stirred.clear();
    willing.retain(vertex -> wishes[vertex] != NO_PART);
    willing.sort();
  }

  private void round() {
    salt = Lots.draw(salt, 0);
    boolean[] starved = new boolean[draft.partCount()];
    for (int part = 0; part < starved.length; part++) {
      starved[part] = draft.load(part) < draft.floor(part) || draft.vertices(part) == 1;
    }
    IntArrayList proposers = new IntArrayList(willing.size());
    for (int i = 0; i < willing.size(); i++) {
      int vertex = willing.get(i);
      if (!resting.contains(vertex) && !starved[draft.parts[vertex]]) {
        proposals[vertex] = wishes[vertex];
        proposers.add(vertex);
      }
    }
    IntArrayList heard = new IntArrayList();
    draft.bulletin.publish(
        proposers,
        vertex -> proposals[vertex],
        vertex -> gains[vertex],
        (ghost, part, gain) -> {
          proposals[ghost] = part;
          gains[ghost] = gain;
          heard.add(ghost);
        });
    IntArrayList movers = new IntArrayList();
    resting.clear();
    for (int i = 0; i < proposers.size(); i++) {
      int vertex = proposers.getInt(i);
      if (gainInTurn(vertex) >= 0) {
        movers.add(vertex);
        resting.add(vertex);
      }
    }
    proposers.forEach((int vertex) -> proposals[vertex] = NO_PART);
    heard.forEach((int ghost) -> proposals[ghost] = NO_PART);
    draft.move(movers, vertex -> wishes[vertex]);
  }

  /** Returns a proposal's gain, supposing that those of the neighbours that go first are taken. */
  private long gainInTurn(int vertex) {
    int from = draft.parts[vertex];
    int to = proposals[vertex];
    long gain = gains[vertex];
    int[] ends = graph.ends();
    for (int edge = graph.offsets()[vertex]; edge < graph.offsets()[vertex + 1]; edge++) {
      int end = ends[edge];
      if (proposals[end] != NO_PART && goesBefore(end, vertex)) {
        gain +=
            (favours(proposals[end], from, to) - favours(draft.parts[end], from, to))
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
