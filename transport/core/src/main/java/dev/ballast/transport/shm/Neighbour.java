package dev.ballast.transport.shm;

import dev.ballast.transport.engine.Transfer;
import dev.ballast.transport.memory.Copier;
import dev.ballast.transport.memory.View;
import dev.ballast.transport.wire.ChunkQueue;
import dev.ballast.transport.wire.Header;
import dev.ballast.transport.wire.Link;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Both directions between this rank and another on its machine. Data is packed straight into a
 * ring, and unpacked straight from it. Each turn moves one chunk each way, which keeps the peers in
 * step with each other and with the rank's copy to itself, so that an array which they all draw on
 * is read from memory once.
 */
final class Neighbour implements Link.Payload {
  /** The note of a frame. That of a chunk is its number of elements. */
  private static final int FRAME = 0;

  private static final int FRAME_DATA = Ring.TAG_BYTES + Header.BYTES;
  private static final int CHUNK_DATA = Ring.LINE;

  /**
   * A chunk is a multiple of this, which divides by every small width, so that it holds whole
   * items.
   */
  private static final int GRAIN = 240 * Long.BYTES;

  private static final int CHUNKS_IN_A_RING = 4;

  /** A frame that found no room. */
  private record Waiting(Header header, @Nullable Transfer payload) {}

  private final int peer;
  private final Ring out;
  private final Ring in;
  private final Copier copier;
  private final int chunkBytes;
  private final Header arrived = new Header();
  private final ArrayDeque<Waiting> waiting = new ArrayDeque<>(0);
  private final ChunkQueue sends = new ChunkQueue();
  private final ChunkQueue receives = new ChunkQueue();
  private int arrivedAt;
  private long chunksMoved;

  Neighbour(int peer, Ring out, Ring in, Copier copier) {
    this.peer = peer;
    this.out = out;
    this.in = in;
    this.copier = copier;
    chunkBytes = (out.memory().capacity() / CHUNKS_IN_A_RING - 4 * Ring.LINE) / GRAIN * GRAIN;
  }

  int peer() {
    return peer;
  }

  void send(Header header, @Nullable Transfer payload) {
    if (!sendAtOnce(header, payload)) {
      waiting.add(new Waiting(header.copy(), payload));
    }
  }

  /** Sends a frame and returns true, if that needs no wait. */
  boolean sendAtOnce(Header header, @Nullable Transfer payload) {
    return waiting.isEmpty() && write(header, payload);
  }

  private boolean write(Header header, @Nullable Transfer payload) {
    int bytes = FRAME_DATA + header.payloadBytes();
    int at = out.reserve(bytes);
    if (at == Ring.NONE) {
      return false;
    }
    if (payload != null) {
      pack(payload.data(), 0, payload.data().length(), at + FRAME_DATA);
    }
    header.write(out.memory(), at + Ring.TAG_BYTES);
    out.publish(bytes, FRAME);
    if (payload != null) {
      payload.complete(null);
    }
    return true;
  }

  void sendBulk(Transfer send) {
    sends.add(send);
  }

  void receiveBulk(Transfer receive) {
    receives.add(receive);
  }

  /** Takes a turn, and tells whether anything moved. */
  boolean advance(Link.Inbox inbox) {
    boolean moved = receive(inbox);
    if (!waiting.isEmpty()) {
      return sendWaiting() || moved;
    }
    return (!sends.isEmpty() && sendChunk()) || moved;
  }

  private boolean sendWaiting() {
    int before = waiting.size();
    while (!waiting.isEmpty() && write(waiting.element().header(), waiting.element().payload())) {
      waiting.remove();
    }
    return waiting.size() < before;
  }

  private boolean sendChunk() {
    View data = sends.data();
    int count = sends.nextCount(chunkBytes);
    int bytes = CHUNK_DATA + count * data.type().bytes();
    int at = out.reserve(bytes);
    if (at == Ring.NONE) {
      return false;
    }
    pack(data, sends.position(), count, at + CHUNK_DATA);
    out.publish(bytes, count);
    chunksMoved++;
    sends.advance(count);
    return true;
  }

  private void pack(View data, long from, long count, int at) {
    copier.copy(data, from, out.as(data.type()), at / data.type().bytes(), count);
  }

  private boolean receive(Link.Inbox inbox) {
    arrivedAt = in.peek();
    if (arrivedAt == Ring.NONE) {
      return false;
    }
    try {
      int count = in.note();
      if (count == FRAME) {
        arrived.read(in.memory(), arrivedAt + Ring.TAG_BYTES);
        inbox.deliver(peer, arrived, this);
      } else {
        takeChunk(count);
      }
    } finally {
      in.release();
    }
    return true;
  }

  private void takeChunk(int count) {
    unpack(arrivedAt + CHUNK_DATA, receives.data(), receives.position(), count);
    chunksMoved++;
    receives.advance(count);
  }

  @Override
  public void copyTo(View target) {
    unpack(arrivedAt + FRAME_DATA, target, 0, target.length());
  }

  private void unpack(int at, View data, long to, long count) {
    copier.copy(in.as(data.type()), at / data.type().bytes(), data, to, count);
  }

  long chunksMoved() {
    return chunksMoved;
  }

  boolean isQuiet() {
    return waiting.isEmpty() && sends.isEmpty() && receives.isEmpty();
  }
}
