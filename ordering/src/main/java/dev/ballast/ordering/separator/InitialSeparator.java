package dev.ballast.ordering.separator;

import dev.ballast.plan.columns.Rows;
import it.unimi.dsi.fastutil.ints.IntArrays;

/**
 * Separates a small graph from nothing. Its components go whole to the sides if they fit. Otherwise
 * a side grows within the heaviest, from each of a few seeds.
 */
final class InitialSeparator {
  private static final int SEEDS = 4;

  private InitialSeparator() {}

  static Separation of(LocalGraph graph, long seed) {
    BreadthFirst search = new BreadthFirst(graph, new byte[graph.size()], 0);
    int[] vertices = search.vertices();
    int[] starts = search.starts.toIntArray();
    long[] weights = new long[starts.length - 1];
    for (int component = 0; component < weights.length; component++) {
      for (int at = starts[component]; at < starts[component + 1]; at++) {
        weights[component] += graph.weights()[vertices[at]];
      }
    }
    int[] heaviestFirst = Rows.range(0, weights.length);
    IntArrays.stableSort(heaviestFirst, (one, other) -> Long.compare(weights[other], weights[one]));

    byte[] sides = new byte[graph.size()];
    long[] loads = new long[3];
    for (int component : heaviestFirst) {
      byte side = (byte) (loads[1] < loads[0] ? 1 : 0);
      loads[side] += weights[component];
      for (int at = starts[component]; at < starts[component + 1]; at++) {
        sides[vertices[at]] = side;
      }
    }
    Separation packed = new Separation(graph, sides, loads);
    if (Math.max(loads[0], loads[1]) <= packed.limit) {
      return packed;
    }
    int first = starts[heaviestFirst[0]];
    int size = starts[heaviestFirst[0] + 1] - first;
    return Separation.bestOf(
        SEEDS, seed, each -> grow(packed, vertices[first + Math.floorMod(each, size)]));
  }

  /** The moves that refine a separator also push it across the graph, until the sides fit. */
  private static Separation grow(Separation packed, int start) {
    Separation grown = new Separation(packed.graph, packed.sides.clone(), packed.loads.clone());
    grown.put(start, Separation.SEPARATOR);
    grown.members.add(start);
    new VertexMoves(grown).improve();
    return grown;
  }
}
