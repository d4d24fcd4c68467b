package dev.ballast.transport.mpj;

import mpjdev.Request;
import org.jspecify.annotations.Nullable;

/**
 * A ring of standing receives from any rank. Everything arrives through it in order, so a rank has
 * one request to test or sleep on, however many peers it has.
 */
final class Inlet {
  /** Enough that a message seldom finds no receive, which on niodev costs a copy. */
  private static final int CLUSTER_RECEIVES = 4;

  /** On smpdev an early message costs nothing, and one packet stays in the cache. */
  private static final int MULTICORE_RECEIVES = 1;

  private final Port port;
  private final Packet[] packets;
  private final Request[] requests;
  private int oldest;

  Inlet(Port port, int largestPayload) {
    this.port = port;
    packets = new Packet[port.isMulticore() ? MULTICORE_RECEIVES : CLUSTER_RECEIVES];
    requests = new Request[packets.length];
    for (int slot = 0; slot < packets.length; slot++) {
      packets[slot] = new Packet(1 << Packets.sizeClass(largestPayload), port.receiveOverhead());
      requests[slot] = port.receive(packets[slot].emptied());
    }
  }

  /** Lends the next packet until {@link #release}, if it has come. */
  @Nullable Packet poll() {
    return Port.ended(requests[oldest]) ? packets[oldest] : null;
  }

  void release() {
    requests[oldest] = port.receive(packets[oldest].emptied());
    oldest = (oldest + 1) % packets.length;
  }

  void await(long millis) {
    port.await(requests[oldest], millis);
  }

  /** MPJ cannot cancel a receive, so each is ended with a message from this rank. */
  void close(Outlet outlet) {
    for (int step = 0; step < packets.length; step++) {
      int slot = (oldest + step) % packets.length;
      if (requests[slot].itest() == null) {
        outlet.signal(port.rank(), Packet.Kind.BLANK, 0);
      }
      // After a failure, the device may be in the middle of filling it.
      if (Port.ended(requests[slot])) {
        packets[slot].free();
      }
    }
  }
}
