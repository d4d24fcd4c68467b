package dev.ballast.ordering.separator;

import dev.ballast.loadbalance.edgecut.twoway.MaxFlow;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Refines a separator by finding the lightest one in a band round it, as a least cut of a network
 * with an entry and an exit for each vertex (Sanders and Schulz, 2016). It costs one maximum flow.
 */
final class VertexFlow {
  private static final int OUTSIDE = -1;

  private final Separation separation;
  private final int[] offsets;
  private final int[] ends;
  private final long[] weights;
  private final byte[] sides;
  private final IntArrayList band = new IntArrayList();

  /** Each vertex's place in the band. */
  private final int[] places;

  VertexFlow(Separation separation) {
    this.separation = separation;
    offsets = separation.graph.offsets();
    ends = separation.graph.ends();
    weights = separation.graph.weights();
    sides = separation.sides;
    places = new int[sides.length];
    Arrays.fill(places, OUTSIDE);
  }

  /** Tells whether it has found a better separator, within so much weight on each side. */
  boolean improve(long width) {
    grow(width);
    MaxFlow flow = network();
    flow.maximise(Long.MAX_VALUE);
    double[] costs = {costIfNearest(flow, 0), costIfNearest(flow, 1)};
    int nearest = costs[0] <= costs[1] ? 0 : 1;
    boolean better = costs[nearest] < separation.cost();
    if (better) {
      adopt(flow, nearest);
    }
    for (int place = 0; place < band.size(); place++) {
      places[band.getInt(place)] = OUTSIDE;
    }
    band.clear();
    return better;
  }

  /** Searches breadth first, and no further than the other side could take in. */
  private void grow(long width) {
    long[] loads = separation.loads;
    long[] room = new long[2];
    Arrays.setAll(
        room,
        side -> Math.min(width, separation.limit - loads[1 - side] - loads[Separation.SEPARATOR]));
    for (int i = 0; i < separation.members.size(); i++) {
      add(separation.members.getInt(i));
    }

    for (int place = 0; place < band.size(); place++) {
      int vertex = band.getInt(place);

      for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        int end = ends[edge];
        if (places[end] == OUTSIDE && weights[end] <= room[sides[end]]) {
          room[sides[end]] -= weights[end];
          add(end);
        }
      }
    }
  }

  private void add(int vertex) {
    places[vertex] = band.size();
    band.add(vertex);
  }

  /**
   * The vertex at place p has the entry 2p and the exit 2p + 1. Side 0 feeds entries, and exits
   * drain to side 1.
   */
  private MaxFlow network() {
    int[] firstArcs = new int[2 * band.size() + 1];
    long[] supply = new long[2 * band.size()];
    for (int place = 0; place < band.size(); place++) {
      int vertex = band.getInt(place);
      int arcs = 1;
      for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        if (places[ends[edge]] != OUTSIDE) {
          arcs++;
        } else if (sides[ends[edge]] == 0) {
          supply[2 * place] = MaxFlow.UNBOUNDED;
        } else {
          supply[2 * place + 1] = -MaxFlow.UNBOUNDED;
        }
      }
      firstArcs[2 * place + 1] = firstArcs[2 * place] + arcs;
      firstArcs[2 * place + 2] = firstArcs[2 * place + 1] + arcs;
    }
    int[] heads = new int[firstArcs[supply.length]];
    long[] capacities = new long[heads.length];
    // Filed under their far ends, the arcs arrive in order.
    int[] next = firstArcs.clone();
    for (int place = 0; place < band.size(); place++) {
      int vertex = band.getInt(place);
      heads[next[2 * place + 1]++] = 2 * place;
      capacities[next[2 * place]] = weights[vertex];
      heads[next[2 * place]++] = 2 * place + 1;
      for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        int other = places[ends[edge]];
        if (other != OUTSIDE) {
          capacities[next[2 * other + 1]] = MaxFlow.UNBOUNDED;
          heads[next[2 * other + 1]++] = 2 * place;
          heads[next[2 * other]++] = 2 * place + 1;
        }
      }
    }
    return new MaxFlow(firstArcs, heads, capacities, supply);
  }

  /** Returns where a vertex lies in the least cut that is nearest to a side. */
  private static int sideOf(MaxFlow flow, int place, int nearest) {
    return flow.tree(2 * place + 1 - nearest) == nearest
        ? nearest
        : flow.tree(2 * place + nearest) == nearest ? Separation.SEPARATOR : 1 - nearest;
  }

  private double costIfNearest(MaxFlow flow, int nearest) {
    long[] loads = separation.loads.clone();
    for (int place = 0; place < band.size(); place++) {
      int vertex = band.getInt(place);
      loads[sides[vertex]] -= weights[vertex];
      loads[sideOf(flow, place, nearest)] += weights[vertex];
    }
    return separation.cost(loads);
  }

  private void adopt(MaxFlow flow, int nearest) {
    separation.members.clear();
    for (int place = 0; place < band.size(); place++) {
      int vertex = band.getInt(place);
      separation.put(vertex, sideOf(flow, place, nearest));
      if (sides[vertex] == Separation.SEPARATOR) {
        separation.members.add(vertex);
      }
    }
  }
}
