package dev.ballast.loadbalance.input;

import dev.ballast.transport.Internal;

/**
 * How the leaves nest. A <em>node</em> is a run of leaves, from {@code first} up to {@code end},
 * and has two children unless it is one leaf. Every recursive bisection follows this tree.
 */
@Internal
public record PartTree(int leaves) {
  /** Returns the first leaf of a node's upper child. */
  public int middle(int first, int end) {
    return first + (end - first) / 2;
  }

  /** Returns the most bisections between a node and one of its leaves. */
  public int height(int first, int end) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(end - first - 1);
  }
}
