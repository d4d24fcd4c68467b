package dev.ballast.loadbalance.edgecut.twoway;

import dev.ballast.transport.Internal;
import java.util.Arrays;

/**
 * The greatest flow from side 0 to side 1, by the algorithm of Boykov and Kolmogorov (2004), which
 * has no good bound but is near linear on thin bands. A search tree grows from each side until the
 * two meet, and is mended after each augmentation, not grown anew. In the end a side's tree holds
 * just the vertices that every least cut gives to that side.
 */
@Internal
public final class MaxFlow {
  public static final byte FREE = -1;

  private static final int ROOT = -1;
  private static final int ORPHAN = -2;
  private static final int NO_EDGE = -1;
  private static final int CUT_OFF = Integer.MAX_VALUE;

  /** A capacity that no cut can afford. */
  public static final long UNBOUNDED = 1L << 61;

  private final int[] offsets;
  private final int[] ends;
  private final int[] reverse;
  private final long[] residual;

  /** What a vertex can still take from side 0 or, if negative, give to side 1. */
  private final long[] supply;

  private final byte[] trees;

  /** The edge from each vertex of a tree to its parent. */
  private final int[] parents;

  // How far a vertex was from its root, and when. They keep paths short, and checks of them rare.
  private final int[] depths;
  private final int[] stamps;
  private int now;

  private final IntRing active;
  private final IntRing orphans;
  private long flow;

  /** The bisection's rows must be sorted. */
  MaxFlow(Bisection graph) {
    this(
        graph.offsets,
        graph.ends,
        Arrays.copyOf(graph.edgeWeights, graph.offsets[graph.size()]),
        graph.biases.clone());
  }

  /**
   * Takes sorted rows in which every arc has an opposite one, if only of capacity 0. It uses up the
   * capacities and supplies.
   *
   * @param supply what each vertex can take from side 0 or, if negative, give to side 1
   */
  public MaxFlow(int[] offsets, int[] ends, long[] capacities, long[] supply) {
    int size = supply.length;
    this.offsets = offsets;
    this.ends = ends;
    this.supply = supply;
    residual = capacities;
    reverse = new int[residual.length];
    int[] next = Arrays.copyOf(offsets, size);
    Arrays.setAll(reverse, edge -> next[ends[edge]]++);
    trees = new byte[size];
    parents = new int[size];
    depths = new int[size];
    stamps = new int[size];
    active = new IntRing(size);
    orphans = new IntRing(size);
    Arrays.fill(trees, FREE);
    for (int vertex = 0; vertex < size; vertex++) {
      if (supply[vertex] != 0) {
        plant(vertex, supply[vertex] > 0 ? 0 : 1);
      }
    }
  }

  /** Returns the side whose tree holds a vertex, or {@link #FREE}. */
  public int tree(int vertex) {
    return trees[vertex];
  }

  /** Binds a vertex to a side for good. The flow so far stays valid. */
  void pin(int vertex, int side) {
    if (trees[vertex] == 1 - side) {
      flow += Math.abs(supply[vertex]);
      uproot(vertex);
    }
    supply[vertex] = side == 0 ? UNBOUNDED : -UNBOUNDED;
    now++;
    plant(vertex, side);
  }

  /** Augments until no path is left, or the flow passes a bound. Returns the flow. */
  public long maximise(long bound) {
    adoptOrphans();
    while (!active.isEmpty() && flow <= bound) {
      int vertex = active.first();
      int bridge = trees[vertex] == FREE ? NO_EDGE : grow(vertex);
      if (bridge == NO_EDGE) {
        active.removeFirst();
      } else {
        augment(bridge);
        adoptOrphans();
      }
    }
    return flow;
  }

  private void plant(int vertex, int side) {
    trees[vertex] = (byte) side;
    parents[vertex] = ROOT;
    depths[vertex] = 1;
    stamps[vertex] = now;
    active.add(vertex);
  }

  /** Returns the direction of an edge that the flow takes, if it leads from a parent to a child. */
  private int downward(int edge, int side) {
    return side == 0 ? edge : reverse[edge];
  }

  /**
   * Adds free neighbours to a vertex's tree. Returns an edge from tree 0 to tree 1, if it meets
   * one.
   */
  private int grow(int vertex) {
    byte side = trees[vertex];
    for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
      if (residual[downward(edge, side)] == 0) {
        continue;
      }
      int end = ends[edge];
      if (trees[end] == 1 - side) {
        return downward(edge, side);
      }
      if (trees[end] == FREE) {
        trees[end] = side;
        active.add(end);
      } else if (stamps[end] > stamps[vertex] || depths[end] <= depths[vertex]) {
        continue;
      }
      parents[end] = reverse[edge];
      stamps[end] = stamps[vertex];
      depths[end] = depths[vertex] + 1;
    }
    return NO_EDGE;
  }

  private void augment(int bridge) {
    int tail = ends[reverse[bridge]];
    int head = ends[bridge];
    long amount = Math.min(residual[bridge], Math.min(narrowest(tail, 0), narrowest(head, 1)));
    push(bridge, amount);
    pushAlongTree(tail, 0, amount);
    pushAlongTree(head, 1, amount);
    flow += amount;
  }

  private long narrowest(int vertex, int side) {
    long least = Long.MAX_VALUE;
    for (; parents[vertex] != ROOT; vertex = ends[parents[vertex]]) {
      least = Math.min(least, residual[downward(parents[vertex], 1 - side)]);
    }
    return Math.min(least, Math.abs(supply[vertex]));
  }

  private void pushAlongTree(int vertex, int side, long amount) {
    for (int up = parents[vertex]; up != ROOT; vertex = ends[up], up = parents[vertex]) {
      int edge = downward(up, 1 - side);
      push(edge, amount);
      if (residual[edge] == 0) {
        orphan(vertex);
      }
    }
    supply[vertex] += side == 0 ? -amount : amount;
    if (supply[vertex] == 0) {
      orphan(vertex);
    }
  }

  private void push(int edge, long amount) {
    residual[edge] -= amount;
    residual[reverse[edge]] += amount;
  }

  private void orphan(int vertex) {
    parents[vertex] = ORPHAN;
    orphans.add(vertex);
  }

  private void adoptOrphans() {
    now++;
    while (!orphans.isEmpty()) {
      int vertex = orphans.removeFirst();
      if (parents[vertex] == ORPHAN && !findParent(vertex)) {
        uproot(vertex);
      }
    }
  }

  private boolean findParent(int vertex) {
    int side = trees[vertex];
    int best = ORPHAN;
    int bestDepth = CUT_OFF;
    for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
      if (trees[ends[edge]] == side && residual[downward(edge, 1 - side)] > 0) {
        int depth = depthOf(ends[edge]);
        if (depth < bestDepth) {
          best = edge;
          bestDepth = depth;
        }
      }
    }
    if (best == ORPHAN) {
      return false;
    }
    parents[vertex] = best;
    depths[vertex] = bestDepth + 1;
    stamps[vertex] = now;
    return true;
  }

  /**
   * Returns how far a vertex is from its root, or {@link #CUT_OFF}, and remembers it on the way.
   */
  private int depthOf(int start) {
    int steps = 0;
    int top = start;
    for (; stamps[top] != now && parents[top] >= 0; top = ends[parents[top]]) {
      steps++;
    }
    if (parents[top] == ORPHAN) {
      return CUT_OFF;
    }
    int depth = steps + (parents[top] == ROOT ? 1 : depths[top]);
    for (int vertex = start, left = depth; ; vertex = ends[parents[vertex]]) {
      stamps[vertex] = now;
      depths[vertex] = left--;
      if (vertex == top) {
        return depth;
      }
    }
  }

  /** Takes a vertex out of its tree: its children are orphans, and its neighbours may grow back. */
  private void uproot(int vertex) {
    int side = trees[vertex];
    trees[vertex] = FREE;
    for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
      int end = ends[edge];
      if (trees[end] == side) {
        if (residual[downward(edge, 1 - side)] > 0) {
          active.add(end);
        }
        if (parents[end] == reverse[edge]) {
          orphan(end);
        }
      }
    }
  }
}
