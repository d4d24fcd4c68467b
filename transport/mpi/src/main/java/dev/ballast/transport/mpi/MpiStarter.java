package dev.ballast.transport.mpi;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ballast.transport.Internal;
import dev.ballast.transport.Placement;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.engine.LongWait;
import dev.ballast.transport.engine.Starter;
import dev.ballast.transport.engine.Warnings;
import dev.ballast.transport.shm.SharedMemoryLink;
import dev.ballast.transport.wire.Link;
import dev.ballast.transport.wire.WireJob;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Internal, and not API: {@link Ranks#launch} loads it by name, to run this process as one rank of
 * an MPI job. Without a launcher, the job has one rank.
 */
@Internal
public final class MpiStarter implements Starter {
  /** Time for the launcher to end this process, once the first on its machine has failed. */
  private static final Duration BEFORE_REPEATING_AN_ERROR = Duration.ofSeconds(3);

  /** Makes a starter. Nothing is loaded before {@link #launch}. */
  public MpiStarter() {}

  @Override
  public void launch(String[] args, Ranks.Program program) {
    Mpi mpi = start(Placement.of(System.getenv()).orElse(null));
    try (PrintStream stages = openStages()) {
      stages.println("running");
      WireJob.run(linkOver(mpi), comm -> program.run(comm, args.clone()));
      mpi.process().finish();
      stages.println("finalized");
    }
  }

  /**
   * Opens the pipe by which the {@code ballast} script tells a finished rank from one that exited
   * with 0 in its body. Without one, that is left to MPI's launcher.
   */
  private static PrintStream openStages() {
    String pipe = System.getProperty("ballast.stages");
    if (pipe != null) {
      try {
        return new PrintStream(new FileOutputStream(pipe), true, US_ASCII);
      } catch (IOException e) {
        Warnings.log("an exit with status 0 inside Ranks.launch may pass for success: " + e);
      }
    }
    return new PrintStream(OutputStream.nullOutputStream(), false, US_ASCII);
  }

  /**
   * Ranks of one machine go round MPI, unless it has been told to do without shared memory itself.
   */
  static Link linkOver(Mpi mpi) {
    String layers = System.getenv("OMPI_MCA_btl");
    boolean allowed =
        layers == null
            || !mpi.process().describe().startsWith("Open MPI")
            || layers.startsWith("^") != layers.matches(".*\\b(vader|sm)\\b.*");
    return allowed
        ? new SharedMemoryLink(new MpiLink(mpi))
        : new SharedMemoryLink(new MpiLink(mpi), SharedMemoryLink.OFF);
  }

  private static Mpi start(@Nullable Placement placement) {
    try {
      List<String> files = new LibrarySearch(System.getenv()).toLoad();
      MpiProcess process = new MpiProcess(SignalGuard.around(() -> Library.load(files)));
      String who = placement == null ? "this rank" : "rank " + placement.rank();
      Mpi mpi =
          LongWait.during(
              who + " waits for the others to call Ranks.launch",
              () ->
                  SignalGuard.around(
                      () -> {
                        process.start();
                        return new Mpi(process, process.library().abi().world());
                      }));
      if (placement != null && placement.isOneOfSeveral() && mpi.size() == 1) {
        process.finish();
        throw new IllegalStateException(describeUnheard(placement, process));
      }
      return mpi;
    } catch (IllegalStateException failure) {
      if (placement != null && !placement.isFirstOnMachine()) {
        pause();
      }
      throw failure;
    }
  }

  private static String describeUnheard(Placement placement, MpiProcess process) {
    return "%s ranks were started, but the library (%s) takes each for a job of its own; %s"
        .formatted(
            placement.size().isPresent() ? placement.size().getAsInt() : "several",
            process.describe(),
            placement
                .obstacle()
                .orElse(
                    "use its own launcher in place of %s, or name the launcher's library with -D%s=FILE"
                        .formatted(placement.launcher(), Library.PROPERTY)));
  }

  private static void pause() {
    try {
      Thread.sleep(BEFORE_REPEATING_AN_ERROR);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
