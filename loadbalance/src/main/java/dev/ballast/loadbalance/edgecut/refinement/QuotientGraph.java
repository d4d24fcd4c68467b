package dev.ballast.loadbalance.edgecut.refinement;

import dev.ballast.loadbalance.multilevel.PartLoads;
import dev.ballast.transport.Reduction;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;

/**
 * Which parts touch, as far as this rank's vertices show. All ranks' views together make the whole.
 */
final class QuotientGraph {
  static final long UNREACHED = Integer.MAX_VALUE;

  private final PartLoads loads;

  /** A part above one that it touches, in order. */
  private final long[] borders;

  /** It also drops from the partition's border the vertices that have left it. */
  QuotientGraph(PartitionedGraph partition) {
    loads = partition.loads;
    PartConnections connections = partition.connections;
    LongOpenHashSet found = new LongOpenHashSet();
    partition.border.sort();
    partition.border.retain(
        vertex -> {
          connections.scan(vertex);
          for (int i = 0; i < connections.count(); i++) {
            found.add((long) partition.parts[vertex] << Integer.SIZE | connections.part(i));
          }
          return connections.count() > 0;
        });
    borders = found.toLongArray();
    LongArrays.radixSort(borders);
  }

  /**
   * Collective: gives each watched part the number of borders between it and one at distance 0.
   * Each rank searches as far as it can see, and they compare, until nothing changes.
   */
  void measure(long[] distances) {
    do {
      search(distances);
    } while (loads.group().allReduce(loads.reduce(distances, Reduction.MIN) ? 1 : 0, Reduction.MAX)
        > 0);
  }

  private void search(long[] distances) {
    IntArrayList reached = new IntArrayList();
    loads.forEachWatched(
        part -> {
          if (distances[part] != UNREACHED) {
            reached.add(part);
          }
        });
    for (int i = 0; i < reached.size(); i++) {
      int part = reached.getInt(i);
      int first = Arrays.binarySearch(borders, (long) part << Integer.SIZE);
      for (int at = first < 0 ? -first - 1 : first;
          at < borders.length && borders[at] >>> Integer.SIZE == part;
          at++) {
        int other = (int) borders[at];
        if (distances[other] > distances[part] + 1) {
          distances[other] = distances[part] + 1;
          reached.add(other);
        }
      }
    }
  }
}
