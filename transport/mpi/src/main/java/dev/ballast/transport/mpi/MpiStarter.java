package dev.ballast.transport.mpi;

import dev.ballast.transport.Internal;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.engine.LongWait;
import dev.ballast.transport.engine.Starter;
import dev.ballast.transport.wire.WireJob;
import java.time.Duration;
import java.util.List;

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
    Mpi mpi = start(Mpirun.of(System.getenv()));
    WireJob.run(new MpiLink(mpi), comm -> program.run(comm, args.clone()));
    mpi.finish();
  }

  private static Mpi start(Mpirun mpirun) {
    String chosen = System.getProperty(Library.PROPERTY);
    List<String> files = chosen == null ? mpirun.libraries() : List.of(chosen);
    try {
      Library library = SignalGuard.around(() -> Library.load(files));
      String who = mpirun.rank() == null ? "this rank" : "rank " + mpirun.rank();
      String wait = who + " waits for the others to call Ranks.launch";
      Mpi mpi = LongWait.during(wait, () -> SignalGuard.around(() -> new Mpi(library)));
      if (mpirun.isUnheardBy(mpi.size())) {
        mpi.finish();
        throw new IllegalStateException(
            ("%s ranks were started, but %s (%s) takes each for a job of its own; "
                    + "use that library's mpirun, or name the launcher's library with -D%s=FILE")
                .formatted(mpirun.ranks(), library.abi().name(), library.file(), Library.PROPERTY));
      }
      return mpi;
    } catch (IllegalStateException failure) {
      if (!mpirun.firstOnMachine()) {
        pause();
      }
      throw failure;
    }
  }

  private static void pause() {
    try {
      Thread.sleep(BEFORE_REPEATING_AN_ERROR);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
