package dev.ballast.transport.mpj;

import dev.ballast.transport.engine.Transfer;
import dev.ballast.transport.memory.Copier;
import dev.ballast.transport.memory.View;
import dev.ballast.transport.wire.ChunkQueue;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * Long messages, as chunks. A sender stops when a window's worth have no receipt, since MPJ would
 * buffer any amount for a rank that is busy. Each peer has its own, so none holds up another.
 */
final class Bulk {
  /** What the windows of all the ranks in a JVM add up to, unless that makes them too small. */
  private static final long BYTES_IN_A_JVM = 128 << 20;

  private static final int LARGEST_WINDOW = 1 << 20;
  private static final int SMALLEST_WINDOW = 16 << 10;

  /** Both directions between this rank and one other. */
  private static final class Peer {
    final ChunkQueue sends = new ChunkQueue();
    final ChunkQueue receives = new ChunkQueue();
    long awaitingReceipt;
    long owedReceipt;
  }

  private final Outlet outlet;
  private final Copier copier;
  private final int window;
  private final int chunkBytes;
  private final List<Peer> peers;
  private final BitSet sendingTo = new BitSet();
  private long chunksMoved;

  Bulk(Port port, Outlet outlet, Copier copier) {
    this.outlet = outlet;
    this.copier = copier;
    long share = Long.highestOneBit(BYTES_IN_A_JVM / port.ranksInThisJvm() / port.size());
    window = (int) Math.max(SMALLEST_WINDOW, Math.min(LARGEST_WINDOW, share));
    chunkBytes = Math.min(Packet.LARGEST_PAYLOAD, window / 2 - Packet.OVERHEAD);
    peers = Stream.generate(Peer::new).limit(port.size()).toList();
  }

  int chunkBytes() {
    return chunkBytes;
  }

  long chunksMoved() {
    return chunksMoved;
  }

  void send(Transfer send) {
    peers.get(send.destination()).sends.add(send);
    sendingTo.set(send.destination());
  }

  void receive(Transfer receive) {
    peers.get(receive.source()).receives.add(receive);
  }

  /** Sends a chunk to each peer that has room for one, and tells whether there was any. */
  boolean sendChunks() {
    boolean moved = false;
    for (int rank = sendingTo.nextSetBit(0); rank >= 0; rank = sendingTo.nextSetBit(rank + 1)) {
      Peer peer = peers.get(rank);
      if (peer.awaitingReceipt < window) {
        sendChunk(rank, peer);
        sendingTo.set(rank, !peer.sends.isEmpty());
        moved = true;
      }
    }
    return moved;
  }

  private void sendChunk(int rank, Peer peer) {
    View data = peer.sends.data();
    int count = peer.sends.nextCount(chunkBytes);
    int bytes = count * data.type().bytes();
    Packet packet = outlet.take(bytes);
    copier.copy(data, peer.sends.position(), packet.payload(data.type()), 0, count);
    outlet.send(rank, packet, Packet.Kind.CHUNK, count, bytes);
    peer.awaitingReceipt += cost(bytes);
    chunksMoved++;
    peer.sends.advance(count);
  }

  void takeChunk(Packet chunk) {
    Peer peer = peers.get(chunk.source());
    View data = peer.receives.data();
    peer.owedReceipt += cost((int) chunk.count() * data.type().bytes());
    if (isReceiptDue(peer.owedReceipt)) {
      outlet.signal(chunk.source(), Packet.Kind.RECEIPT, peer.owedReceipt);
      peer.owedReceipt = 0;
    }
    copier.copy(chunk.payload(data.type()), 0, data, peer.receives.position(), chunk.count());
    chunksMoved++;
    peer.receives.advance(chunk.count());
  }

  void takeReceipt(Packet receipt) {
    peers.get(receipt.source()).awaitingReceipt -= receipt.count();
  }

  /** Tells whether nothing is left to send, and no chunk or receipt is still to come. */
  boolean isQuiet() {
    return sendingTo.isEmpty()
        && peers.stream()
            .allMatch(peer -> peer.receives.isEmpty() && !isReceiptDue(peer.awaitingReceipt));
  }

  private boolean isReceiptDue(long cost) {
    return cost >= window / 2;
  }

  private static int cost(int payloadBytes) {
    return 1 << Packets.sizeClass(payloadBytes);
  }
}
