package dev.ballast.loadbalance.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Internal;

/** Finds out whether the ranks still agree: on what they were given, and on when to stop. */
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

  /** Collective: returns rank 0's text. */
  public static String textOfFirstRank(Communicator comm, String mine) {
    return new String(comm.allGather(comm.rank() == 0 ? mine.getBytes(UTF_8) : new byte[0]), UTF_8);
  }
}
