package dev.ballast.cli.launch;

import java.nio.file.Path;
import java.util.List;

/** The main class of a JVM that is one rank in MPJ's cluster mode. */
final class ClusterRank {
  private ClusterRank() {}

  /** Takes the farewell's file, the rank, niodev's configuration, and the program. */
  public static void main(String[] args) throws LaunchException {
    Path farewell = Path.of(args[0]);
    int rank = Integer.parseInt(args[1]);
    Program program = Program.fromWords(List.of(args).subList(3, args.length));
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    Lifeline.hold(() -> farewell.toFile().delete());
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> new Farewell(rank, Stage.of(loader)).write(farewell)));

    // In both cases MPJ's own thread would keep the JVM alive.
    if (!program.run(loader, List.of(args[1], args[2], "niodev"), "rank " + rank)) {
      Lifeline.exitWithFailure();
    }
    if (Stage.of(loader) == Stage.RUNNING) {
      System.exit(0);
    }
  }
}
