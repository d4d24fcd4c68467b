package dev.ballast.contract.launch;

import dev.ballast.contract.Exhaustion;
import dev.ballast.plan.Schedule;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Programs in which rank 1 goes wrong. The last argument names one. */
enum Mishap {
  /** Once the file "go" exists, with rank 0 computing for ever and the others waiting. */
  THROWS,
  DEADLOCKS,
  /** What it takes stays reachable, so the heap is still full when the rank has ended. */
  FILLS_THE_HEAP,
  /** It keeps the others waiting with the heap full, and only then fails. */
  FILLS_THE_HEAP_AND_PAUSES,
  /** The others fill it too, as soon as anything is freed. */
  ALL_FILL_THE_HEAP,
  FILLS_THE_HEAP_BEFORE_LAUNCH,
  OVERFLOWS_THE_STACK,
  /** What it throws has a message that cannot be read. */
  THROWS_WITHOUT_WORDS,
  /** A second thread reduces on a split communicator while the rank reduces on the world. */
  USES_TWO_THREADS,
  /** No mishap: it polls for a message, which the others send once the file "go" exists. */
  POLLS,
  /** No mishap: it comes to the launch once the file "go" exists. */
  LAUNCHES_LATE,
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
    if (culprit && mishap == FILLS_THE_HEAP_BEFORE_LAUNCH) {
      Exhaustion.fillTheHeap();
    }
    if (culprit && mishap == LAUNCHES_LATE) {
      awaitGo();
    }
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
    } else if (this == ALL_FILL_THE_HEAP || this == FILLS_THE_HEAP) {
      comm.barrier();
      if (culprit || this == ALL_FILL_THE_HEAP) {
        letOthersSettle();
        Exhaustion.fillTheHeap();
      }
    } else if (this == FILLS_THE_HEAP_AND_PAUSES) {
      comm.barrier();
      if (culprit) {
        fillTheHeapAndPause();
      }
    } else if (this == OVERFLOWS_THE_STACK) {
      Exhaustion.descend(comm, culprit);
    } else if (culprit && this == THROWS_WITHOUT_WORDS) {
      throw new Exhaustion.Wordless();
    } else if (this == USES_TWO_THREADS) {
      reduceOnTwoThreads(comm);
    } else if (this == POLLS) {
      poll(comm);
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
    if (comm.rank() == 1) {
      awaitGo();
    }
  }

  /** On a shared heap, a rank that is still loading classes would be the first to find it full. */
  private static void letOthersSettle() throws InterruptedException {
    Thread.sleep(500);
  }

  private static void fillTheHeapAndPause() throws InterruptedException {
    letOthersSettle();
    try {
      Exhaustion.fillTheHeap();
    } finally {
      Thread.sleep(3000);
    }
  }

  private static void awaitGo() throws InterruptedException {
    while (!Files.exists(Path.of("go"))) {
      Thread.sleep(20);
    }
  }

  /**
   * The helper is in first, and stays in, since no other rank reduces on the split communicator.
   */
  private static void reduceOnTwoThreads(Communicator comm) throws InterruptedException {
    Communicator split = comm.split(0, 0);
    if (comm.rank() == 1) {
      Thread helper = new Thread(() -> split.allReduce(1, Reduction.SUM), "helper");
      helper.start();
      while (Stream.of(helper.getStackTrace())
          .noneMatch(call -> call.getMethodName().equals("idle"))) {
        Thread.sleep(1);
      }
    }
    comm.allReduce(1, Reduction.SUM);
  }

  private static void poll(Communicator comm) throws InterruptedException {
    Region one = Region.of(new int[1]);
    if (comm.rank() == 1) {
      Schedule schedule = Schedule.create().appendReceive(comm, 2, one);
      schedule.start();
      while (!schedule.progress()) {
        Thread.onSpinWait();
      }
    } else if (comm.rank() == 2) {
      awaitGo();
      Schedule.create().appendSend(comm, 1, one).execute();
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
