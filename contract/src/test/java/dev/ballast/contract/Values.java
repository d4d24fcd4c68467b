package dev.ballast.contract;

import dev.ballast.transport.ElementType;
import dev.ballast.transport.Region;
import dev.ballast.transport.memory.View;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Small whole numbers held as any type, in any kind of memory, and readable as a model's are. */
final class Values {
  enum Storage {
    ARRAY,
    DIRECT,
    EVERY_OTHER,
    EVERY_OTHER_DIRECT
  }

  private static final int MARGIN = 3;

  private final ElementType type;
  private final Object memory;
  private final int length;
  private final int stride;

  Values(ElementType type, Storage storage, int[] content) {
    this.type = type;
    length = content.length;
    stride = storage == Storage.ARRAY || storage == Storage.DIRECT ? 1 : 2;
    int room = MARGIN + stride * length;
    memory =
        storage == Storage.ARRAY || storage == Storage.EVERY_OTHER
            ? View.allocate(type, room).memory()
            : ByteBuffer.allocateDirect(room * type.bytes()).order(ByteOrder.nativeOrder());
    for (int i = 0; i < length; i++) {
      set(MARGIN + stride * i, content[i]);
    }
  }

  static <E extends Enum<E>> E any(Class<E> kind, SplittableRandom random) {
    return kind.getEnumConstants()[random.nextInt(kind.getEnumConstants().length)];
  }

  /** Returns numbers that the type holds exactly. */
  static int[] draw(ElementType type, int count, SplittableRandom random) {
    int bound = type == ElementType.BOOLEAN ? 2 : type.bytes() == 1 ? 128 : 32_000;
    return random.ints(count, 0, bound).toArray();
  }

  Region region() {
    Region whole =
        memory instanceof ByteBuffer buffer
            ? Region.of(buffer, type)
            : View.ofArray(type, memory, Array.getLength(memory));
    return whole.slice(MARGIN, (long) stride * length).strided(length, 1, stride);
  }

  int[] content() {
    int[] content = new int[length];
    Arrays.setAll(content, i -> get(MARGIN + stride * i));
    return content;
  }

  private void set(int at, int value) {
    if (memory instanceof ByteBuffer buffer) {
      switch (type) {
        case BOOLEAN, BYTE -> buffer.put(at, (byte) value);
        case CHAR, SHORT -> buffer.putShort(2 * at, (short) value);
        case INT -> buffer.putInt(4 * at, value);
        case FLOAT -> buffer.putFloat(4 * at, (float) value);
        case LONG -> buffer.putLong(8 * at, value);
        case DOUBLE -> buffer.putDouble(8 * at, value);
      }
      return;
    }
    switch (type) {
      case BOOLEAN -> Array.setBoolean(memory, at, value != 0);
      case BYTE -> Array.setByte(memory, at, (byte) value);
      case CHAR -> Array.setChar(memory, at, (char) value);
      default -> Array.setShort(memory, at, (short) value);
    }
  }

  private int get(int at) {
    if (memory instanceof ByteBuffer buffer) {
      return switch (type) {
        case BOOLEAN, BYTE -> buffer.get(at);
        case CHAR, SHORT -> buffer.getShort(2 * at);
        case INT -> buffer.getInt(4 * at);
        case FLOAT -> (int) buffer.getFloat(4 * at);
        case LONG -> (int) buffer.getLong(8 * at);
        case DOUBLE -> (int) buffer.getDouble(8 * at);
      };
    }
    if (memory instanceof boolean[] flags) {
      return flags[at] ? 1 : 0;
    }
    return (int) Array.getDouble(memory, at);
  }
}
