package dev.ballast.transport.memory;

import dev.ballast.transport.ElementType;
import dev.ballast.transport.Internal;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** A direct buffer seen as an array of one type. Positions count elements. */
@Internal
public final class DirectMemory {
  private final ElementType type;
  private final ByteBuffer bytes;
  private final Buffer typed;

  DirectMemory(ByteBuffer buffer, ElementType type) {
    if (!buffer.isDirect()) {
      throw new IllegalArgumentException("the buffer is not direct; give its array instead");
    }
    if (type.bytes() > 1 && !buffer.order().equals(ByteOrder.nativeOrder())) {
      throw new IllegalArgumentException(
          "the buffer is " + buffer.order() + "; call order(ByteOrder.nativeOrder()) on it first");
    }
    this.type = type;
    bytes = buffer.slice().order(ByteOrder.nativeOrder());
    typed =
        switch (type) {
          case BOOLEAN, BYTE -> bytes;
          case CHAR -> bytes.asCharBuffer();
          case SHORT -> bytes.asShortBuffer();
          case INT -> bytes.asIntBuffer();
          case FLOAT -> bytes.asFloatBuffer();
          case LONG -> bytes.asLongBuffer();
          case DOUBLE -> bytes.asDoubleBuffer();
        };
  }

  /** Returns the memory, with element 0 at byte 0. Its position and limit must not be changed. */
  public ByteBuffer bytes() {
    return bytes;
  }

  long get(int at) {
    return switch (type.bytes()) {
      case 8 -> bytes.getLong(at << 3);
      case 4 -> bytes.getInt(at << 2);
      case 2 -> type == ElementType.CHAR ? bytes.getChar(at << 1) : bytes.getShort(at << 1);
      default -> bytes.get(at);
    };
  }

  void set(int at, long bits) {
    switch (type.bytes()) {
      case 8 -> bytes.putLong(at << 3, bits);
      case 4 -> bytes.putInt(at << 2, (int) bits);
      case 2 -> bytes.putShort(at << 1, (short) bits);
      default -> bytes.put(at, (byte) bits);
    }
  }

  void copyTo(int at, Object to, int toAt, int count) {
    if (to instanceof DirectMemory other) {
      int size = type.bytes();
      other.bytes.put(toAt * size, bytes, at * size, count * size);
      return;
    }
    switch (type) {
      case BOOLEAN -> Elements.copyEach(this, at, to, toAt, count);
      case BYTE -> bytes.get(at, (byte[]) to, toAt, count);
      case CHAR -> ((CharBuffer) typed).get(at, (char[]) to, toAt, count);
      case SHORT -> ((ShortBuffer) typed).get(at, (short[]) to, toAt, count);
      case INT -> ((IntBuffer) typed).get(at, (int[]) to, toAt, count);
      case FLOAT -> ((FloatBuffer) typed).get(at, (float[]) to, toAt, count);
      case LONG -> ((LongBuffer) typed).get(at, (long[]) to, toAt, count);
      case DOUBLE -> ((DoubleBuffer) typed).get(at, (double[]) to, toAt, count);
    }
  }

  void copyFrom(Object array, int fromAt, int at, int count) {
    switch (type) {
      case BOOLEAN -> Elements.copyEach(array, fromAt, this, at, count);
      case BYTE -> bytes.put(at, (byte[]) array, fromAt, count);
      case CHAR -> ((CharBuffer) typed).put(at, (char[]) array, fromAt, count);
      case SHORT -> ((ShortBuffer) typed).put(at, (short[]) array, fromAt, count);
      case INT -> ((IntBuffer) typed).put(at, (int[]) array, fromAt, count);
      case FLOAT -> ((FloatBuffer) typed).put(at, (float[]) array, fromAt, count);
      case LONG -> ((LongBuffer) typed).put(at, (long[]) array, fromAt, count);
      case DOUBLE -> ((DoubleBuffer) typed).put(at, (double[]) array, fromAt, count);
    }
  }
}
