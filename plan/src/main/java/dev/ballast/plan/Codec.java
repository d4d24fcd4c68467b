package dev.ballast.plan;

import java.nio.ByteBuffer;

/**
 * Turns objects into bytes and back, so that a plan can move them.
 *
 * @param <T> the objects' class
 */
public interface Codec<T> {
  /**
   * Writes an item at the buffer's position, and leaves the position after it. If the buffer
   * overflows, the call is repeated with a larger one.
   */
  void write(T item, ByteBuffer out);

  /** Reads an item from the bytes between position and limit, which are all that it wrote. */
  T read(ByteBuffer in);
}
