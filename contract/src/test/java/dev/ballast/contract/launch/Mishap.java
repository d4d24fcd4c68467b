package dev.ballast.contract.launch;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Region;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Programs in which rank 1 goes wrong. The last argument names one. */
enum Mishap {
  /** Once the file "go" exists, with rank 0 computing for ever and the others waiting. */
  THROWS,
  DEADLOCKS,
  RETURNS_EARLY,
  EXITS_WITH_0,
  EXITS_WITH_7,
  THROWS_BEFORE_LAUNCH,
  RETURNS_BEFORE_LAUNCH,
  EXITS_BEFORE_LAUNCH,
  THROWS_AFTER_LAUNCH,
  /** No mishap: the others exit with 0 while it still has work to do. */
  LINGERS_AFTER_LAUNCH;

  public static void main(String[] args) throws InterruptedException {
    Mishap mishap = valueOf(args[args.length - 1]);
    boolean culprit = rankOutsideLaunch(args).equals("1");
    if (culprit && mishap == RETURNS_BEFORE_LAUNCH) {
      return;
    }
    if (culprit && mishap == EXITS_BEFORE_LAUNCH) {
      System.exit(0);
    }
    failIf(culprit && mishap == THROWS_BEFORE_LAUNCH);
    Ranks.launch(args, (comm, userArgs) -> mishap.run(comm));
    if (culprit) {
      Thread.sleep(500);
      failIf(mishap == THROWS_AFTER_LAUNCH);
      System.out.println("rank 1 has finished");
    }
    System.exit(0);
  }

  private static String rankOutsideLaunch(String[] args) {
    return Stream.of("OMPI_COMM_WORLD_RANK", "PMI_RANK")
        .map(System::getenv)
        .filter(rank -> rank != null)
        .findFirst()
        .orElse(args[0]);
  }

  private void run(Communicator comm) throws InterruptedException {
    boolean culprit = comm.rank() == 1;
    if (this == THROWS) {
      announceAndWait(comm);
      failIf(culprit);
    } else if (this == DEADLOCKS) {
      comm.receive((comm.rank() + 1) % comm.size(), Region.of(new int[1]));
    } else if (culprit && this == RETURNS_EARLY) {
      return;
    } else if (culprit && (this == EXITS_WITH_0 || this == EXITS_WITH_7)) {
      exit(this == EXITS_WITH_0 ? 0 : 7);
    }
    comm.barrier();
  }

  private static void announceAndWait(Communicator comm) throws InterruptedException {
    long[] processes = comm.allGather(new long[] {ProcessHandle.current().pid()});
    if (comm.rank() == 0) {
      System.out.println(processes[1]);
      while (true) {
        Thread.onSpinWait();
      }
    }
    while (comm.rank() == 1 && !Files.exists(Path.of("go"))) {
      Thread.sleep(20);
    }
  }

  @SuppressWarnings("SystemExitOutsideMain")
  private static void exit(int status) {
    System.exit(status);
  }

  private static void failIf(boolean condition) {
    if (condition) {
      throw new IllegalStateException("the mesh is tangled");
    }
  }
}
