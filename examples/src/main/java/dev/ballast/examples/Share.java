package dev.ballast.examples;

import dev.ballast.transport.Communicator;

/** One of the consecutive, nearly equal ranges that some items are cut into. It may be empty. */
record Share(int first, int count) {
  /** Returns this rank's share. */
  static Share of(int items, Communicator comm) {
    return of(items, comm.rank(), comm.size());
  }

  static Share of(int items, int rank, int ranks) {
    int first = items * rank / ranks;
    return new Share(first, items * (rank + 1) / ranks - first);
  }
}
