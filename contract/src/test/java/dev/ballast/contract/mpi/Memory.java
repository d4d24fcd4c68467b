package dev.ballast.contract.mpi;

import dev.ballast.transport.ElementType;
import dev.ballast.transport.Region;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Where a message's ints may lie. */
enum Memory {
  ARRAY(false, 1),
  DIRECT(true, 1),
  STRIDED_ARRAY(false, 2),
  STRIDED_DIRECT(true, 2);

  private static final int MARGIN = 3;

  /** A region, with all the memory that it lies in. */
  record Ints(Region region, IntBuffer whole) {}

  private final boolean direct;
  private final int stride;

  Memory(boolean direct, int stride) {
    this.direct = direct;
    this.stride = stride;
  }

  /** Returns a region of these values, with zeros around and between them. */
  Ints of(int count, IntUnaryOperator value) {
    int room = count * stride + 2 * MARGIN;
    Ints all = direct ? buffer(room) : array(room);
    IntStream.range(0, count).forEach(i -> all.whole.put(MARGIN + i * stride, value.applyAsInt(i)));
    Region inner = all.region.slice(MARGIN, room - 2 * MARGIN);
    return new Ints(stride == 1 ? inner : inner.strided(count, 1, stride), all.whole);
  }

  private static Ints buffer(int room) {
    ByteBuffer bytes =
        ByteBuffer.allocateDirect(room * Integer.BYTES).order(ByteOrder.nativeOrder());
    return new Ints(Region.of(bytes, ElementType.INT), bytes.asIntBuffer());
  }

  private static Ints array(int room) {
    int[] array = new int[room];
    return new Ints(Region.of(array), IntBuffer.wrap(array));
  }
}
