package dev.ballast.transport.memory;

import dev.ballast.transport.ElementType;

/**
 * Reads, writes and copies memory of any kind: a primitive array or a {@link DirectMemory}. One
 * element travels as a {@code long}: an integer's value, or a floating-point number's bits.
 */
final class Elements {
  static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  private Elements() {}

  static Object newArray(ElementType type, int length) {
    return switch (type) {
      case BOOLEAN -> new boolean[length];
      case BYTE -> new byte[length];
      case CHAR -> new char[length];
      case SHORT -> new short[length];
      case INT -> new int[length];
      case FLOAT -> new float[length];
      case LONG -> new long[length];
      case DOUBLE -> new double[length];
    };
  }

  static long get(Object memory, int at) {
    if (memory instanceof DirectMemory direct) {
      return direct.get(at);
    } else if (memory instanceof double[] array) {
      return Double.doubleToRawLongBits(array[at]);
    } else if (memory instanceof long[] array) {
      return array[at];
    } else if (memory instanceof int[] array) {
      return array[at];
    } else if (memory instanceof float[] array) {
      return Float.floatToRawIntBits(array[at]);
    } else if (memory instanceof byte[] array) {
      return array[at];
    } else if (memory instanceof short[] array) {
      return array[at];
    } else if (memory instanceof char[] array) {
      return array[at];
    }
    return ((boolean[]) memory)[at] ? 1 : 0;
  }

  static void set(Object memory, int at, long bits) {
    if (memory instanceof DirectMemory direct) {
      direct.set(at, bits);
    } else if (memory instanceof double[] array) {
      array[at] = Double.longBitsToDouble(bits);
    } else if (memory instanceof long[] array) {
      array[at] = bits;
    } else if (memory instanceof int[] array) {
      array[at] = (int) bits;
    } else if (memory instanceof float[] array) {
      array[at] = Float.intBitsToFloat((int) bits);
    } else if (memory instanceof byte[] array) {
      array[at] = (byte) bits;
    } else if (memory instanceof short[] array) {
      array[at] = (short) bits;
    } else if (memory instanceof char[] array) {
      array[at] = (char) bits;
    } else {
      ((boolean[]) memory)[at] = bits != 0;
    }
  }

  /** Copies consecutive elements between memories of one type. */
  static void copy(Object from, int fromAt, Object to, int toAt, int count) {
    if (from instanceof DirectMemory direct) {
      direct.copyTo(fromAt, to, toAt, count);
    } else if (to instanceof DirectMemory direct) {
      direct.copyFrom(from, fromAt, toAt, count);
    } else {
      System.arraycopy(from, fromAt, to, toAt, count);
    }
  }

  static void copyEach(Object from, int fromAt, Object to, int toAt, int count) {
    for (int i = 0; i < count; i++) {
      set(to, toAt + i, get(from, fromAt + i));
    }
  }
}
