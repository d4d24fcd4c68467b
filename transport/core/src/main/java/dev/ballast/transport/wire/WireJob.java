package dev.ballast.transport.wire;

import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.engine.Blame;
import dev.ballast.transport.engine.Group;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;

/**
 * Runs one rank of a job of processes. A failure is printed and ends the process here, since a
 * throw out of {@code main} leaves some runtimes hanging, and others reporting success.
 */
public final class WireJob {
  private static final int FAILURE_STATUS = 1;

  /** Time to hear whether other ranks have failed in the same way. */
  private static final Duration BEFORE_PRINTING = Duration.ofMillis(100);

  /** Time for the others to unwind and print: the first process to exit gets them killed. */
  private static final Duration AFTER_PRINTING = Duration.ofMillis(600);

  /** A rank that has only heard of the failure leaves it to its cause to exit first. */
  private static final Duration AFTER_HEARING = Duration.ofSeconds(2);

  private WireJob() {}

  /** Runs a body, and returns once every rank's has, with the link closed. A failure exits. */
  public static void run(Link link, Ranks.Body body) {
    WireTransport transport = new WireTransport(link);
    try {
      body.run(Group.world(transport));
      transport.finish();
    } catch (Throwable thrown) {
      try {
        report(transport, thrown);
      } finally {
        link.exit(FAILURE_STATUS);
      }
    }
  }

  private static void report(WireTransport transport, Throwable thrown) {
    Thread.interrupted(); // Cleared, or the link could not sleep.
    Aborts aborts = transport.aborts();
    String reason = aborts.reason();
    boolean echo = reason != null && Blame.isEcho(thrown, new CommunicationException(reason, null));
    if (echo && !aborts.raisedHere()) {
      transport.linger(AFTER_HEARING);
      return;
    }
    String heading = "rank " + transport.rank() + " failed: ";
    try {
      aborts.raise(heading + thrown);
      transport.linger(BEFORE_PRINTING);
    } finally {
      if (!aborts.isLeftToAnotherRank(thrown)) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        System.err.print("ballast: " + heading + trace);
      }
    }
    transport.linger(AFTER_PRINTING);
  }
}
