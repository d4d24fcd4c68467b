package dev.ballast.transport;

import dev.ballast.transport.memory.View;
import java.nio.ByteBuffer;

/**
 * A sequence of elements somewhere in a primitive array or a direct buffer: MPI's address plus
 * datatype. A region is immutable and copies no data: the memory stays the caller's. Arrays that
 * describe a selection are not kept. Ballast implements this interface; programs only call it.
 *
 * <p>Start with {@code of}, narrow with {@link #slice}, then pick at most one selection:
 *
 * <pre>{@code
 * Region column = Region.of(matrix).slice(2, matrix.length - 2).strided(rows, 1, columns);
 * }</pre>
 *
 * All positions count elements from the start of the region that is being narrowed, which must be
 * contiguous. Anything that reaches outside it is an {@link IllegalArgumentException}.
 */
public interface Region {
  /** Returns the whole array. */
  static Region of(boolean[] array) {
    return View.ofArray(ElementType.BOOLEAN, array, array.length);
  }

  /** Returns the whole array. */
  static Region of(byte[] array) {
    return View.ofArray(ElementType.BYTE, array, array.length);
  }

  /** Returns the whole array. */
  static Region of(char[] array) {
    return View.ofArray(ElementType.CHAR, array, array.length);
  }

  /** Returns the whole array. */
  static Region of(short[] array) {
    return View.ofArray(ElementType.SHORT, array, array.length);
  }

  /** Returns the whole array. */
  static Region of(int[] array) {
    return View.ofArray(ElementType.INT, array, array.length);
  }

  /** Returns the whole array. */
  static Region of(float[] array) {
    return View.ofArray(ElementType.FLOAT, array, array.length);
  }

  /** Returns the whole array. */
  static Region of(long[] array) {
    return View.ofArray(ElementType.LONG, array, array.length);
  }

  /** Returns the whole array. */
  static Region of(double[] array) {
    return View.ofArray(ElementType.DOUBLE, array, array.length);
  }

  /**
   * Returns a direct buffer's bytes from its position to its limit, as elements of a type. The
   * buffer's position never moves.
   *
   * @throws IllegalArgumentException if the buffer is not direct, or holds elements wider than a
   *     byte in another order than {@link java.nio.ByteOrder#nativeOrder}
   */
  static Region of(ByteBuffer buffer, ElementType type) {
    return View.ofBuffer(buffer, type);
  }

  /** Returns the type of the elements. */
  ElementType type();

  /** Returns the number of elements. */
  long length();

  /** Returns the size of the elements together. */
  default long bytes() {
    return length() * type().bytes();
  }

  /** Returns {@code length} consecutive elements. */
  Region slice(long offset, long length);

  /** Returns {@code blocks} blocks of consecutive elements, whose starts lie a stride apart. */
  Region strided(int blocks, int blockLength, int stride);

  /**
   * Returns a sub-box of an array of any number of dimensions, whose last index varies fastest.
   *
   * @param shape the array's size in each dimension
   * @param corner the box's lowest index in each
   * @param extent the box's size in each
   */
  Region box(int[] shape, int[] corner, int[] extent);

  /**
   * Returns the listed items, where item i is the {@code width} elements from {@code i * width}.
   */
  Region indexed(int[] items, int width);

  /** Returns runs of consecutive elements, in the order given. */
  Region runs(int[] starts, int[] lengths);
}
