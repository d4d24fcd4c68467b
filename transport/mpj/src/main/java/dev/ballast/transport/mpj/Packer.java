package dev.ballast.transport.mpj;

import dev.ballast.transport.memory.Copier;
import dev.ballast.transport.memory.DirectMemory;
import dev.ballast.transport.memory.Staging;
import dev.ballast.transport.memory.View;

/**
 * Copies between any view and a packet. Scattered elements of an array pass through another array,
 * which stays in the cache, since that is faster than reaching off the heap for each.
 */
final class Packer {
  private final Copier copier = new Copier();
  private final Staging staging = new Staging();

  void pack(View from, long at, long count, Packet packet) {
    copy(from, at, packet.payload(from.type()), 0, count, isScatteredArray(from));
  }

  void unpack(Packet packet, View to, long at, long count) {
    copy(packet.payload(to.type()), 0, to, at, count, isScatteredArray(to));
  }

  private void copy(View from, long fromAt, View to, long toAt, long count, boolean staged) {
    if (staged) {
      View between = staging.atLeast(from.type(), count);
      copier.copy(from, fromAt, between, 0, count);
      copier.copy(between, 0, to, toAt, count);
    } else {
      copier.copy(from, fromAt, to, toAt, count);
    }
  }

  private static boolean isScatteredArray(View view) {
    return !view.contiguous() && !(view.memory() instanceof DirectMemory);
  }
}
