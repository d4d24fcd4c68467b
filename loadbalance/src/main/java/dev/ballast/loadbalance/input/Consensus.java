package dev.ballast.loadbalance.input;

import dev.ballast.transport.Internal;

/** Bounds the loops in which the ranks must agree on when to stop. */
@Internal
public final class Consensus {
  private Consensus() {}

  /**
   * Ends a loop of collective rounds that has passed the bound that it keeps while the ranks' data
   * fit together. All ranks are in the same round, so all throw.
   */
  public static void requireWithin(int mostRounds, int round, String loop) {
    if (round >= mostRounds) {
      throw new IllegalStateException(
          "%s has not ended in %d rounds, so the ranks disagree; did a workload change during the call?"
              .formatted(loop, mostRounds));
    }
  }
}
