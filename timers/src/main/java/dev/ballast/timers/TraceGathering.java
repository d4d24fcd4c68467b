package dev.ballast.timers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Region;
import java.io.IOException;
import java.io.OutputStream;

/** Brings the ranks' events to rank 0, which asks for one rank's when it has written the last. */
final class TraceGathering {
  private TraceGathering() {}

  /** Collective: writes the trace, or throws on every rank. */
  static void write(Communicator comm, byte[] snapshot, long origin, long dropped, OutputStream out)
      throws IOException {
    long[] origins = comm.allGather(new long[] {origin});
    IOException failure = null;
    if (comm.rank() == 0) {
      int next = 1;
      try {
        ChromeFormat format = new ChromeFormat(out);
        format.writeLane(0, origin, snapshot);
        while (next < comm.size()) {
          int peer = next++;
          ask(comm, peer, true);
          format.writeLane(peer, origins[peer], Aggregation.receive(comm, peer));
        }
        format.finish(dropped);
      } catch (IOException e) {
        failure = e;
      }
      for (; next < comm.size(); next++) {
        ask(comm, next, false);
      }
    } else if (isAsked(comm)) {
      Aggregation.send(comm, 0, snapshot);
    }

    byte[] problem =
        comm.allGather(failure == null ? new byte[0] : failure.toString().getBytes(UTF_8));
    if (failure != null) {
      throw failure;
    }
    if (problem.length > 0) {
      throw new IOException("rank 0 could not write the trace: " + new String(problem, UTF_8));
    }
  }

  private static void ask(Communicator comm, int peer, boolean wanted) {
    comm.send(peer, Region.of(new boolean[] {wanted}));
  }

  private static boolean isAsked(Communicator comm) {
    boolean[] wanted = new boolean[1];
    comm.receive(0, Region.of(wanted));
    return wanted[0];
  }
}
