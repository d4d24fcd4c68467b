package dev.ballast.timers;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Region;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Merges the ranks' summaries up a binomial tree and broadcasts the result. That takes O(log P)
 * steps, and no rank holds more than a few summaries of each name.
 */
final class Aggregation {
  private Aggregation() {}

  /** Collective: returns a summary for each name, in order of first appearance by rank. */
  static List<Summary> mergeAll(Communicator comm, List<Summary> mine) {
    List<Summary> all = decode(broadcast(comm, reduce(comm, mine)));
    for (Summary summary : all) {
      if (!summary.clockConflict().isEmpty()) {
        throw new IllegalStateException(summary.clockConflict());
      }
    }
    return all;
  }

  /** Returns the encoded summaries of this rank's subtree, which on rank 0 is every rank. */
  private static byte[] reduce(Communicator comm, List<Summary> mine) {
    Map<String, Summary> merged = new LinkedHashMap<>();
    mine.forEach(summary -> merged.put(summary.name(), summary));
    int rank = comm.rank();
    for (int step = 1; (rank & step) == 0 && rank + step < comm.size(); step *= 2) {
      for (Summary summary : decode(receive(comm, rank + step))) {
        merged.merge(summary.name(), summary, Summary::merge);
      }
    }
    byte[] bytes = encode(merged.values());
    if (rank > 0) {
      send(comm, rank - Integer.lowestOneBit(rank), bytes);
    }
    return bytes;
  }

  static void send(Communicator comm, int peer, byte[] bytes) {
    comm.send(peer, Region.of(new int[] {bytes.length}));
    comm.send(peer, Region.of(bytes));
  }

  static byte[] receive(Communicator comm, int peer) {
    int[] length = new int[1];
    comm.receive(peer, Region.of(length));
    byte[] bytes = new byte[length[0]];
    comm.receive(peer, Region.of(bytes));
    return bytes;
  }

  private static byte[] broadcast(Communicator comm, byte[] mine) {
    int[] length = {mine.length};
    comm.broadcast(0, Region.of(length));
    byte[] bytes = comm.rank() == 0 ? mine : new byte[length[0]];
    comm.broadcast(0, Region.of(bytes));
    return bytes;
  }

  private static byte[] encode(Collection<Summary> summaries) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeInt(summaries.size());
      for (Summary summary : summaries) {
        summary.write(out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static List<Summary> decode(byte[] bytes) {
    List<Summary> summaries = new ArrayList<>();
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
      for (int left = in.readInt(); left > 0; left--) {
        summaries.add(Summary.read(in));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return summaries;
  }
}
