package dev.ballast.cli;

import dev.ballast.mesh.Mesh;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * Checks a migration without trusting its plan. Each element that arrived sends a receipt, routed
 * by its id alone, to the rank that it came from, which ticks it off.
 */
final class ArrivalCheck {
  /** A receipt is an element's id and its fingerprint. */
  private static final int RECEIPT_WIDTH = 2;

  private ArrivalCheck() {}

  /**
   * Collective: throws unless every element arrived exactly once, at its destination, with its
   * shape, nodes and coordinates intact.
   *
   * @param sent elements whose ids count up from 0, through the ranks in order
   */
  static void verify(Communicator comm, Mesh sent, int[] destinations, Mesh arrived) {
    long[] ends = comm.allGather(new long[] {sent.elementCount()});
    for (int rank = 1; rank < ends.length; rank++) {
      ends[rank] += ends[rank - 1];
    }
    long[] nodePrints = nodeFingerprints(arrived);
    int[] origins = new int[arrived.elementCount()];
    long[] receipts = new long[RECEIPT_WIDTH * origins.length];
    for (int element = 0; element < origins.length; element++) {
      origins[element] = origin(arrived.elementId(element), ends);
      receipts[RECEIPT_WIDTH * element] = arrived.elementId(element);
      receipts[RECEIPT_WIDTH * element + 1] = fingerprint(arrived, element, nodePrints);
    }
    try (CommPlan plan = CommPlan.create(comm, origins)) {
      long[] returned = new long[RECEIPT_WIDTH * plan.receiveCount()];
      plan.doForward(receipts, RECEIPT_WIDTH, returned);
      tickOff(sent, destinations, returned, plan.sources());
    }
  }

  private static void tickOff(Mesh sent, int[] destinations, long[] receipts, int[] holders) {
    long[] nodePrints = nodeFingerprints(sent);
    boolean[] seen = new boolean[sent.elementCount()];
    for (int receipt = 0; receipt < holders.length; receipt++) {
      long id = receipts[RECEIPT_WIDTH * receipt];
      int element = (int) (id - sent.elementId(0));
      if (seen[element]) {
        throw fault(id, "arrived twice");
      }
      if (holders[receipt] != destinations[element]) {
        throw fault(id, "arrived at rank " + holders[receipt] + ", not " + destinations[element]);
      }
      if (receipts[RECEIPT_WIDTH * receipt + 1] != fingerprint(sent, element, nodePrints)) {
        throw fault(id, "arrived changed");
      }
      seen[element] = true;
    }
    for (int element = 0; element < seen.length; element++) {
      if (!seen[element]) {
        throw fault(sent.elementId(element), "never arrived");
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

  private static long[] nodeFingerprints(Mesh mesh) {
    long[] prints = new long[mesh.nodeCount()];
    for (int node = 0; node < prints.length; node++) {
      prints[node] = mesh.nodeId(node);
      for (int axis = 0; axis < 3; axis++) {
        prints[node] = mix(prints[node], Double.doubleToRawLongBits(mesh.coordinate(node, axis)));
      }
    }
    return prints;
  }

  private static long fingerprint(Mesh mesh, int element, long[] nodePrints) {
    long print = mesh.shape(element).name().hashCode();
    for (int position = 0; position < mesh.elementNodeCount(element); position++) {
      print = mix(print, nodePrints[mesh.elementNode(element, position)]);
    }
    return print;
  }

  private static long mix(long print, long value) {
    return HashCommon.murmurHash3(print) + value;
  }

  private static IllegalStateException fault(long id, String what) {
    return new IllegalStateException("migration failed: element " + id + " " + what);
  }
}
