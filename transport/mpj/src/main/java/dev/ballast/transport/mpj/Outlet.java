package dev.ballast.transport.mpj;

import dev.ballast.transport.CommunicationException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import mpjdev.Request;
import org.jspecify.annotations.Nullable;
import xdev.XDevException;

/** Sends packets, and takes each back when the device is done: on smpdev, once it is received. */
final class Outlet {
  private record Sending(Packet packet, Request request) {}

  private final Port port;
  private final Packets packets;
  private final List<ArrayDeque<Sending>> unfinished;
  private final BitSet busyPeers = new BitSet();
  private final BitSet lostPeers = new BitSet();
  private @Nullable XDevException loss;

  Outlet(Port port) {
    this.port = port;
    packets = new Packets(port.sendOverhead());
    unfinished = Stream.generate(() -> new ArrayDeque<Sending>(0)).limit(port.size()).toList();
  }

  /** Lends a packet, to be filled and given to {@link #send}. */
  Packet take(int payloadBytes) {
    return packets.take(payloadBytes);
  }

  void signal(int peer, Packet.Kind kind, long count) {
    send(peer, take(0), kind, count, 0);
  }

  /** Never throws for a broken connection, so that word of a failure reaches the other peers. */
  void send(int peer, Packet packet, Packet.Kind kind, long count, int payloadBytes) {
    Request request = start(peer, packet, kind, count, payloadBytes);
    if (request == null || Port.ended(request)) {
      packets.giveBack(packet);
    } else {
      unfinished.get(peer).add(new Sending(packet, request));
      busyPeers.set(peer);
    }
  }

  private @Nullable Request start(
      int peer, Packet packet, Packet.Kind kind, long count, int payloadBytes) {
    // After one failure, niodev blocks every send to that peer.
    if (lostPeers.get(peer)) {
      return null;
    }
    try {
      return port.send(packet.sealed(kind, port.rank(), count, payloadBytes), peer);
    } catch (XDevException e) {
      if (port.isMulticore()) {
        throw e;
      }
      lostPeers.set(peer);
      loss = e;
      return null;
    }
  }

  /** Takes back the packets that have gone, and tells whether there were any. */
  boolean reclaim() {
    boolean moved = false;
    for (int peer = busyPeers.nextSetBit(0); peer >= 0; peer = busyPeers.nextSetBit(peer + 1)) {
      ArrayDeque<Sending> sends = unfinished.get(peer);
      while (!sends.isEmpty() && Port.ended(sends.element().request())) {
        packets.giveBack(sends.remove().packet());
        moved = true;
      }
      busyPeers.set(peer, !sends.isEmpty());
    }
    return moved;
  }

  boolean isQuiet() {
    return busyPeers.isEmpty();
  }

  /** Throws if a send has failed. niodev closes all connections when one ends, so names no rank. */
  void requireConnected() {
    if (loss != null) {
      throw new CommunicationException(
          "MPJ Express has lost a connection: another rank's process has ended", loss);
    }
  }

  /** Frees the packets, except any that the device still holds after a failure. */
  void close() {
    reclaim();
    packets.freeAll();
  }
}
