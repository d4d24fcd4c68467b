package dev.ballast.transport.mpj;

import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.engine.LongWait;
import dev.ballast.transport.wire.WireTransport;
import mpi.Intracomm;

/**
 * Gives a program that already uses MPJ Express a {@link Communicator} over an {@code Intracomm}.
 *
 * <pre>{@code
 * try (MpjBridge bridge = MpjBridge.wrap(MPI.COMM_WORLD)) {
 *   Communicator comm = bridge.communicator();
 *   ...
 *   bridge.finish();
 * }
 * MPI.Finalize();
 * }</pre>
 *
 * <p>The program may go on using the {@code Intracomm}, wildcards and collectives included: none of
 * its calls can see Ballast's messages. Any number of bridges may be open at once. A posted
 * exchange advances only during calls on its own bridge's communicators, so await it before
 * blocking elsewhere on a rank that needs it. One thread at a time may use a bridge.
 */
public final class MpjBridge implements AutoCloseable {
  private final MpjLink link;
  private final WireTransport transport;

  private boolean ended;

  private MpjBridge(Intracomm comm) {
    link =
        LongWait.during(
            "this rank waits for the others to open an MpjBridge", () -> new MpjLink(comm));
    transport = new WireTransport(link);
  }

  /**
   * Collective: opens a bridge, between {@code MPI.Init} and {@code MPI.Finalize}.
   *
   * @throws IllegalStateException if MPJ Express is not running in multicore mode or on niodev
   */
  public static MpjBridge wrap(Intracomm comm) {
    return new MpjBridge(comm);
  }

  /**
   * Collective: runs a body on a bridge of its own, and returns when every rank's has.
   *
   * @throws Exception what the body threw. Every other rank then gets a {@link
   *     CommunicationException} that names this rank and the cause.
   */
  public static void run(Intracomm comm, Ranks.Body body) throws Exception {
    MpjBridge bridge = wrap(comm);
    try {
      body.run(bridge.communicator());
    } catch (Throwable thrown) {
      bridge.fail(thrown);
      throw thrown;
    }
    bridge.finish();
  }

  /** Returns the communicator, whose ranks are numbered as the {@code Intracomm}'s are. */
  public Communicator communicator() {
    return transport.world();
  }

  /**
   * Collective: waits until every rank is done with the communicator, and frees the bridge.
   *
   * @throws CommunicationException if a rank has failed, or a message was never received
   */
  public void finish() {
    try {
      transport.finish();
      ended = true;
    } catch (RuntimeException | Error thrown) {
      fail(thrown);
      throw thrown;
    }
  }

  /**
   * Does nothing after {@link #finish}. Before it, as when an exception leaves the {@code try}
   * block, this frees the bridge without waiting, and makes the other ranks' waits on it fail.
   *
   * @throws IllegalStateException if {@link #finish} has not been called
   */
  @Override
  public void close() {
    if (!ended) {
      transport.releaseReserve();
      abort("closed its MpjBridge without calling finish()");
      throw new IllegalStateException("the MpjBridge was closed without a call of finish()");
    }
  }

  private void fail(Throwable thrown) {
    transport.releaseReserve();
    abort("failed: " + thrown);
  }

  private void abort(String what) {
    if (!ended) {
      ended = true;
      transport.abortAndClose("rank " + link.rank() + " " + what);
    }
  }
}
