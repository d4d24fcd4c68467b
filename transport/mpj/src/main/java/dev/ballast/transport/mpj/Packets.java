package dev.ballast.transport.mpj;

import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.Stream;

/** The packets that a link keeps between sends, by size and up to a bound. */
final class Packets {
  private static final int MOST_BYTES_KEPT = 2 << 20;

  private final int deviceBytes;

  /** By the logarithm of their size. */
  private final List<ArrayDeque<Packet>> idle =
      Stream.generate(ArrayDeque<Packet>::new)
          .limit(sizeClass(Packet.LARGEST_PAYLOAD) + 1)
          .toList();

  private int bytesKept;

  Packets(int deviceBytes) {
    this.deviceBytes = deviceBytes;
  }

  /** Returns the logarithm of the smallest block that holds a payload. */
  static int sizeClass(int payloadBytes) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(payloadBytes + Packet.OVERHEAD - 1);
  }

  Packet take(int payloadBytes) {
    int sizeClass = sizeClass(payloadBytes);
    Packet packet = idle.get(sizeClass).pollLast();
    if (packet == null) {
      return new Packet(1 << sizeClass, deviceBytes);
    }
    bytesKept -= packet.blockBytes();
    return packet;
  }

  void giveBack(Packet packet) {
    if (bytesKept + packet.blockBytes() > MOST_BYTES_KEPT) {
      packet.free();
    } else {
      bytesKept += packet.blockBytes();
      idle.get(Integer.numberOfTrailingZeros(packet.blockBytes())).addLast(packet);
    }
  }

  void freeAll() {
    for (ArrayDeque<Packet> packets : idle) {
      packets.forEach(Packet::free);
      packets.clear();
    }
    bytesKept = 0;
  }
}
