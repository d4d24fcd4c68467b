package dev.ballast.transport.mpi;

/** An ordered stream to or from one peer. It never waits for another lane. */
abstract class Lane {
  /** Whether the link has it on its list of lanes to advance. */
  boolean listed;

  /** Does what can be done now, and tells whether anything moved. */
  abstract boolean advance();

  abstract boolean isEmpty();
}
