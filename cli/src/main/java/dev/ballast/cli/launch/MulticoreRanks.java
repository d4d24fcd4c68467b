package dev.ballast.cli.launch;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * The main class of the JVM that holds every rank in MPJ's multicore mode, each with a thread group
 * and a class loader of its own. It stands in for MPJ's starter, which reports a throw as success,
 * hangs when a rank never starts MPJ, and lets the first {@code System.exit} cut the others short.
 */
final class MulticoreRanks {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(50);

  /** Time for the others to follow a rank that exits at once, as after printing a usage message. */
  private static final Duration TO_FOLLOW = Duration.ofSeconds(2);

  private final Path farewell;
  private final List<Rank> ranks = new ArrayList<>();
  private volatile boolean failed;

  private record Rank(int number, Thread thread, ClassLoader loader) {
    Stage stage() {
      return Stage.of(loader);
    }

    boolean hasReturned() {
      return thread.getState() == Thread.State.TERMINATED;
    }

    boolean isExiting() {
      return isIn("java.lang.Runtime", "exit");
    }

    boolean isIn(String type, String method) {
      return Stream.of(thread.getStackTrace())
          .anyMatch(
              call -> call.getClassName().equals(type) && call.getMethodName().equals(method));
    }
  }

  private MulticoreRanks(Path farewell) {
    this.farewell = farewell;
  }

  /** Takes the farewell's file, the number of ranks, and the program. */
  public static void main(String[] args) throws Exception {
    Path farewell = Path.of(args[0]);
    Lifeline.hold(() -> farewell.toFile().delete());
    MulticoreRanks job = new MulticoreRanks(farewell);
    job.start(Integer.parseInt(args[1]), Program.fromWords(List.of(args).subList(2, args.length)));
    job.watch();
  }

  private void start(int size, Program program)
      throws LaunchException, ReflectiveOperationException {
    MpjHome home = MpjHome.find(System.getenv());
    ClassLoader shared = home.sharedByRanks().loader();
    Class<? extends ThreadGroup> groups =
        shared.loadClass("xdev.smpdev.SMPDevProcess").asSubclass(ThreadGroup.class);
    for (int rank = 0; rank < size; rank++) {
      ClassLoader loader = home.ownToEachRank().plus(program.classPath()).loader(shared);
      ThreadGroup group = groups.getConstructor(String.class).newInstance("MPI" + rank);
      List<String> prefix = List.of(String.valueOf(rank), String.valueOf(size), "smpdev");
      Thread thread = new Thread(group, () -> run(program, loader, prefix), "rank " + rank);
      ranks.add(new Rank(rank, thread, loader));
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::beforeExit));
    ranks.forEach(rank -> rank.thread().start());
  }

  private void run(Program program, ClassLoader loader, List<String> prefix) {
    try {
      if (program.run(loader, prefix, "rank " + prefix.get(0))) {
        return;
      }
    } catch (LaunchException e) {
      System.err.println("ballast: " + e.getMessage());
    }
    failed = true;
    Lifeline.exitWithFailure();
  }

  private void watch() {
    while (isAnyRunning()) {
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
    }
  }

  /** Exits if a rank has deserted the others. */
  private boolean isAnyRunning() {
    try {
      if (ranks.stream().allMatch(Rank::hasReturned)) {
        return false;
      }
      if (deserter().isPresent()) {
        System.exit(0); // The farewell makes a failure of it.
      }
    } catch (OutOfMemoryError full) {
      // The rank that filled the heap reports it, or gets over it.
    }
    return true;
  }

  /** Returns a rank whose {@code main} has returned although others need it. */
  private Optional<Rank> deserter() {
    return ranks.stream().filter(Rank::hasReturned).filter(this::isNeeded).findFirst();
  }

  private boolean isNeeded(Rank rank) {
    return switch (rank.stage()) {
      case BEFORE_INIT -> ranks.stream().anyMatch(other -> other.isIn("mpi.MPI", "Init"));
      case RUNNING -> true;
      case FINALIZED -> false;
    };
  }

  private void beforeExit() {
    Optional<Rank> exiting = ranks.stream().filter(Rank::isExiting).findFirst();
    if (exiting.isPresent()) {
      Rank rank = exiting.get();
      Stage stage = rank.stage();
      boolean orderly = stage != Stage.RUNNING && othersFollow(stage);
      new Farewell(rank.number(), orderly ? stage : Stage.RUNNING).write(farewell);
      if (failed) {
        Runtime.getRuntime().halt(1); // The exit under way may be another rank's, with status 0.
      }
    } else {
      deserter()
          .or(() -> ranks.stream().filter(rank -> rank.stage() == Stage.RUNNING).findFirst())
          .ifPresent(rank -> new Farewell(rank.number(), Stage.RUNNING).write(farewell));
    }
  }

  /** Holds up one rank's exit until the others have got to their own ends. */
  private boolean othersFollow(Stage stage) {
    Instant deadline = stage == Stage.FINALIZED ? Instant.MAX : Instant.now().plus(TO_FOLLOW);
    while (!failed && !ranks.stream().allMatch(rank -> rank.hasReturned() || rank.isExiting())) {
      if (Instant.now().isAfter(deadline)) {
        return false;
      }
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
    }
    return true;
  }
}
