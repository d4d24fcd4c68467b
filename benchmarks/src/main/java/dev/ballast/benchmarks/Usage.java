package dev.ballast.benchmarks;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.engine.Endpoint;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import java.util.function.Function;

/**
 * The messages and bytes that a rank has sent, its bytes both ways, its rounds of communication,
 * and the bytes that its thread has allocated.
 */
record Usage(long messages, long bytes, long traffic, long rounds, long allocated) {
  static Usage soFar(Communicator comm) {
    Endpoint endpoint = Group.of(comm).endpoint();
    return new Usage(
        endpoint.messagesSent(),
        endpoint.bytesSent(),
        endpoint.bytesSent() + endpoint.bytesReceived(),
        endpoint.rounds(),
        Measure.allocatedBytes());
  }

  /** Runs a job on threads, and returns the greatest of each count that its ranks return. */
  static Usage greatest(int ranks, Function<Communicator, Usage> body) {
    Usage[] usage = new Usage[ranks];
    Ranks.run(ranks, comm -> usage[comm.rank()] = body.apply(comm));
    return Arrays.stream(usage).reduce(Usage::max).orElseThrow();
  }

  Usage since(Usage start) {
    return new Usage(
        messages - start.messages,
        bytes - start.bytes,
        traffic - start.traffic,
        rounds - start.rounds,
        allocated - start.allocated);
  }

  /** Prints one line: the name, the messages, the bytes sent, and the bytes allocated. */
  void print(String name) {
    System.out.println(name + "\t" + messages + "\t" + bytes + "\t" + allocated);
  }

  Usage max(Usage other) {
    return new Usage(
        Math.max(messages, other.messages),
        Math.max(bytes, other.bytes),
        Math.max(traffic, other.traffic),
        Math.max(rounds, other.rounds),
        Math.max(allocated, other.allocated));
  }
}
