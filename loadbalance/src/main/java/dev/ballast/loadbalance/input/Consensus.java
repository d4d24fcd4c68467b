package dev.ballast.loadbalance.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ballast.transport.Communicator;

/** Lets each rank compare what it was given with what rank 0 was. */
public final class Consensus {
  private Consensus() {}

  /** Collective: returns rank 0's text. */
  public static String textOfFirstRank(Communicator comm, String mine) {
    return new String(comm.allGather(comm.rank() == 0 ? mine.getBytes(UTF_8) : new byte[0]), UTF_8);
  }
}
