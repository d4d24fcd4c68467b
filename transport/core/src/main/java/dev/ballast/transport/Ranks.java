package dev.ballast.transport;

import dev.ballast.transport.engine.Launch;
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

  /** What each rank of a launched program runs. */
  @FunctionalInterface
  public interface Program {
    /** Runs one rank, with the user's own arguments. A throw ends the whole job. */
    void run(Communicator comm, String[] args) throws Exception;
  }

  /**
   * Runs a program on whichever transport started this JVM, and returns when every rank has. Call
   * it once, from {@code main}, with the arguments that {@code main} was given.
   *
   * <p>Under MPJ Express or {@code mpirun}, this is one rank: the code around this call runs once
   * for each rank, and no statics are shared. A failure on any rank is printed with that rank's
   * number, and every process exits with status 1 instead of returning.
   *
   * <p>Otherwise the ranks are threads, as in {@link #run}: as many as the system property {@code
   * ballast.ranks} says, or one for each processor.
   *
   * @throws RankFailedException on threads, with the first cause
   */
  public static void launch(String[] args, Program program) {
    Launch.launch(args, program);
  }

  /**
   * Runs a body on ranks that are threads of this JVM, and returns when all have. The ranks share
   * static fields, and whatever the body captures.
   *
   * @throws RankFailedException with the first cause, if a body throws or the ranks deadlock
   * @throws OutOfMemoryError if the heap stays too full for that, having printed the rank that
   *     failed
   * @throws CommunicationException if the caller is interrupted, or every rank hid a deadlock
   */
  public static void run(int ranks, Body body) {
    ThreadJob.run(ranks, UnaryOperator.identity(), body);
  }
}
