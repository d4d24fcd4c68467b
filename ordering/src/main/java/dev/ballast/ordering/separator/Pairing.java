package dev.ballast.ordering.separator;

import dev.ballast.loadbalance.edgecut.model.RowBuilder;
import dev.ballast.loadbalance.graph.EdgeWeights;
import dev.ballast.loadbalance.multilevel.Coarsener;
import dev.ballast.loadbalance.twoway.Bisector;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * A coarser graph, in which each vertex has merged with at most one neighbour, and the way back. It
 * takes time in the edges.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Pairing(LocalGraph fine, LocalGraph coarse, int[] pairOf)
    implements Coarsener.Step<LocalGraph, Separation> {
  private static final int SINGLE = -1;

  /**
   * Chance decides the digits of a rating. Without it, the pairs of a regular mesh line up, and
   * hide the separators that run across them.
   */
  private static final int DIGITS = (1 << 23) - 1;

  /** Merges no two that together are heavier than this. */
  static Pairing of(LocalGraph fine, long heaviest, long seed) {
    int[] partners = match(fine, heaviest, (int) seed);
    int[] pairOf = new int[fine.size()];
    int count = 0;
    for (int vertex = 0; vertex < pairOf.length; vertex++) {
      pairOf[vertex] = partners[vertex] < vertex ? pairOf[partners[vertex]] : count++;
    }
    return new Pairing(fine, contract(fine, partners, pairOf, count), pairOf);
  }

  /** In random order, each takes its best free neighbour (Karypis and Kumar, 1998). */
  private static int[] match(LocalGraph graph, long heaviest, int salt) {
    int[] partners = new int[graph.size()];
    Arrays.fill(partners, SINGLE);
    for (int vertex : Bisector.shuffled(partners.length, new SplittableRandom(salt))) {
      if (partners[vertex] == SINGLE) {
        int partner = bestNeighbour(graph, vertex, partners, heaviest, salt);
        partners[vertex] = partner;
        partners[partner] = vertex;
      }
    }
    return partners;
  }

  private static int bestNeighbour(
      LocalGraph graph, int vertex, int[] partners, long heaviest, int salt) {
    int[] ends = graph.ends();
    long[] weights = graph.weights();
    long room = heaviest - weights[vertex];
    long best = vertex;
    for (int edge = graph.offsets()[vertex], last = graph.offsets()[vertex + 1];
        edge < last;
        edge++) {
      int end = ends[edge];
      if (partners[end] == SINGLE && weights[end] <= room) {
        float strength = (float) graph.edgeWeights().get(edge);
        int merit =
            Float.floatToRawIntBits(strength * strength / (float) weights[end])
                ^ (HashCommon.mix(edge + salt) & DIGITS);
        best = Math.max(best, (long) merit << Integer.SIZE | end);
      }
    }
    return (int) best;
  }

  private static LocalGraph contract(LocalGraph fine, int[] partners, int[] pairOf, int count) {
    int[] offsets = fine.offsets();
    long[] weights = new long[count];
    RowBuilder rows = new RowBuilder(count, count, offsets[fine.size()]);
    for (int vertex = 0; vertex < partners.length; vertex++) {
      int partner = partners[vertex];
      weights[pairOf[vertex]] += fine.weights()[vertex];
      if (partner >= vertex) {
        rows.addAll(offsets[vertex], offsets[vertex + 1], fine.ends(), pairOf, fine.edgeWeights());
        if (partner > vertex) {
          rows.addAll(
              offsets[partner], offsets[partner + 1], fine.ends(), pairOf, fine.edgeWeights());
        }
        rows.endRow();
      }
    }
    return new LocalGraph(rows.offsets(), rows.ends(), EdgeWeights.of(rows.weights()), weights);
  }

  @Override
  public Separation project(Separation solved) {
    byte[] sides = new byte[pairOf.length];
    for (int vertex = 0; vertex < sides.length; vertex++) {
      sides[vertex] = solved.sides[pairOf[vertex]];
    }
    return new Separation(fine, sides, solved.loads);
  }
}
