package dev.ballast.loadbalance.edgecut.coarsening;

import dev.ballast.loadbalance.edgecut.model.EdgeWeights;
import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.Hashes;
import dev.ballast.transport.Reduction;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/**
 * Pairs neighbours by handshakes: in each round every single vertex picks its best edge to another,
 * and those that pick each other are matched. Both ends rate an edge alike, so the result does not
 * depend on who owns them.
 */
final class Matching {
  private static final int ROUNDS = 4;
  private static final int TREE_DEPTH = 2;
  private static final int BATCH = 256;
  private static final long TAKEN = -1;
  private static final int NOBODY = -1;

  /**
   * The bits of a rating that count: all, then its order of magnitude, then none. Where weights
   * rise steadily, exact picks all point uphill and hardly any two meet.
   */
  private static final int[] PRECISIONS = {-1, 0x7f00_0000, 0};

  /** The share of the vertices that may go on picking in vain. */
  private static final double MOST_UNMATCHED = 0.3;

  private final WeightedGraph graph;
  private final MergeRules rules;
  private final long[] leaders;

  /**
   * All that a neighbour needs to know of a vertex, so that an edge costs one cache miss: its
   * weight as a float above 32 random bits, or {@link #TAKEN}.
   */
  private final long[] traits;

  private final int[] picks;
  private final long[] pickedAddresses;
  private final int[] singles;
  private int singleCount;
  private int precision = PRECISIONS[0];

  /** The traits at the ends of a batch of rows. */
  private long[] fetched = new long[0];

  private Matching(WeightedGraph graph, MergeRules rules) {
    this.graph = graph;
    this.rules = rules;
    int size = graph.size();
    leaders = new long[graph.span()];
    traits = new long[graph.span()];
    picks = new int[size];
    pickedAddresses = new long[graph.span()];
    singles = new int[size];
    singleCount = size;
    for (int vertex = 0; vertex < size; vertex++) {
      float weight = (float) Math.max(graph.weight(vertex), rules.lightest());
      traits[vertex] =
          (long) Float.floatToRawIntBits(weight) << Integer.SIZE
              | Hashes.of(rules.seed(), graph.keys()[vertex]) >>> Integer.SIZE;
      leaders[vertex] = TwoHopMatching.SINGLE;
      singles[vertex] = vertex;
    }
  }

  /** Collective: returns the address of each vertex's leader, or {@link TwoHopMatching#SINGLE}. */
  static long[] pairs(WeightedGraph graph, MergeRules rules) {
    Matching matching = graph.group().agree(() -> new Matching(graph, rules));
    for (int precision : PRECISIONS) {
      matching.precision = precision;
      for (int round = 0; round < ROUNDS; round++) {
        matching.round();
      }
      if (!matching.isStuck()) {
        break;
      }
    }
    return Arrays.copyOf(matching.leaders, graph.size());
  }

  /**
   * Collective: as {@link #pairs}, but after one round the others follow their picks into those
   * pairs. One pass over the edges so makes clusters of three or four, though of no certain weight.
   */
  static long[] trees(WeightedGraph graph, MergeRules rules) {
    Matching matching = graph.group().agree(() -> new Matching(graph, rules));
    matching.round();
    for (int depth = 0; depth < TREE_DEPTH; depth++) {
      matching.follow();
    }
    return matching.isStuck() ? pairs(graph, rules) : Arrays.copyOf(matching.leaders, graph.size());
  }

  private boolean isStuck() {
    long unmatched = graph.group().allReduce((long) singleCount, Reduction.SUM);
    return (double) unmatched > MOST_UNMATCHED * (double) graph.total();
  }

  private void round() {
    graph.halo().update(traits);
    pick();
    graph.halo().update(pickedAddresses);
    shakeHands();
  }

  private void follow() {
    graph.halo().update(leaders);
    // All read before any writes, or a chain within one rank would be followed further.
    long[] found = new long[singleCount];
    for (int i = 0; i < singleCount; i++) {
      found[i] = leaders[picks[singles[i]]];
    }
    singleCount = 0;
    for (int i = 0; i < found.length; i++) {
      leaders[singles[i]] = found[i];
      if (found[i] == TwoHopMatching.SINGLE) {
        singles[singleCount++] = singles[i];
      }
    }
  }

  private void pick() {
    int[] offsets = graph.offsets();
    for (int from = 0; from < singleCount; from += BATCH) {
      int to = Math.min(singleCount, from + BATCH);
      fetchTraits(from, to);
      for (int i = from, at = 0; i < to; i++) {
        int vertex = singles[i];
        picks[vertex] = bestNeighbour(vertex, at);
        at += offsets[vertex + 1] - offsets[vertex];
      }
    }
    for (int i = 0; i < singleCount; i++) {
      int pick = picks[singles[i]];
      pickedAddresses[singles[i]] = pick == NOBODY ? NOBODY : graph.halo().address(pick);
    }
  }

  /** In a loop that decides nothing, the processor can wait for many cache misses at once. */
  private void fetchTraits(int from, int to) {
    int[] offsets = graph.offsets();
    int[] ends = graph.ends();
    for (int i = from, at = 0; i < to; i++) {
      int first = offsets[singles[i]];
      int degree = offsets[singles[i] + 1] - first;
      if (at + degree > fetched.length) {
        fetched = LongArrays.grow(fetched, at + degree);
      }
      for (int edge = 0; edge < degree; edge++) {
        fetched[at++] = traits[ends[first + edge]];
      }
    }
  }

  /**
   * Rates an edge by its weight squared over the weights of its ends, which keeps clusters round.
   */
  private int bestNeighbour(int vertex, int fetchedAt) {
    int[] ends = graph.ends();
    long own = traits[vertex];
    float ownWeight = weight(own);
    float heaviest = (float) rules.heaviest();
    int best = NOBODY;
    long bestRating = -1;
    long bestStrength = 0;
    long strongest = 0;
    for (int edge = graph.offsets()[vertex]; edge < graph.offsets()[vertex + 1]; edge++) {
      int end = ends[edge];
      long other = fetched[fetchedAt++];
      if (!rules.alike(vertex, end)) {
        continue;
      }
      long edgeWeight = graph.edgeWeight(edge);
      strongest = Math.max(strongest, edgeWeight);
      if (other == TAKEN || ownWeight + weight(other) > heaviest) {
        continue;
      }
      float strength = (float) edgeWeight;
      int merit = Float.floatToRawIntBits(strength * strength / (ownWeight * weight(other)));
      long rating =
          (long) (merit & precision) << Integer.SIZE
              | Integer.toUnsignedLong(HashCommon.mix((int) own + (int) other));
      if (rating > bestRating || (rating == bestRating && graph.keys()[end] < graph.keys()[best])) {
        best = end;
        bestRating = rating;
        bestStrength = edgeWeight;
      }
    }
    return EdgeWeights.isFaint(bestStrength, strongest) ? NOBODY : best;
  }

  private static float weight(long trait) {
    return Float.intBitsToFloat((int) (trait >>> Integer.SIZE));
  }

  private void shakeHands() {
    int left = 0;
    for (int i = 0; i < singleCount; i++) {
      int vertex = singles[i];
      int pick = picks[vertex];
      if (pick == NOBODY) {
        traits[vertex] = TAKEN;
        continue;
      }
      long address = graph.halo().address(vertex);
      if (pickedAddresses[pick] == address) {
        leaders[vertex] = TwoHopMatching.leaderOf(address, pickedAddresses[vertex]);
        traits[vertex] = TAKEN;
      } else {
        singles[left++] = vertex;
      }
    }
    singleCount = left;
  }
}
