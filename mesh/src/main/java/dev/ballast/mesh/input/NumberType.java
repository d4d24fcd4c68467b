package dev.ballast.mesh.input;

import dev.ballast.transport.Internal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** How a file stores the numbers of an array. */
@Internal
public enum NumberType {
  INT8(1),
  UINT8(1),
  INT16(2),
  UINT16(2),
  INT32(4),
  UINT32(4),
  INT64(8),
  UINT64(8),
  FLOAT32(4),
  FLOAT64(8);

  private static final int BUFFER_BYTES = 1 << 14;

  public final int bytes;

  NumberType(int bytes) {
    this.bytes = bytes;
  }

  /** Reads so many binary values, and returns false if the stream ends before them. */
  public boolean read(InputStream in, ByteOrder order, long count, NumberSink sink)
      throws IOException {
    ByteBuffer buffer =
        ByteBuffer.allocate((int) Math.min(BUFFER_BYTES, count * bytes)).order(order);
    for (long left = count * bytes; left > 0; left -= buffer.limit()) {
      buffer.clear().limit((int) Math.min(left, buffer.capacity()));
      if (in.readNBytes(buffer.array(), 0, buffer.limit()) < buffer.limit()) {
        return false;
      }
      while (buffer.hasRemaining()) {
        pass(buffer, sink);
      }
    }
    return true;
  }

  private void pass(ByteBuffer buffer, NumberSink sink) {
    switch (this) {
      case INT8 -> sink.addWhole(buffer.get());
      case UINT8 -> sink.addWhole(Byte.toUnsignedLong(buffer.get()));
      case INT16 -> sink.addWhole(buffer.getShort());
      case UINT16 -> sink.addWhole(buffer.getChar());
      case INT32 -> sink.addWhole(buffer.getInt());
      case UINT32 -> sink.addWhole(Integer.toUnsignedLong(buffer.getInt()));
      case INT64, UINT64 -> sink.addWhole(buffer.getLong());
      case FLOAT32 -> sink.addReal(buffer.getFloat());
      case FLOAT64 -> sink.addReal(buffer.getDouble());
    }
  }

  /**
   * Reads the next word as one value. Text is rounded as its type would be, so that all encodings
   * of a file give the same.
   */
  public void read(TextScanner text, String what, NumberSink sink) throws IOException {
    switch (this) {
      case FLOAT32 -> sink.addReal((float) text.nextDouble(what));
      case FLOAT64 -> sink.addReal(text.nextDouble(what));
      default -> sink.addWhole(text.nextLong(what));
    }
  }
}
