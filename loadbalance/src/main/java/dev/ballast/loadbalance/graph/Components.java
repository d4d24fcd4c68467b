package dev.ballast.loadbalance.graph;

import dev.ballast.loadbalance.input.Consensus;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds the connected pieces of each part. A rank first joins what it can see alone. Then, in each
 * round, the higher root of every edge between two trees hooks onto the lower, and pointer jumping
 * flattens the trees: O(log n) rounds, however the vertices are spread. Roots are compared by a
 * hash, since by address they would all gather on the first rank.
 */
@Internal
public final class Components {
  /** Two rounds of hooking halve the trees that still touch, and one of jumping halves a depth. */
  private static final int MOST_ROUNDS = 2 * Long.SIZE;

  private final Ownership ownership;
  private final Group group;

  /** The address of each vertex's parent. */
  private final long[] parents;

  private Components(Ownership ownership, long[] parents) {
    this.ownership = ownership;
    this.group = ownership.group();
    this.parents = parents;
  }

  /**
   * Collective: returns for each vertex the address of one vertex that stands for its piece.
   *
   * @param parts of the vertices and ghosts
   */
  public static long[] roots(DistributedGraph edges, int[] parts) {
    Halo halo = edges.halo();
    Group group = halo.group();
    int size = halo.ownership().size();
    int[] localRoots = group.agree(() -> joinLocally(edges, size, parts));
    long[] parents = group.agree(() -> new long[size]);
    Arrays.setAll(parents, vertex -> halo.address(localRoots[vertex]));
    long[] seen = halo.extend(parents);
    new Components(halo.ownership(), parents)
        .join(group.agree(() -> crossings(edges, size, parts, seen)));
    Arrays.setAll(parents, vertex -> parents[localRoots[vertex]]);
    return parents;
  }

  private static int[] joinLocally(DistributedGraph edges, int size, int[] parts) {
    int[] roots = IntStream.range(0, size).toArray();
    for (int vertex = 0; vertex < size; vertex++) {
      for (int edge = edges.offsets()[vertex]; edge < edges.offsets()[vertex + 1]; edge++) {
        int end = edges.ends()[edge];
        if (end < size && parts[end] == parts[vertex]) {
          int one = find(roots, vertex);
          int other = find(roots, end);
          roots[Math.max(one, other)] = Math.min(one, other);
        }
      }
    }
    Arrays.setAll(roots, vertex -> roots[roots[vertex]]);
    return roots;
  }

  private static int find(int[] parents, int vertex) {
    while (parents[vertex] != vertex) {
      parents[vertex] = parents[parents[vertex]];
      vertex = parents[vertex];
    }
    return vertex;
  }

  /** Returns the roots at both ends of each edge that leaves the rank but not its part. */
  private static long[] crossings(DistributedGraph edges, int size, int[] parts, long[] roots) {
    LongArrayList pairs = new LongArrayList();
    for (int vertex = 0; vertex < size; vertex++) {
      for (int edge = edges.offsets()[vertex]; edge < edges.offsets()[vertex + 1]; edge++) {
        int end = edges.ends()[edge];
        if (end >= size && parts[end] == parts[vertex]) {
          pairs.add(roots[vertex]);
          pairs.add(roots[end]);
        }
      }
    }
    return pairs.toLongArray();
  }

  /** Collective: joins these pairs of roots, and points every former root at its last. */
  private void join(long[] pairs) {
    int[] firstRoots = rootsAmong(IntStream.range(0, parents.length));
    int[] roots = firstRoots;
    for (int round = 0; group.allReduce(pairs.length, Reduction.MAX) > 0; round++) {
      Consensus.requireWithin(MOST_ROUNDS, round, "the joining of connected pieces");
      hook(pairs);
      flatten(roots);
      roots = rootsAmong(Arrays.stream(roots));
      long[] renamed = parentsOf(pairs);
      pairs = group.agree(() -> stillApart(renamed));
    }
    flatten(firstRoots);
  }

  private int[] rootsAmong(IntStream vertices) {
    return group.agree(
        () -> vertices.filter(vertex -> parents[vertex] == ownership.address(vertex)).toArray());
  }

  private void hook(long[] pairs) {
    SparseIndex index = group.agree(() -> indexOf(pairs));
    long[] roots = group.agree(index::seal);
    long[] lowest = group.agree(() -> Arrays.stream(roots).map(HashCommon::mix).toArray());
    for (int at = 0; at < pairs.length; at++) {
      int root = index.indexOf(pairs[at]);
      lowest[root] = Math.min(lowest[root], HashCommon.mix(pairs[at ^ 1]));
    }
    Arrays.setAll(parents, vertex -> HashCommon.mix(parents[vertex]));
    try (StarForest visits = ownership.visit(roots)) {
      visits.bring(lowest, Reduction.MIN, parents);
    }
    Arrays.setAll(parents, vertex -> HashCommon.invMix(parents[vertex]));
  }

  /** Collective: returns the parent at each address. */
  private long[] parentsOf(long[] addresses) {
    SparseIndex index = group.agree(() -> indexOf(addresses));
    long[] found = ownership.lookUp(group.agree(index::seal), parents);
    return group.agree(
        () -> Arrays.stream(addresses).map(address -> found[index.indexOf(address)]).toArray());
  }

  /** Each address is visited once, or a root's owner would hear from every vertex of its tree. */
  private SparseIndex indexOf(long[] addresses) {
    SparseIndex index = new SparseIndex(0, ownership.bound(), addresses.length);
    Arrays.stream(addresses).forEach(index::add);
    return index;
  }

  /** Collective: points these vertices, which include all their ancestors, at their roots. */
  private void flatten(int[] vertices) {
    int[] climbing = vertices.clone();
    int count = climbing.length;
    for (int round = 0; group.allReduce(count, Reduction.MAX) > 0; round++) {
      Consensus.requireWithin(MOST_ROUNDS, round, "the flattening of connected pieces");
      long[] grandparents =
          parentsOf(
              Arrays.stream(climbing, 0, count).mapToLong(vertex -> parents[vertex]).toArray());
      count = 0;
      for (int i = 0; i < grandparents.length; i++) {
        int vertex = climbing[i];
        if (parents[vertex] != grandparents[i]) {
          parents[vertex] = grandparents[i];
          climbing[count++] = vertex;
        }
      }
    }
  }

  private static long[] stillApart(long[] pairs) {
    int kept = 0;
    for (int at = 0; at < pairs.length; at += 2) {
      if (pairs[at] != pairs[at + 1]) {
        pairs[kept++] = pairs[at];
        pairs[kept++] = pairs[at + 1];
      }
    }
    return Arrays.copyOf(pairs, kept);
  }
}
