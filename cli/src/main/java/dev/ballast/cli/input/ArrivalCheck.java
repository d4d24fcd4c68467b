package dev.ballast.cli.input;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;

/**
 * Checks a migration without trusting its plan. Each object that arrived sends a receipt, routed by
 * its id alone, to the rank that it came from, which ticks it off.
 */
public final class ArrivalCheck {
  /** A receipt is an object's id and its fingerprint. */
  private static final int RECEIPT_WIDTH = 2;

  private ArrivalCheck() {}

  /**
   * Collective: throws unless every object arrived exactly once, at its destination, with its data
   * intact.
   *
   * @param sent objects whose ids count up from 0, through the ranks in order
   */
  public static void verify(Communicator comm, Input sent, int[] destinations, Input arrived) {
    long[] ends = comm.allGather(new long[] {sent.size()});
    for (int rank = 1; rank < ends.length; rank++) {
      ends[rank] += ends[rank - 1];
    }
    long[] ids = arrived.ids();
    long[] prints = arrived.fingerprints();
    int[] origins = new int[arrived.size()];
    long[] receipts = new long[RECEIPT_WIDTH * origins.length];
    for (int object = 0; object < origins.length; object++) {
      origins[object] = origin(ids[object], ends);
      receipts[RECEIPT_WIDTH * object] = ids[object];
      receipts[RECEIPT_WIDTH * object + 1] = prints[object];
    }
    try (CommPlan plan = CommPlan.create(comm, origins)) {
      long[] returned = new long[RECEIPT_WIDTH * plan.receiveCount()];
      plan.doForward(receipts, RECEIPT_WIDTH, returned);
      tickOff(sent, destinations, returned, plan.sources());
    }
  }

  private static void tickOff(Input sent, int[] destinations, long[] receipts, int[] holders) {
    long[] ids = sent.ids();
    long[] prints = sent.fingerprints();
    boolean[] seen = new boolean[sent.size()];
    for (int receipt = 0; receipt < holders.length; receipt++) {
      long id = receipts[RECEIPT_WIDTH * receipt];
      int object = (int) (id - ids[0]);
      if (seen[object]) {
        throw fault(id, "arrived twice");
      }
      if (holders[receipt] != destinations[object]) {
        throw fault(id, "arrived at rank " + holders[receipt] + ", not " + destinations[object]);
      }
      if (receipts[RECEIPT_WIDTH * receipt + 1] != prints[object]) {
        throw fault(id, "arrived changed");
      }
      seen[object] = true;
    }
    for (int object = 0; object < seen.length; object++) {
      if (!seen[object]) {
        throw fault(ids[object], "never arrived");
      }
    }
  }

  /** Returns the first rank whose ids end after this one. */
  private static int origin(long id, long[] ends) {
    if (id < 0 || id >= ends[ends.length - 1]) {
      throw fault(id, "arrived but was never sent");
    }
    int low = 0;
    int high = ends.length - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ends[middle] <= id) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static IllegalStateException fault(long id, String what) {
    return new IllegalStateException("migration failed: object " + id + " " + what);
  }
}
