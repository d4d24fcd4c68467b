package dev.ballast.transport.wire;

import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Transfer;
import dev.ballast.transport.memory.View;
import java.util.ArrayDeque;

/** Long transfers in one direction between two ranks, which travel in order, a chunk at a time. */
@Internal
public final class ChunkQueue {
  private final ArrayDeque<Transfer> transfers = new ArrayDeque<>(0);
  private long position;

  public void add(Transfer transfer) {
    transfers.add(transfer);
  }

  public boolean isEmpty() {
    return transfers.isEmpty();
  }

  /** Returns the memory of the transfer whose turn it is. */
  public View data() {
    return transfers.element().data();
  }

  /** Returns how many of its elements have travelled. */
  public long position() {
    return position;
  }

  /** Returns how many of the rest fit in a chunk of this size. */
  public int nextCount(int chunkBytes) {
    View data = data();
    return (int) Math.min(chunkBytes / data.type().bytes(), data.length() - position);
  }

  /** Passes over so many elements, and completes the transfer if they were its last. */
  public void advance(long count) {
    position += count;
    if (position == data().length()) {
      position = 0;
      transfers.remove().complete(null);
    }
  }
}
