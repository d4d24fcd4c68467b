package dev.ballast.plan;

import dev.ballast.transport.memory.Selection;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sorts items by destination rank, keeping their order. The cost does not grow with the ranks. */
final class Grouping {
  private static final int QUARTERS = 4;
  private static final int LAST = QUARTERS - 1;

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
    requireRanks(destinations, ranks);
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

  /**
   * Walks the four quarters of the items together, each with counters of its own. With few ranks,
   * one set of counters would make every item wait for the store of the one before.
   */
  private static Side countingSort(int[] destinations, int ranks) {
    int[] next = count(destinations, ranks);
    IntArrayList peers = new IntArrayList();
    int sent = 0;
    for (int rank = 0; rank < ranks; rank++) {
      int before = sent;
      for (int counter = QUARTERS * rank; counter < QUARTERS * (rank + 1); counter++) {
        int count = next[counter];
        next[counter] = sent;
        sent += count;
      }
      if (sent > before) {
        peers.add(rank);
      }
    }
    int[] order = new int[sent];
    fill(destinations, next, order);
    Selection[] selections = new Selection[peers.size()];
    for (int i = 0, from = 0; i < selections.length; i++) {
      int to = next[QUARTERS * peers.getInt(i) + LAST];
      selections[i] = Selection.listed(order, from, to, order[from], order[to - 1]);
      from = to;
    }
    return new Side(peers.toIntArray(), selections, destinations.length);
  }

  private static int[] count(int[] destinations, int ranks) {
    int[] counts = new int[QUARTERS * ranks];
    int quarter = destinations.length / QUARTERS;
    for (int item = 0; item < quarter; item++) {
      count(destinations, item, ranks, counts, 0);
      count(destinations, item + quarter, ranks, counts, 1);
      count(destinations, item + 2 * quarter, ranks, counts, 2);
      count(destinations, item + 3 * quarter, ranks, counts, LAST);
    }
    for (int item = QUARTERS * quarter; item < destinations.length; item++) {
      count(destinations, item, ranks, counts, LAST);
    }
    return counts;
  }

  private static void count(int[] destinations, int item, int ranks, int[] counts, int quarter) {
    int destination = destinations[item];
    if (destination >= ranks) {
      requireRanks(destinations, ranks);
    } else if (destination >= 0) {
      counts[QUARTERS * destination + quarter]++;
    }
  }

  private static void fill(int[] destinations, int[] next, int[] order) {
    int quarter = destinations.length / QUARTERS;
    for (int item = 0; item < quarter; item++) {
      place(destinations, item, next, 0, order);
      place(destinations, item + quarter, next, 1, order);
      place(destinations, item + 2 * quarter, next, 2, order);
      place(destinations, item + 3 * quarter, next, LAST, order);
    }
    for (int item = QUARTERS * quarter; item < destinations.length; item++) {
      place(destinations, item, next, LAST, order);
    }
  }

  private static void place(int[] destinations, int item, int[] next, int quarter, int[] order) {
    int destination = destinations[item];
    if (destination >= 0) {
      order[next[QUARTERS * destination + quarter]++] = item;
    }
  }

  /** Names the first item whose destination is no rank. */
  private static void requireRanks(int[] destinations, int ranks) {
    for (int item = 0; item < destinations.length; item++) {
      requireRank(destinations, item, ranks);
    }
  }

  private static void requireRank(int[] destinations, int item, int ranks) {
    if (destinations[item] >= ranks) {
      throw new IllegalArgumentException(
          "destinations[%d] is %d, but the ranks are 0 to %d"
              .formatted(item, destinations[item], ranks - 1));
    }
  }
}
