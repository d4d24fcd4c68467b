package dev.ballast.plan;

import dev.ballast.transport.memory.Selection;
import java.util.Arrays;

/**
 * One end of an exchange on one rank: which part of an array belongs to which peer.
 *
 * @param peers ascending, this rank among them if it takes part
 * @param selections one for each peer
 * @param size the units in the array, selected or not; an exchange scales them by its width
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never leaves the package.
record Side(int[] peers, Selection[] selections, long size) {
  /** Returns the side where each peer's units follow the last one's. */
  static Side compact(int[] peers, int[] counts) {
    Selection[] selections = new Selection[peers.length];
    long size = 0;
    for (int i = 0; i < peers.length; i++) {
      selections[i] = Selection.range(size, counts[i]);
      size += counts[i];
    }
    return new Side(peers, selections, size);
  }

  /** Returns a rank's place among the peers, or a negative number as a binary search does. */
  int placeOf(int rank) {
    return Arrays.binarySearch(peers, rank);
  }

  /** Returns the units that an array must hold. A rank that moves nothing needs none. */
  long needed() {
    return peers.length == 0 ? 0 : size;
  }

  int peersOtherThan(int rank) {
    return peers.length - (placeOf(rank) >= 0 ? 1 : 0);
  }

  long unitsOtherThan(int rank) {
    long units = 0;
    for (int place = 0; place < peers.length; place++) {
      units += peers[place] == rank ? 0 : selections[place].items();
    }
    return units;
  }

  long largestOtherThan(int rank) {
    long largest = 0;
    for (int i = 0; i < peers.length; i++) {
      largest = peers[i] == rank ? largest : Math.max(largest, selections[i].items());
    }
    return largest;
  }

  int[] counts() {
    return Arrays.stream(selections).mapToInt(units -> (int) units.items()).toArray();
  }

  /** Returns the side where unit i has become {@code offsets[i]} up to {@code offsets[i + 1]}. */
  Side stretched(long[] offsets) {
    Selection[] stretched = new Selection[peers.length];
    for (int i = 0; i < peers.length; i++) {
      Selection units = selections[i];
      Selection.RunList runs = new Selection.RunList();
      for (int run = 0; run < units.runs(); run++) {
        int first = (int) units.runStart(run);
        runs.add(offsets[first], offsets[first + (int) units.runLength(run)] - offsets[first]);
      }
      stretched[i] = runs.build();
    }
    return new Side(peers, stretched, offsets[offsets.length - 1]);
  }

  /** Returns the side in which unit i of this compact one is unit {@code units[i]} of an array. */
  Side through(int[] units, int arraySize) {
    Selection[] listed = new Selection[peers.length];
    for (int i = 0; i < peers.length; i++) {
      listed[i] = Selection.listed(units, (int) selections[i].lowest(), (int) selections[i].end());
    }
    return new Side(peers, listed, arraySize);
  }

  /** Returns each unit's peer, or -1 where it has none. */
  int[] peerOfEach() {
    int[] peerOf = new int[(int) size];
    Arrays.fill(peerOf, -1);
    for (int i = 0; i < peers.length; i++) {
      Selection units = selections[i];
      for (int run = 0; run < units.runs(); run++) {
        int first = (int) units.runStart(run);
        Arrays.fill(peerOf, first, first + (int) units.runLength(run), peers[i]);
      }
    }
    return peerOf;
  }

  /** Returns the selected units in the order in which they travel: by peer, then as selected. */
  int[] inTravelOrder() {
    int[] order = new int[Arrays.stream(counts()).sum()];
    int filled = 0;
    for (Selection units : selections) {
      for (int run = 0; run < units.runs(); run++) {
        int first = (int) units.runStart(run);
        for (int i = 0, length = (int) units.runLength(run); i < length; i++) {
          order[filled++] = first + i;
        }
      }
    }
    return order;
  }
}
