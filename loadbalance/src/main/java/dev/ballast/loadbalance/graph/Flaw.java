package dev.ballast.loadbalance.graph;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import java.util.Locale;
import java.util.Optional;

/** Counts the edges with one kind of flaw, and keeps the one with the least ids as an example. */
final class Flaw {
  private final String warning;
  private long count;
  private long first = Long.MAX_VALUE;
  private long second = Long.MAX_VALUE;

  /** Takes a format for the count with its noun, and the example's two ids. */
  Flaw(String warning) {
    this.warning = warning;
  }

  void note(long id, long otherId) {
    count++;
    if (id < first || (id == first && otherId < second)) {
      first = id;
      second = otherId;
    }
  }

  /** Collective: returns the same warning on every rank, if any noted an edge. */
  Optional<String> warning(Communicator comm) {
    long total = comm.allReduce(count, Reduction.SUM);
    if (total == 0) {
      return Optional.empty();
    }
    long id = comm.allReduce(first, Reduction.MIN);
    long otherId = comm.allReduce(first == id ? second : Long.MAX_VALUE, Reduction.MIN);
    String edges = total == 1 ? "1 edge" : total + " edges";
    return Optional.of(String.format(Locale.ROOT, warning, edges, id, otherId));
  }
}
