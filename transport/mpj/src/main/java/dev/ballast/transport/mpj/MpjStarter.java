package dev.ballast.transport.mpj;

import dev.ballast.transport.Ranks;
import dev.ballast.transport.engine.LongWait;
import dev.ballast.transport.engine.Starter;
import dev.ballast.transport.wire.Link;
import dev.ballast.transport.wire.WireJob;
import mpi.MPI;

/** How {@link Ranks#launch}, which loads it by name, runs a program that MPJ Express started. */
final class MpjStarter implements Starter {
  @Override
  @SuppressWarnings("SystemExitOutsideMain")
  public void launch(String[] args, Ranks.Program program) {
    String[] userArgs;
    MpjLink link;
    try {
      String wait = "rank " + args[0] + " waits for the others to call Ranks.launch";
      userArgs = LongWait.during(wait, () -> start(args));
      link = LongWait.during(wait, () -> new MpjLink(MPI.COMM_WORLD));
    } catch (RuntimeException | LinkageError e) {
      // A throw would end multicore mode with status 0, and cluster mode not at all.
      System.err.println("ballast: rank " + args[0] + " cannot start: " + explain(e));
      System.exit(Link.FAILURE_STATUS);
      return;
    }
    WireJob.run(link, comm -> program.run(comm, userArgs));
    MPI.Finalize();
  }

  private static String[] start(String[] args) {
    if (MPI.Initialized()) {
      throw new IllegalStateException(
          "MPI.Init has been called already; use MpjBridge in place of Ranks.launch");
    }
    return MPI.Init(args);
  }

  private static String explain(Throwable thrown) {
    return thrown instanceof LinkageError
        ? "MPJ Express 0.44 and log4j 1.2 must be on the class path (" + thrown + ")"
        : thrown.toString();
  }
}
