package dev.ballast.benchmarks;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import java.util.function.Function;

/** The messages and bytes that a rank has sent, and the bytes that its thread has allocated. */
record Usage(long messages, long bytes, long allocated) {
  static Usage soFar(Communicator comm) {
    return new Usage(
        Group.of(comm).endpoint().messagesSent(),
        Group.of(comm).endpoint().bytesSent(),
        Measure.allocatedBytes());
  }

  /** Runs a job on threads, and returns the greatest of each count that its ranks return. */
  static Usage greatest(int ranks, Function<Communicator, Usage> body) {
    Usage[] usage = new Usage[ranks];
    Ranks.run(ranks, comm -> usage[comm.rank()] = body.apply(comm));
    return Arrays.stream(usage).reduce(Usage::max).orElseThrow();
  }

  Usage since(Usage start) {
    return new Usage(messages - start.messages, bytes - start.bytes, allocated - start.allocated);
  }

  /** Prints one line: the name, then the three counts. */
  void print(String name) {
    System.out.println(name + "\t" + messages + "\t" + bytes + "\t" + allocated);
  }

  private Usage max(Usage other) {
    return new Usage(
        Math.max(messages, other.messages),
        Math.max(bytes, other.bytes),
        Math.max(allocated, other.allocated));
  }
}
