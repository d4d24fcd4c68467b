package dev.ballast.transport.mpi;

import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lends slots whose sizes are powers of two, the last returned first, since that one is in the
 * cache. It never refuses, so that no peer can starve another; borrowers ask {@link #isLow} before
 * they take more than they need to make progress.
 */
final class SlotPool {
  private static final int SMALLEST_SLOT = 256;
  private static final int LOW_AT_BYTES_LENT = 4 << 20;
  private static final int MOST_BYTES_KEPT = 8 << 20;

  /** By the logarithm of their size. */
  private final List<ArrayDeque<Slot>> idle =
      Stream.generate(ArrayDeque<Slot>::new).limit(Integer.SIZE).toList();

  private long bytesLent;
  private long bytesKept;

  Slot take(int bytes) {
    int sizeClass = sizeClass(Math.max(bytes, SMALLEST_SLOT));
    Slot slot = idle.get(sizeClass).pollLast();
    if (slot == null) {
      slot = new Slot(1 << sizeClass);
    } else {
      bytesKept -= slot.capacity();
    }
    bytesLent += slot.capacity();
    return slot;
  }

  void giveBack(Slot slot) {
    bytesLent -= slot.capacity();
    if (bytesKept + slot.capacity() > MOST_BYTES_KEPT) {
      slot.close();
    } else {
      bytesKept += slot.capacity();
      idle.get(sizeClass(slot.capacity())).addLast(slot);
    }
  }

  boolean isLow() {
    return bytesLent >= LOW_AT_BYTES_LENT;
  }

  /** Frees the slots that are not lent. */
  void clear() {
    for (ArrayDeque<Slot> slots : idle) {
      slots.forEach(Slot::close);
      slots.clear();
    }
    bytesKept = 0;
  }

  private static int sizeClass(int bytes) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(bytes - 1);
  }
}
