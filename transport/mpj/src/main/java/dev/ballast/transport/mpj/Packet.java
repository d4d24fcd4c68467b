package dev.ballast.transport.mpj;

import dev.ballast.transport.ElementType;
import dev.ballast.transport.memory.View;
import dev.ballast.transport.wire.Header;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.EnumMap;
import mpjbuf.Buffer;
import mpjbuf.BufferException;
import mpjbuf.BufferFactory;
import mpjbuf.NIOBuffer;
import mpjbuf.RawBuffer;
import mpjbuf.Type;

/**
 * One message's memory, borrowed from MPJ's pool and reused. Ballast fills it in place, which saves
 * the copy and the byte swap of {@code Isend}. After the device's and MPJ's own headers come the
 * kind, the source, a count, a frame's header and the payload.
 */
@SuppressWarnings("EnumOrdinal") // Codes pass only between ranks of one job.
final class Packet {
  /** What a block of the pool holds besides the payload: all headers, and room to align. */
  static final int OVERHEAD = 256;

  /** Fits a block of 128 KiB, which is niodev's eager limit, and divides by every small width. */
  static final int LARGEST_PAYLOAD = 240 * 68 * Long.BYTES;

  private static final int KIND = Buffer.SECTION_OVERHEAD;
  private static final int SOURCE = KIND + Integer.BYTES;
  private static final int COUNT = SOURCE + Integer.BYTES;
  private static final int HEADER = COUNT + Long.BYTES;
  private static final int PAYLOAD = HEADER + Header.BYTES;
  private static final int CACHE_LINE = 64;
  private static final Kind[] KINDS = Kind.values();

  enum Kind {
    /** Names a new link's address, in the count. */
    ADDRESS,
    /** A frame, with its header. */
    FRAME,
    /** The next {@code count} elements of bulk data. */
    CHUNK,
    /** Chunks that cost {@code count} have been taken. */
    RECEIPT,
    /** Nothing: it tests a connection, or ends a receive. */
    BLANK
  }

  private final int blockBytes;
  private final RawBuffer block;
  private final Buffer message;
  private final ByteBuffer fields;
  private final EnumMap<ElementType, View> payloads = new EnumMap<>(ElementType.class);

  /** Borrows a block whose size is a power of two, and leaves room for the device's header. */
  Packet(int blockBytes, int deviceBytes) {
    this.blockBytes = blockBytes;
    block = BufferFactory.create(blockBytes - 1); // The pool adds a byte of its own.
    ByteBuffer memory = ((NIOBuffer) block).getBuffer().clear();
    int start = -memory.alignmentOffset(deviceBytes + PAYLOAD, CACHE_LINE) & (CACHE_LINE - 1);
    int length = memory.capacity() - start;
    message = new Buffer(new NIOBuffer(length, memory.slice(start, length)), deviceBytes, length);
    fields = memory.slice(start + deviceBytes, length - deviceBytes).order(ByteOrder.nativeOrder());
  }

  int blockBytes() {
    return blockBytes;
  }

  /** Returns it as MPJ's buffer, to be received into. */
  Buffer emptied() {
    ((NIOBuffer) message.getStaticBuffer()).clear();
    try {
      message.clear();
    } catch (BufferException e) {
      throw new IllegalStateException(e);
    }
    return message;
  }

  /** Returns it as MPJ's buffer, to be sent with what has been written to it. */
  Buffer sealed(Kind kind, int source, long count, int payloadBytes) {
    fields.putInt(KIND, kind.ordinal()).putInt(SOURCE, source).putLong(COUNT, count);
    try {
      emptied().putSectionHeader(Type.BYTE);
      message.setSize(PAYLOAD + payloadBytes);
      message.commit();
    } catch (BufferException e) {
      throw new IllegalStateException(e);
    }
    return message;
  }

  Kind kind() {
    return KINDS[fields.getInt(KIND)];
  }

  int source() {
    return fields.getInt(SOURCE);
  }

  long count() {
    return fields.getLong(COUNT);
  }

  void writeHeader(Header header) {
    header.write(fields, HEADER);
  }

  void readHeader(Header header) {
    header.read(fields, HEADER);
  }

  /** Returns all the room for a payload, as elements of a type. */
  View payload(ElementType type) {
    View payload = payloads.get(type);
    if (payload == null) {
      ByteBuffer room = fields.slice(PAYLOAD, blockBytes - OVERHEAD);
      payload = View.ofBuffer(room.order(ByteOrder.nativeOrder()), type);
      payloads.put(type, payload);
    }
    return payload;
  }

  /** Returns the block to the pool. The device must be done with it. */
  void free() {
    BufferFactory.destroy(block);
  }
}
