package dev.ballast.contract.mpj;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.Request;
import dev.ballast.transport.mpj.MpjBridge;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.MPI;

/** Ordinary uses in which MPJ Express itself hangs, fails or answers wrongly. */
final class Faults {
  private static final long BUSY_MILLIS = 500;

  private Faults() {}

  private static void onWorld(Ranks.Body body) throws Exception {
    MpjBridge.run(MPI.COMM_WORLD, body);
  }

  /** Ranks 0 and 1 each have all their messages to the other under way at once. */
  static void exchange(int messages, int bytes, int rounds) throws Exception {
    onWorld(
        comm -> {
          if (comm.rank() > 1) {
            return;
          }
          int peer = 1 - comm.rank();
          int length = bytes / Long.BYTES;
          long[] out = new long[length + messages + rounds];
          Arrays.setAll(out, i -> 2L * i + comm.rank());
          long[][] in = new long[messages][length];
          for (int round = 0; round < rounds; round++) {
            List<Request> requests = new ArrayList<>();
            for (int message = 0; message < messages; message++) {
              requests.add(comm.postReceive(peer, Region.of(in[message])));
              requests.add(comm.postSend(peer, Region.of(out).slice(round + message, length)));
            }
            requests.forEach(Request::await);
            for (int message = 0; message < messages; message++) {
              assertCounts(in[message], 2L * (round + message) + peer);
            }
          }
        });
  }

  /** The receiver accepts a message and then computes, so that MPJ would buffer all of it. */
  static void sendToABusyRank(int bytes) throws Exception {
    onWorld(
        comm -> {
          long[] values = new long[comm.rank() > 1 ? 0 : bytes / Long.BYTES];
          if (comm.rank() == 0) {
            Arrays.setAll(values, i -> 2L * i);
          }
          Request request =
              switch (comm.rank()) {
                case 0 -> comm.postSend(1, Region.of(values));
                case 1 -> comm.postReceive(0, Region.of(values));
                default -> null;
              };
          comm.barrier();
          if (comm.rank() == 1) {
            Thread.sleep(BUSY_MILLIS);
          }
          if (request != null) {
            request.await();
            assertCounts(values, 0);
          }
        });
  }

  static void runAheadOfABusyRank() throws Exception {
    onWorld(
        comm -> {
          if (comm.rank() == 1) {
            Thread.sleep(BUSY_MILLIS);
          }
          long[] values = new long[8000];
          for (int message = 0; message < 2000; message++) {
            long first = message;
            if (comm.rank() == 0) {
              Arrays.setAll(values, i -> first + 2L * i);
              comm.send(1, Region.of(values));
            } else if (comm.rank() == 1) {
              comm.receive(0, Region.of(values));
              assertCounts(values, first);
            }
          }
        });
  }

  private static void assertCounts(long[] values, long first) {
    assertThat(IntStream.range(0, values.length).filter(i -> values[i] != first + 2L * i).count())
        .as("wrong values")
        .isZero();
  }

  static void collectivesHonourOffsets() throws Exception {
    onWorld(
        comm -> {
          int[] sums = {-1, -1, comm.rank(), 10, -1};
          comm.allReduce(Region.of(sums).slice(2, 2), Reduction.SUM);
          assertThat(sums).containsExactly(-1, -1, 3, 30, -1);

          int[] mine = {-2, 7 + comm.rank()};
          int[] all = {-1, -1, 0, 0, 0, -1};
          comm.allGather(Region.of(mine).slice(1, 1), Region.of(all).slice(2, 3));
          assertThat(all).containsExactly(-1, -1, 7, 8, 9, -1);
        });
  }

  static void splitTakesEqualKeys() throws Exception {
    onWorld(
        comm -> {
          for (int round = 0; round < 20; round++) {
            Communicator half = comm.split(comm.rank() % 2, 0);
            assertThat(half.rank()).isEqualTo(comm.rank() / 2);
            assertThat(half.allGather(new int[] {comm.rank()}))
                .isEqualTo(comm.rank() == 1 ? new int[] {1} : new int[] {0, 2});
            int[] told = {MPI.COMM_WORLD.Rank() == 0 ? round : -1};
            MPI.COMM_WORLD.Bcast(told, 0, 1, MPI.INT, 0);
            assertThat(told).containsExactly(round);
          }
        });
  }

  static void lengthsThatDisagreeAreAnError() throws Exception {
    onWorld(
        comm -> {
          Region tooLong = Region.of(new double[1 << 20]);
          Region tooShort = Region.of(new double[1]);
          if (comm.rank() < 2) {
            Request request =
                comm.rank() == 0 ? comm.postSend(1, tooLong) : comm.postReceive(0, tooShort);
            assertThatThrownBy(request::await)
                .isInstanceOf(CommunicationException.class)
                .hasMessageContainingAll("1048576 doubles", "1 double");
          }
          assertThat(comm.allReduce(1, Reduction.SUM)).isEqualTo(3);
        });
  }

  /** Rank 0 ends with a status that gives no launcher cause to end the others. */
  static void waitForAVanishedRank() throws Exception {
    onWorld(
        comm -> {
          comm.barrier();
          if (comm.rank() == 0) {
            Runtime.getRuntime().halt(0);
          }
          comm.receive(0, Region.of(new int[1]));
        });
  }
}
