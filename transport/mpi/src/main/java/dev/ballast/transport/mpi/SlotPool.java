package dev.ballast.transport.mpi;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lends slots whose sizes are powers of two, the last returned first, since that one is in the
 * cache. It never refuses, so that no peer can starve another; borrowers ask {@link #isLow} before
 * they take more than they need to make progress.
 *
 * <p>Long slots are cut from one block of huge pages while it lasts. A library that copies straight
 * between processes has the kernel pin each page, which for small ones costs as much as the copy.
 */
final class SlotPool {
  static final int LONGEST_SLOT = 256 << 10;

  private static final int SMALLEST_SLOT = 256;
  private static final int HUGE_PAGE = 2 << 20;
  private static final int BLOCK_BYTES = 2 * HUGE_PAGE;

  /** Besides the block. */
  private static final int MOST_BYTES_KEPT = 4 << 20;

  private final MemorySegment block = Libc.malloc(BLOCK_BYTES + HUGE_PAGE);
  private final ArrayDeque<Slot> idleInBlock = new ArrayDeque<>();

  /** By the logarithm of their size. */
  private final List<ArrayDeque<Slot>> idle =
      Stream.generate(ArrayDeque<Slot>::new).limit(sizeClass(LONGEST_SLOT) + 1).toList();

  private int bytesKept;

  SlotPool() {
    MemorySegment pages = block.asSlice(Math.floorMod(-block.address(), HUGE_PAGE), BLOCK_BYTES);
    Libc.adviseHugePages(pages);
    for (int at = 0; at < BLOCK_BYTES; at += LONGEST_SLOT) {
      idleInBlock.addFirst(new Slot(pages.asSlice(at, LONGEST_SLOT)));
    }
  }

  Slot take(int bytes) {
    if (bytes > FrameInbox.LONGEST_FRAME && !idleInBlock.isEmpty()) {
      return idleInBlock.removeLast();
    }
    int sizeClass = sizeClass(Math.max(bytes, SMALLEST_SLOT));
    Slot slot = idle.get(sizeClass).pollLast();
    if (slot == null) {
      return new Slot(1 << sizeClass);
    }
    bytesKept -= slot.capacity();
    return slot;
  }

  void giveBack(Slot slot) {
    if (Long.compareUnsigned(slot.address() - block.address(), block.byteSize()) < 0) {
      idleInBlock.addLast(slot);
    } else if (bytesKept + slot.capacity() <= MOST_BYTES_KEPT) {
      bytesKept += slot.capacity();
      idle.get(sizeClass(slot.capacity())).addLast(slot);
    } else {
      slot.close();
    }
  }

  boolean isLow() {
    return idleInBlock.isEmpty();
  }

  /** Frees everything. No slot may be lent. */
  void close() {
    idle.forEach(slots -> slots.forEach(Slot::close));
    Libc.free(block.address());
  }

  private static int sizeClass(int bytes) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(bytes - 1);
  }
}
