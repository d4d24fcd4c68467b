package dev.ballast.contract.mpj;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.Request;
import dev.ballast.transport.mpj.MpjBridge;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;

/** Ballast beside a program's own use of MPJ Express, on three ranks. */
final class Bridges {
  private static final Intracomm WORLD = MPI.COMM_WORLD;
  private static final int RANK = WORLD.Rank();
  private static final int BCAST_TAG = 35_000;

  private Bridges() {}

  /**
   * Rank 0 makes more communicators than the others, after which MPJ would give a clone of the
   * world a context that the others' later communicators get too.
   */
  static void wildcardsSeeNothingOfBallast() {
    List<Intracomm> own = new ArrayList<>(List.of(WORLD));
    Intracomm part = WORLD.Split(Math.min(RANK, 1), RANK);
    for (int i = 0; RANK == 0 && i < 2; i++) {
      own.add((Intracomm) part.clone());
    }
    try (MpjBridge bridge = MpjBridge.wrap(WORLD)) {
      // Any more would share the context of the world's collectives, with or without Ballast.
      for (int i = 0; RANK > 0 && i < 3; i++) {
        own.add((Intracomm) part.clone());
      }
      int[][] heard = new int[own.size()][1];
      List<mpi.Request> wildcards = new ArrayList<>();
      for (int i = 0; i < own.size(); i++) {
        wildcards.add(own.get(i).Irecv(heard[i], 0, 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG));
      }
      for (int round = 0; round < 10; round++) {
        sumLongAndShort(bridge.communicator());
        int[] told = {RANK == 0 ? round : -1};
        WORLD.Bcast(told, 0, 1, MPI.INT, 0);
        assertThat(told).containsExactly(round);
      }
      assertThat(wildcards).allMatch(wildcard -> wildcard.Test() == null);
      bridge.communicator().barrier();

      for (int i = 0; i < own.size(); i++) {
        Intracomm comm = own.get(i);
        comm.Send(new int[] {40 + i}, 0, 1, MPI.INT, (comm.Rank() + 1) % comm.Size(), BCAST_TAG);
        wildcards.get(i).Wait();
        assertThat(heard[i]).containsExactly(40 + i);
      }
      bridge.finish();
    }
  }

  private static void sumLongAndShort(Communicator comm) {
    for (int length : new int[] {1, 100_000}) {
      int[] ones = new int[length];
      Arrays.fill(ones, 1);
      comm.allReduce(Region.of(ones), Reduction.SUM);
      assertThat(Arrays.stream(ones).filter(sum -> sum != comm.size()).count()).isZero();
    }
  }

  /** Every bridge has the same message under way, but for its value, and they end in reverse. */
  static void overlappingBridgesStayApart() {
    List<Intracomm> comms =
        List.of(
            WORLD,
            WORLD,
            WORLD.Split(0, -RANK),
            WORLD.Split(RANK % 2, RANK),
            (Intracomm) MPI.COMM_SELF);
    List<MpjBridge> bridges = comms.stream().map(MpjBridge::wrap).toList();
    List<Request> sends = new ArrayList<>();
    for (int i = 0; i < comms.size(); i++) {
      Communicator comm = bridges.get(i).communicator();
      assertThat(comm.rank()).isEqualTo(comms.get(i).Rank());
      assertThat(comm.size()).isEqualTo(comms.get(i).Size());
      int next = (comm.rank() + 1) % comm.size();
      sends.add(comm.postSend(next, Region.of(new int[] {i, next})));
    }
    for (int i = comms.size() - 1; i >= 0; i--) {
      Communicator comm = bridges.get(i).communicator();
      int[] heard = new int[2];
      comm.receive((comm.rank() + comm.size() - 1) % comm.size(), Region.of(heard));
      assertThat(heard).containsExactly(i, comm.rank());
      sends.get(i).await();
      bridges.get(i).finish();
      assertThatThrownBy(comm::barrier).isInstanceOf(RuntimeException.class);
    }
  }

  /** Together they borrow many times the direct memory that the test allows. */
  static void bridgesGiveTheirMemoryBack() throws Exception {
    for (int round = 0; round < 200; round++) {
      MpjBridge.run(WORLD, Bridges::sumLongAndShort);
    }
  }

  static void aThrowReachesEveryRank() throws Exception {
    assertThatThrownBy(
            () ->
                MpjBridge.run(
                    WORLD,
                    comm -> {
                      if (RANK == 1) {
                        throw new ArithmeticException("no mesh");
                      }
                      comm.barrier();
                    }))
        .isInstanceOf(RANK == 1 ? ArithmeticException.class : CommunicationException.class)
        .hasMessage(
            RANK == 1 ? "no mesh" : "rank 1 failed: java.lang.ArithmeticException: no mesh");
    MpjBridge.run(WORLD, Bridges::sumLongAndShort);
  }

  /** The others wait for rank 2 in MPJ's own barrier, which it reaches only after closing. */
  static void closingEarlyWaitsForNobody() {
    MpjBridge bridge = MpjBridge.wrap(WORLD);
    if (RANK == 2) {
      assertThatThrownBy(bridge::close).hasMessageContaining("finish()");
    }
    WORLD.Barrier();
    assertThatThrownBy(bridge::finish)
        .isInstanceOf(CommunicationException.class)
        .hasMessage("rank 2 closed its MpjBridge without calling finish()");
    bridge.close();
  }

  /** A socket that is written to by an interrupted thread closes. */
  static void anInterruptLeavesMpjWorking() {
    assertThatThrownBy(
            () ->
                MpjBridge.run(
                    WORLD,
                    comm -> {
                      if (RANK == 0) {
                        Thread.currentThread().interrupt();
                      }
                      comm.receive(RANK == 0 ? 1 : 0, Region.of(new int[1]));
                    }))
        .hasMessageContaining("interrupted");
    assertThat(Thread.interrupted()).isEqualTo(RANK == 0);
    WORLD.Barrier();
  }
}
