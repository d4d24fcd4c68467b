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

  /**
   * Returns the roots at both ends of the edges that leave the rank but not their part. Of the two
   * ranks that see an edge, one lists it.
   */
  private static long[] crossings(DistributedGraph edges, int size, int[] parts, long[] roots) {
    int[] offsets = edges.offsets();
    int[] ends = edges.ends();
    Pairs pairs = new Pairs();
    for (int vertex = 0; vertex < size; vertex++) {
      long own = HashCommon.mix(roots[vertex]);
      for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        int end = ends[edge];
        if (end >= size && parts[end] == parts[vertex] && own < HashCommon.mix(roots[end])) {
          pairs.add(roots[vertex], roots[end]);
        }
      }
    }
    return pairs.roots.toLongArray();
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
    long[] parentsOfAll = group.agree(() -> new long[addresses.length]);
    for (int at = 0; at < addresses.length; at++) {
      parentsOfAll[at] = found[index.indexOf(addresses[at])];
    }
    return parentsOfAll;
  }

  /** Each address is visited once, or a root's owner would hear from every vertex of its tree. */
  private SparseIndex indexOf(long[] addresses) {
    SparseIndex index = new SparseIndex(0, ownership.bound(), addresses.length);
    for (long address : addresses) {
      index.add(address);
    }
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
    Pairs apart = new Pairs();
    for (int at = 0; at < pairs.length; at += 2) {
      if (pairs[at] != pairs[at + 1]) {
        apart.add(pairs[at], pairs[at + 1]);
      }
    }
    return apart.roots.toLongArray();
  }

  /** Pairs of roots. Large trees touch along many edges, so a small cache drops most repeats. */
  private static final class Pairs {
    private static final int SLOTS = 1 << 12;

    final LongArrayList roots = new LongArrayList();

    /** Where the last pair with each hash ends in the list. */
    private final int[] recent = new int[SLOTS];

    void add(long one, long other) {
      int slot = (int) HashCommon.mix(HashCommon.mix(one) + other) & (SLOTS - 1);
      int end = recent[slot];
      if (end == 0 || roots.getLong(end - 2) != one || roots.getLong(end - 1) != other) {
        roots.add(one);
        roots.add(other);
        recent[slot] = roots.size();
      }
    }
  }
}
