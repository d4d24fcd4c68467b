package dev.ballast.benchmarks.mpj;

import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import org.jspecify.annotations.Nullable;

/**
 * One {@code Irecv} and one {@code Isend} for each peer. Lists and buffers are kept between calls,
 * consecutive items are sent as they lie, and a rank's own are copied once while the others travel.
 */
final class HandWrittenPlan {
  private static final int TAG = 1;

  private final Intracomm comm;
  private final int rank;
  private final int ranks;
  private final int width;

  /** Where each item starts, and where the last ends; null if all have the same width. */
  private final int @Nullable [] starts;

  private final int[][] itemsTo;
  private final int[] sendLengths;
  private final int[] receiveStarts;
  private final double[][] buffers;
  private final Request[] requests;
  private int posted;

  /** Collective. */
  HandWrittenPlan(Intracomm comm, int[] destinations, int width, int @Nullable [] starts) {
    this.comm = comm;
    this.width = width;
    this.starts = starts;
    rank = comm.Rank();
    ranks = comm.Size();
    requests = new Request[2 * ranks];
    buffers = new double[ranks][0];
    itemsTo = group(destinations, ranks);
    sendLengths = new int[ranks];
    for (int peer = 0; peer < ranks; peer++) {
      sendLengths[peer] = lengthOf(itemsTo[peer]);
    }
    receiveStarts = exchangeLengths();
  }

  private static int[][] group(int[] destinations, int ranks) {
    int[] counts = new int[ranks];
    for (int destination : destinations) {
      if (destination >= 0) {
        counts[destination]++;
      }
    }
    int[][] items = new int[ranks][];
    for (int peer = 0; peer < ranks; peer++) {
      items[peer] = new int[counts[peer]];
      counts[peer] = 0;
    }
    for (int item = 0; item < destinations.length; item++) {
      int destination = destinations[item];
      if (destination >= 0) {
        items[destination][counts[destination]++] = item;
      }
    }
    return items;
  }

  private int lengthOf(int[] items) {
    if (starts == null) {
      return items.length * width;
    }
    int length = 0;
    for (int item : items) {
      length += starts[item + 1] - starts[item];
    }
    return length;
  }

  private int[] exchangeLengths() {
    int[] sums = new int[ranks + 1];
    for (int peer = 0; peer < ranks; peer++) {
      if (peer != rank) {
        requests[posted++] = comm.Irecv(sums, peer + 1, 1, MPI.INT, peer, TAG);
        requests[posted++] = comm.Isend(sendLengths, peer, 1, MPI.INT, peer, TAG);
      }
    }
    sums[rank + 1] = sendLengths[rank];
    waitForAll();
    for (int peer = 0; peer < ranks; peer++) {
      sums[peer + 1] += sums[peer];
    }
    return sums;
  }

  int receiveLength() {
    return receiveStarts[ranks];
  }

  void forward(double[] mine, double[] theirs) {
    for (int peer = 0; peer < ranks; peer++) {
      if (peer != rank) {
        receive(theirs, receiveStarts[peer], receiveStarts[peer + 1] - receiveStarts[peer], peer);
      }
    }
    for (int step = 1; step < ranks; step++) {
      int peer = (rank + step) % ranks;
      if (areConsecutive(itemsTo[peer])) {
        send(mine, itemsTo[peer][0] * width, sendLengths[peer], peer);
      } else {
        pack(mine, itemsTo[peer], buffer(peer), 0);
        send(buffer(peer), 0, sendLengths[peer], peer);
      }
    }
    pack(mine, itemsTo[rank], theirs, receiveStarts[rank]);
    waitForAll();
  }

  /** Only for items of one value. */
  void reverse(double[] theirs, double[] mine) {
    for (int peer = 0; peer < ranks; peer++) {
      if (peer != rank) {
        receive(buffer(peer), 0, sendLengths[peer], peer);
      }
    }
    for (int step = 1; step < ranks; step++) {
      int peer = (rank + step) % ranks;
      send(theirs, receiveStarts[peer], receiveStarts[peer + 1] - receiveStarts[peer], peer);
    }
    unpack(theirs, receiveStarts[rank], itemsTo[rank], mine);
    waitForAll();
    for (int peer = 0; peer < ranks; peer++) {
      if (peer != rank) {
        unpack(buffer(peer), 0, itemsTo[peer], mine);
      }
    }
  }

  private void pack(double[] from, int[] items, double[] to, int at) {
    if (areConsecutive(items)) {
      System.arraycopy(from, items[0] * width, to, at, items.length * width);
    } else if (starts != null) {
      for (int item : items) {
        int length = starts[item + 1] - starts[item];
        System.arraycopy(from, starts[item], to, at, length);
        at += length;
      }
    } else if (width == 1) {
      for (int item : items) {
        to[at++] = from[item];
      }
    } else {
      for (int item : items) {
        for (int i = 0; i < width; i++) {
          to[at++] = from[item * width + i];
        }
      }
    }
  }

  private static void unpack(double[] from, int at, int[] items, double[] to) {
    for (int item : items) {
      to[item] = from[at++];
    }
  }

  private boolean areConsecutive(int[] items) {
    return starts == null
        && items.length > 0
        && items[items.length - 1] - items[0] == items.length - 1;
  }

  private double[] buffer(int peer) {
    if (buffers[peer].length < sendLengths[peer]) {
      buffers[peer] = new double[sendLengths[peer]];
    }
    return buffers[peer];
  }

  private void receive(double[] values, int at, int length, int peer) {
    if (length > 0) {
      requests[posted++] = comm.Irecv(values, at, length, MPI.DOUBLE, peer, TAG);
    }
  }

  private void send(double[] values, int at, int length, int peer) {
    if (length > 0) {
      requests[posted++] = comm.Isend(values, at, length, MPI.DOUBLE, peer, TAG);
    }
  }

  private void waitForAll() {
    for (int i = 0; i < posted; i++) {
      requests[i].Wait();
    }
    posted = 0;
  }
}
