package dev.ballast.plan;

import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Objects as bytes, one after another.
 *
 * @param bytes which may go on past the last object
 * @param sizes one for each object
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never leaves the package.
record Encoded(byte[] bytes, int[] sizes) {
  private static final int MOST_BYTES = Integer.MAX_VALUE - 8;
  private static final int PROMISED_ROOM = 4096;

  /** Encodes the items that have a peer. The others take no room. */
  static <T> Encoded of(List<? extends T> items, Codec<T> codec, Items layout) {
    Arguments.notNull("codec", codec);
    Arguments.oneForEach("the list", Arguments.notNull("the list", items).size(), layout.count());
    int[] peers = layout.byItem().peerOfEach();
    int[] sizes = new int[peers.length];
    ByteBuffer out = ByteBuffer.allocate(2 * PROMISED_ROOM);
    int index = 0;
    for (T item : items) {
      if (peers[index] >= 0) {
        int start = out.position();
        out = append(out, item, codec);
        sizes[index] = out.position() - start;
      }
      index++;
    }
    return new Encoded(out.array(), sizes);
  }

  /** Returns room for items whose sizes are in bytes. */
  static byte[] roomFor(Items layout) {
    if (layout.byUnit().size() > MOST_BYTES) {
      throw tooLarge();
    }
    return new byte[(int) layout.byUnit().size()];
  }

  /** Decodes one item from a buffer over all of a layout's bytes. */
  static <T> T decode(ByteBuffer in, Codec<T> codec, Items layout, int index) {
    in.limit((int) layout.offset(index + 1)).position((int) layout.offset(index));
    T item = codec.read(in);
    if (in.hasRemaining()) {
      throw new IllegalArgumentException(
          "the codec left %d of the %d bytes of item %d unread"
              .formatted(in.remaining(), layout.size(index), index));
    }
    return item;
  }

  private static <T> ByteBuffer append(ByteBuffer out, T item, Codec<T> codec) {
    int start = out.position();
    if (out.remaining() < PROMISED_ROOM) {
      out = doubled(out, start);
    }
    while (true) {
      try {
        codec.write(item, out);
        return out;
      } catch (BufferOverflowException full) {
        out = doubled(out, start);
      }
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // Each buffer here wraps a whole array.
  private static ByteBuffer doubled(ByteBuffer out, int position) {
    if (out.capacity() == MOST_BYTES) {
      throw tooLarge();
    }
    int capacity = (int) Math.min(2L * out.capacity(), MOST_BYTES);
    return ByteBuffer.wrap(Arrays.copyOf(out.array(), capacity)).position(position);
  }

  private static IllegalArgumentException tooLarge() {
    return new IllegalArgumentException("one rank's encoded items must fit in 2 GiB");
  }
}
