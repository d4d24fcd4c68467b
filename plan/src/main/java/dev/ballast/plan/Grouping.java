package dev.ballast.plan;

import dev.ballast.transport.memory.Selection;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sorts items by destination rank, keeping their order. The cost does not grow with the ranks. */
final class Grouping {
  private Grouping() {}

  /** Returns each destination's items. Those with a negative destination belong to no peer. */
  static Side byDestination(int[] destinations, int ranks) {
    Side grouped = ifGrouped(destinations, ranks);
    if (grouped != null) {
      return grouped;
    }
    if (ranks <= destinations.length) {
      return countingSort(destinations, ranks);
    }
    // With more ranks than items, number the few that occur and sort by those numbers.
    for (int item = 0; item < destinations.length; item++) {
      requireRank(destinations, item, ranks);
    }
    int[] peers = Arrays.stream(destinations).filter(d -> d >= 0).sorted().distinct().toArray();
    int[] places = Arrays.stream(destinations).map(d -> Arrays.binarySearch(peers, d)).toArray();
    return new Side(peers, countingSort(places, peers.length).selections(), destinations.length);
  }

  /**
   * Returns a range for each destination if each comes in one run, or null as soon as one cannot.
   */
  private static @Nullable Side ifGrouped(int[] destinations, int ranks) {
    IntArrayList starts = new IntArrayList();
    for (int item = 0; item < destinations.length; item = endOfRun(destinations, item)) {
      if (destinations[item] >= 0) {
        requireRank(destinations, item, ranks);
        if (starts.size() == ranks) {
          return null;
        }
        starts.add(item);
      }
    }
    starts.unstableSort((a, b) -> Integer.compare(destinations[a], destinations[b]));
    int[] peers = new int[starts.size()];
    Selection[] ranges = new Selection[peers.length];
    for (int i = 0; i < peers.length; i++) {
      int start = starts.getInt(i);
      peers[i] = destinations[start];
      if (i > 0 && peers[i] == peers[i - 1]) {
        return null;
      }
      ranges[i] = Selection.range(start, endOfRun(destinations, start) - start);
    }
    return new Side(peers, ranges, destinations.length);
  }

  private static int endOfRun(int[] destinations, int start) {
    int destination = destinations[start];
    int end = start + 1;
    while (end < destinations.length && destinations[end] == destination) {
      end++;
    }
    return end;
  }

  private static Side countingSort(int[] destinations, int ranks) {
    int[] next = count(destinations, ranks);
    IntArrayList peers = new IntArrayList();
    int sent = 0;
    for (int rank = 0; rank < ranks; rank++) {
      int count = next[rank];
      next[rank] = sent;
      sent += count;
      if (count > 0) {
        peers.add(rank);
      }
    }
    int[] order = new int[sent];
    fill(destinations, next, order);
    Selection[] selections = new Selection[peers.size()];
    for (int i = 0, from = 0; i < selections.length; i++) {
      int to = next[peers.getInt(i)];
      selections[i] = Selection.listed(order, from, to, order[from], order[to - 1]);
      from = to;
    }
    return new Side(peers.toIntArray(), selections, destinations.length);
  }

  private static int[] count(int[] destinations, int ranks) {
    int[] counts = new int[ranks];
    for (int item = 0; item < destinations.length; item++) {
      if (destinations[item] >= 0) {
        counts[requireRank(destinations, item, ranks)]++;
      }
    }
    return counts;
  }

  private static void fill(int[] destinations, int[] next, int[] order) {
    for (int item = 0; item < destinations.length; item++) {
      int destination = destinations[item];
      if (destination >= 0) {
        order[next[destination]++] = item;
      }
    }
  }

  private static int requireRank(int[] destinations, int item, int ranks) {
    if (destinations[item] >= ranks) {
      throw new IllegalArgumentException(
          "destinations[%d] is %d, but the ranks are 0 to %d"
              .formatted(item, destinations[item], ranks - 1));
    }
    return destinations[item];
  }
}
