package dev.ballast.ordering.separator;

import dev.ballast.loadbalance.twoway.GainHeap;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Refines a separator by Fiducia and Mattheyses's passes: a vertex leaves for one side, and draws
 * its neighbours on the other side in (Ashcraft and Liu, 1994). All of a pass's moves go to one
 * side. A pass takes time in the edges near the separator, times a logarithm.
 */
final class VertexMoves {
  private static final int MOST_PASSES = 10;

  /**
   * A pass goes on beyond its best state for a move for each vertex of the separator, and so many
   * more, up to a limit.
   */
  private static final int LEAST_PATIENCE = 15;

  private static final int MOST_PATIENCE = 200;

  private final Separation separation;
  private final int[] offsets;
  private final int[] ends;
  private final long[] weights;
  private final byte[] sides;
  private final long[] gains;
  private final GainHeap heap;

  /**
   * Each vertex that has left the separator in this pass, and the complement of each that has
   * joined it.
   */
  private final IntArrayList log = new IntArrayList();

  VertexMoves(Separation separation) {
    this.separation = separation;
    offsets = separation.graph.offsets();
    ends = separation.graph.ends();
    weights = separation.graph.weights();
    sides = separation.sides;
    gains = new long[sides.length];
    heap = new GainHeap(gains);
  }

  void improve() {
    int side = separation.loads[0] < separation.loads[1] ? 0 : 1;
    for (int pass = 0, failures = 0; pass < MOST_PASSES && failures < 2; pass++, side = 1 - side) {
      failures = pass(side) ? 0 : failures + 1;
    }
  }

  private boolean pass(int side) {
    IntArrayList members = separation.members;
    for (int i = 0; i < members.size(); i++) {
      enter(members.getInt(i), 1 - side);
    }
    int patience = Math.min(MOST_PATIENCE, LEAST_PATIENCE + members.size());
    double least = separation.cost();
    int kept = 0;
    for (int futile = 0;
        (futile < patience || separation.loads[1 - side] > separation.limit) && !heap.isEmpty();
        futile++) {
      int vertex = heap.pop();
      if (gains[vertex] < -Separation.FIXED / 2) {
        break;
      }
      if (separation.loads[side] + weights[vertex] > separation.limit) {
        continue;
      }
      move(vertex, side);
      double cost = separation.cost();
      if (cost < least) {
        least = cost;
        kept = log.size();
        futile = -1;
      }
    }
    heap.clear();
    keep(kept, side);
    return kept > 0;
  }

  private void move(int vertex, int side) {
    separation.put(vertex, side);
    log.add(vertex);
    for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
      if (sides[ends[edge]] == 1 - side) {
        drawIn(ends[edge], 1 - side);
      }
    }
  }

  private void drawIn(int vertex, int from) {
    separation.put(vertex, Separation.SEPARATOR);
    log.add(~vertex);
    long gain = weights[vertex];
    for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
      int end = ends[edge];
      if (sides[end] == from) {
        gain -= weights[end];
      } else if (sides[end] == Separation.SEPARATOR) {
        gains[end] += weights[vertex];
        heap.offer(end);
      }
    }
    gains[vertex] = gain;
    heap.offer(vertex);
  }

  private void enter(int vertex, int from) {
    long gain = weights[vertex];
    for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
      gain -= sides[ends[edge]] == from ? weights[ends[edge]] : 0;
    }
    gains[vertex] = gain;
    heap.offer(vertex);
  }

  /** Takes back all but so many of the pass's first steps. */
  private void keep(int steps, int side) {
    while (log.size() > steps) {
      int step = log.popInt();
      separation.put(step < 0 ? ~step : step, step < 0 ? 1 - side : Separation.SEPARATOR);
    }
    if (steps > 0) {
      for (int i = 0; i < steps; i++) {
        if (log.getInt(i) < 0) {
          separation.members.add(~log.getInt(i));
        }
      }
      separation.members.removeIf((int vertex) -> sides[vertex] != Separation.SEPARATOR);
      log.clear();
    }
  }
}
