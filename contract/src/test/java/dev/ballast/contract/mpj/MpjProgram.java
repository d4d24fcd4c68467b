package dev.ballast.contract.mpj;

import mpi.MPI;

/** A program that starts MPJ Express itself, and runs the cases that its arguments name. */
public final class MpjProgram {
  private MpjProgram() {}

  enum Case {
    LONG_MESSAGES_EACH_WAY,
    HUGE_MESSAGES_EACH_WAY,
    ONE_HUGE_MESSAGE,
    A_BUSY_RECEIVER,
    UNCLAIMED_SHORT_MESSAGES,
    OFFSETS,
    EQUAL_KEYS,
    LENGTHS_THAT_DISAGREE,
    WILDCARDS,
    SEVERAL_BRIDGES,
    MANY_BRIDGES,
    A_THROW,
    NO_FINISH,
    AN_INTERRUPT,
    A_VANISHED_RANK
  }

  private static void run(Case chosen) throws Exception {
    switch (chosen) {
      case LONG_MESSAGES_EACH_WAY -> Faults.exchange(16, 1 << 20, 40);
      case HUGE_MESSAGES_EACH_WAY -> Faults.exchange(5, 64 << 20, 2);
      case ONE_HUGE_MESSAGE -> Faults.sendToABusyRank(600 << 20);
      case A_BUSY_RECEIVER -> Faults.sendToABusyRank(100 << 20);
      case UNCLAIMED_SHORT_MESSAGES -> Faults.runAheadOfABusyRank();
      case OFFSETS -> Faults.collectivesHonourOffsets();
      case EQUAL_KEYS -> Faults.splitTakesEqualKeys();
      case LENGTHS_THAT_DISAGREE -> Faults.lengthsThatDisagreeAreAnError();
      case WILDCARDS -> Bridges.wildcardsSeeNothingOfBallast();
      case SEVERAL_BRIDGES -> Bridges.overlappingBridgesStayApart();
      case MANY_BRIDGES -> Bridges.bridgesGiveTheirMemoryBack();
      case A_THROW -> Bridges.aThrowReachesEveryRank();
      case NO_FINISH -> Bridges.closingEarlyWaitsForNobody();
      case AN_INTERRUPT -> Bridges.anInterruptLeavesMpjWorking();
      case A_VANISHED_RANK -> Faults.waitForAVanishedRank();
    }
  }

  public static void main(String[] launcherArgs) {
    try {
      String[] names = MPI.Init(launcherArgs);
      int rank = MPI.COMM_WORLD.Rank();
      for (String name : names) {
        run(Case.valueOf(name));
      }
      MPI.Finalize();
      System.out.println("rank " + rank + " passed " + names.length);
    } catch (Throwable thrown) {
      // MPJ Express would report success, or hang.
      thrown.printStackTrace();
      System.exit(1);
    }
  }
}
