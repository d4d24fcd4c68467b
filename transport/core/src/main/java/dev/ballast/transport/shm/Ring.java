package dev.ballast.transport.shm;

import dev.ballast.transport.ElementType;
import dev.ballast.transport.memory.TypedViews;
import dev.ballast.transport.memory.View;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * One end of a queue of records in memory that two processes share: one writes, and one reads.
 *
 * <p>A record starts on a cache line with its <em>tag</em>, which is never 0. The writer clears the
 * place of the next tag, and then releases this one. So the reader watches only the line that the
 * data comes in, and a short message costs it one miss. It releases its position in a line of its
 * own, which the writer looks at only when it seems to be out of room.
 */
final class Ring {
  static final int TAG_BYTES = Long.BYTES;
  static final int LINE = 64;

  /** Stands for a record's place if there is none. */
  static final int NONE = -1;

  /** The records start after the reader's position, and the line that is fetched with it. */
  private static final int FIRST = 2 * LINE;

  /** The tag that sends the reader back to the start. */
  private static final long WRAP = -1;

  private static final VarHandle WORD =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private final ByteBuffer memory;
  private final TypedViews views;
  private final int end;

  /** Where this end's next record is, and how many bytes it has passed in all. */
  private int at = FIRST;

  private long passed;

  /** The writer's last sight of the bytes that the reader has passed. */
  private long freed;

  /** Takes zeroed memory that starts on a cache line. */
  Ring(ByteBuffer memory) {
    this.memory = memory.order(ByteOrder.nativeOrder());
    end = memory.capacity();
    views = new TypedViews(memory);
  }

  ByteBuffer memory() {
    return memory;
  }

  /** Returns all the memory as elements of a type. */
  View as(ElementType type) {
    return views.as(type);
  }

  /**
   * For the writer: returns the place for a record, which may be up to a third of the ring long.
   */
  int reserve(int bytes) {
    int needed = lines(bytes) + LINE;
    int skipped = at + needed > end ? end - at : 0;
    if (!hasRoom(skipped + needed)) {
      return NONE;
    }
    if (skipped > 0) {
      memory.putLong(FIRST, 0);
      WORD.setRelease(memory, at, WRAP);
      wrap();
    }
    return at;
  }

  private boolean hasRoom(int bytes) {
    long leastFreed = passed + bytes - (end - FIRST);
    if (freed < leastFreed) {
      freed = (long) WORD.getAcquire(memory, 0);
    }
    return freed >= leastFreed;
  }

  /**
   * For the writer: hands over the record that it has reserved and filled, with a note of 31 bits.
   */
  void publish(int bytes, int note) {
    int length = lines(bytes);
    memory.putLong(at + length, 0);
    WORD.setRelease(memory, at, (long) note << Integer.SIZE | length);
    at += length;
    passed += length;
  }

  /** For the reader: returns the place of the next record, if it has come. */
  int peek() {
    long tag = (long) WORD.getAcquire(memory, at);
    if (tag == WRAP) {
      wrap();
      tag = (long) WORD.getAcquire(memory, at);
    }
    return tag == 0 ? NONE : at;
  }

  /** For the reader: returns the note of the record that it has seen. */
  int note() {
    return (int) (memory.getLong(at) >> Integer.SIZE);
  }

  /** For the reader: gives the record's room back. */
  void release() {
    int length = (int) memory.getLong(at);
    at += length;
    passed += length;
    WORD.setRelease(memory, 0, passed);
  }

  private void wrap() {
    passed += end - at;
    at = FIRST;
  }

  private static int lines(int bytes) {
    return (bytes + LINE - 1) & -LINE;
  }
}
