package dev.ballast.cli.launch;

import dev.ballast.cli.launch.Jvms.Exit;
import java.io.IOException;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Runs a program on MPJ Express on this machine, without MPJ's daemons. */
public final class MpjJob {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);

  /** Time for the others to finish printing, after a failure that leaves none of them waiting. */
  private static final Duration TO_FINISH = Duration.ofSeconds(2);

  /** A process that a signal kills is given this plus the signal's number as its status. */
  private static final int SIGNALLED = 128;

  private static final int LAST_SIGNAL = 64;

  private MpjJob() {}

  /** Returns the job's exit status, once none of its processes is left. */
  public static int run(Transport transport, int ranks, Program program)
      throws LaunchException, IOException, InterruptedException {
    MpjHome home = MpjHome.find(System.getenv());
    ClassPath withMpj = program.classPath().plus(home.whole());
    try (URLClassLoader loader = withMpj.loader()) {
      program.findMain(loader);
    }
    if (transport == Transport.MPJ) {
      try (Jvms jvms = new Jvms(home)) {
        List<String> args = words(program, String.valueOf(ranks));
        jvms.start("the JVM of all ranks", ClassPath.ofThisJvm(), MulticoreRanks.class, args);
        return supervise(jvms, 1, () -> false);
      }
    }
    try (Rendezvous rendezvous = new Rendezvous(ranks);
        Jvms jvms = new Jvms(home)) {
      for (int rank = 0; rank < ranks; rank++) {
        List<String> args = words(program, String.valueOf(rank), rendezvous.configuration());
        jvms.start("rank " + rank, withMpj, ClusterRank.class, args);
      }
      return supervise(jvms, ranks, rendezvous::hasCallers);
    }
  }

  private static List<String> words(Program program, String... first) {
    List<String> words = new ArrayList<>(List.of(first));
    words.addAll(program.toWords());
    return words;
  }

  private static int supervise(Jvms jvms, int count, BooleanSupplier anyHasCalledInit)
      throws IOException, InterruptedException {
    List<Exit> exits = new ArrayList<>();
    while (exits.size() < count) {
      jvms.nextExit(BETWEEN_LOOKS).ifPresent(exits::add);
      for (Exit exit : exits) {
        boolean needed =
            endedIn(exit, Stage.RUNNING)
                || (endedIn(exit, Stage.BEFORE_INIT) && anyHasCalledInit.getAsBoolean());
        if (needed || exit.status() != 0) {
          // After MPJ's end, a status is the program's own answer, and needs no comment.
          if (!endedIn(exit, Stage.FINALIZED)) {
            System.err.println("ballast: " + describe(exit));
          }
          if (!needed && exit.farewell().isPresent()) {
            jvms.await(TO_FINISH);
          }
          return exit.status() == 0 ? 1 : exit.status();
        }
      }
    }
    return 0;
  }

  private static boolean endedIn(Exit exit, Stage stage) {
    return exit.farewell().map(Farewell::stage).equals(Optional.of(stage));
  }

  private static String describe(Exit exit) {
    String who = exit.farewell().map(farewell -> "rank " + farewell.rank()).orElse(exit.name());
    int signal = exit.status() - SIGNALLED;
    if (exit.farewell().isEmpty() && signal > 0 && signal <= LAST_SIGNAL) {
      return who + " was killed by signal " + signal;
    }
    return exit.status() == 0
        ? who + " left before the job was finished"
        : who + " exited with status " + exit.status();
  }
}
