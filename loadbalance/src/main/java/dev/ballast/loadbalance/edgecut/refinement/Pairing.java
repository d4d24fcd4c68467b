package dev.ballast.loadbalance.edgecut.refinement;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Pairs of parts that touch, with no part in two of them.
 *
 * @param partners for each part, the one that it is paired with, or {@link
 *     PartitionedGraph#NO_PART}
 * @param seeds this rank's vertices that touched their part's partner when the pairing was made
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Pairing(int[] partners, IntArrayList seeds) {
  /** A part of a 3-D mesh has about 15 neighbours. Shorter borders than those hardly count. */
  private static final int MOST_PAIRINGS = 24;

  /** Collective: returns pairings that together hold the borders of the parts worth a try. */
  static List<Pairing> covering(PartitionedGraph partition, boolean[] worthATry) {
    QuotientGraph borders = QuotientGraph.of(partition);
    List<Pairing> pairings = new ArrayList<>();
    Long2IntOpenHashMap indexOfPair = new Long2IntOpenHashMap();
    int[] busy = new int[partition.loads.parts()];
    for (int border = 0; border < borders.count(); border++) {
      int first = borders.first(border);
      int second = borders.second(border);
      int index = Integer.numberOfTrailingZeros(~(busy[first] | busy[second]));
      if (index < MOST_PAIRINGS && (worthATry[first] || worthATry[second])) {
        if (index == pairings.size()) {
          pairings.add(empty(partition.loads.parts()));
        }
        pairings.get(index).partners[first] = second;
        pairings.get(index).partners[second] = first;
        busy[first] |= 1 << index;
        busy[second] |= 1 << index;
        indexOfPair.put(QuotientGraph.pair(first, second), index);
      }
    }
    PartConnections connections = new PartConnections(partition);
    for (int i = 0; i < partition.border.size(); i++) {
      int vertex = partition.border.get(i);
      connections.scan(vertex);
      for (int link = 0; link < connections.count(); link++) {
        int index =
            indexOfPair.getOrDefault(
                QuotientGraph.pair(partition.parts[vertex], connections.part(link)), MOST_PAIRINGS);
        if (index < MOST_PAIRINGS) {
          pairings.get(index).seeds.add(vertex);
        }
      }
    }
    return pairings;
  }

  private static Pairing empty(int parts) {
    int[] partners = new int[parts];
    Arrays.fill(partners, PartitionedGraph.NO_PART);
    return new Pairing(partners, new IntArrayList());
  }
}
