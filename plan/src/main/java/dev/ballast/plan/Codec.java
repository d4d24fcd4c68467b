package dev.ballast.plan;

import java.nio.ByteBuffer;

/**
 * Turns objects into bytes and back, so that a plan can move them. Buffers are lent for one call,
 * and must not be kept.
 *
 * @param <T> the objects' class
 */
public interface Codec<T> {
  /**
   * Writes an item at the buffer's position, and leaves the position after it. At least 4 KiB
   * remain. An item that needs more must let a {@link java.nio.BufferOverflowException} out, as the
   * buffer's {@code put} methods do; the call is then repeated with a larger buffer.
   */
  void write(T item, ByteBuffer out);

  /** Reads an item from the bytes between position and limit, which are all that it wrote. */
  T read(ByteBuffer in);
}
