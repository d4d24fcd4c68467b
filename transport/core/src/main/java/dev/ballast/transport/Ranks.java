package dev.ballast.transport;

import dev.ballast.transport.threads.ThreadJob;
import java.util.function.UnaryOperator;

/** Starts parallel programs. */
public final class Ranks {
  private Ranks() {}

  /** What each rank runs. */
  @FunctionalInterface
  public interface Body {
    /** Runs one rank. A throw ends the whole job. */
    void run(Communicator comm) throws Exception;
  }

  /**
   * Runs a body on ranks that are threads of this JVM, and returns when all have.
   *
   * @throws RankFailedException with the first cause, if a body throws or the ranks deadlock
   * @throws CommunicationException if the caller is interrupted, or every rank hid a deadlock
   */
  public static void run(int ranks, Body body) {
    ThreadJob.run(ranks, UnaryOperator.identity(), body);
  }
}
