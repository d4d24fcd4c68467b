package dev.ballast.loadbalance.graph;

import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * Divides a graph into small connected cells, by a breadth-first search from many seeds at once. It
 * takes one pass over the edges. The cells depend on the distribution, so they may decide where
 * vertices are kept, and nothing else.
 */
final class VoronoiCells {
  static final int NO_CELL = -1;

  /**
   * Far beyond a cell's radius in two dimensions or more. What is not reached by then stays in no
   * cell.
   */
  private static final int MOST_ROUNDS = 400;

  /** The vertices whose cache misses overlap. */
  private static final int BATCH = 256;

  private final DistributedGraph graph;
  private final Halo halo;

  private final int[] queue;
  private final int[] cellsInQueue;
  private int queued;

  /** A bit for each vertex and ghost, so that they all stay in the cache. */
  private final long[] taken;

  // A batch's rows; then the end of each of their edges, and the cell that it comes from.
  private final int[] starts = new int[BATCH];
  private final int[] degrees = new int[BATCH];
  private int[] reached = new int[BATCH];
  private int[] reachers = new int[BATCH];

  private VoronoiCells(DistributedGraph graph) {
    this.graph = graph;
    halo = graph.halo();

    queue = new int[graph.size()];
    cellsInQueue = new int[graph.size()];
    taken = new long[(halo.span() >> 6) + 1];
  }

  /** Collective: returns each vertex's cell, which has about so many vertices. */
  static int[] of(DistributedGraph graph, int verticesEach) {
    Group group = graph.group();
    VoronoiCells search = group.agree(() -> new VoronoiCells(graph));
    int seeds = (graph.size() + verticesEach - 1) / verticesEach;
    int first = (int) group.exclusiveScan((long) seeds, Reduction.SUM);
    for (int seed = 0; seed < seeds; seed++) {
      search.claim(Math.floorMod(Hashes.of(0, first + seed), graph.size()), first + seed);
    }
    for (int round = 0, done = 0;
        round < MOST_ROUNDS && group.allReduce(search.queued - done, Reduction.MAX) > 0;
        round++) {
      int front = search.queued;
      IntArrayList ghosts = search.expand(done, front);
      search.halo.sendToOwners(ghosts, search::claim);
      done = front;
    }
    int[] cells = new int[graph.size()];
    Arrays.fill(cells, NO_CELL);
    for (int i = 0; i < search.queued; i++) {
      cells[search.queue[i]] = search.cellsInQueue[i];
    }
    return cells;
  }

  private void claim(int vertex, int cell) {
    if (isFree(vertex) != 0) {
      take(vertex);
      cellsInQueue[queued] = cell;
      queue[queued++] = vertex;
    }
  }

  /** Returns the ghosts that it has newly reached, each followed by its cell. */
  private IntArrayList expand(int from, int to) {
    IntArrayList ghosts = new IntArrayList();
    for (int first = from; first < to; first += BATCH) {
      for (int at = 0, fresh = keepFree(listEdges(first, Math.min(BATCH, to - first)));
          at < fresh;
          at++) {
        int end = reached[at];
        if (end < queue.length) {
          claim(end, reachers[at]);
        } else if (isFree(end) != 0) {
          take(end);
          ghosts.add(end);
          ghosts.add(reachers[at]);
        }
      }
    }
    return ghosts;
  }

  /**
   * In loops that decide nothing, the processor can wait for many cache misses at once. Returns the
   * number of edges.
   */
  private int listEdges(int first, int count) {
    int[] offsets = graph.offsets();
    int[] ends = graph.ends();
    int entries = 0;
    for (int i = 0; i < count; i++) {
      int vertex = queue[first + i];
      starts[i] = offsets[vertex];
      degrees[i] = offsets[vertex + 1] - starts[i];
      entries += degrees[i];
    }
    reached = IntArrays.grow(reached, entries);
    reachers = IntArrays.grow(reachers, entries);
    // This only draws the rows into the cache.
    for (int i = 0; i < count; i++) {
      reached[i] = degrees[i] == 0 ? 0 : ends[starts[i]];
    }
    for (int i = 0, at = 0; i < count; i++) {
      for (int edge = starts[i], last = edge + degrees[i]; edge < last; edge++, at++) {
        reached[at] = ends[edge];
        reachers[at] = cellsInQueue[first + i];
      }
    }
    return entries;
  }

  private int keepFree(int entries) {
    int fresh = 0;
    for (int at = 0; at < entries; at++) {
      int end = reached[at];
      reached[fresh] = end;
      reachers[fresh] = reachers[at];
      fresh += isFree(end);
    }
    return fresh;
  }

  private int isFree(int vertex) {
    return (int) (~taken[vertex >> 6] >>> vertex) & 1;
  }

  private void take(int vertex) {
    taken[vertex >> 6] |= 1L << vertex;
  }
}
