package dev.ballast.transport.mpi;

import dev.ballast.transport.ElementType;
import dev.ballast.transport.memory.TypedViews;
import dev.ballast.transport.memory.View;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Staging memory outside the heap. It lives until it is closed. */
final class Slot implements AutoCloseable {
  private final long address;
  private final ByteBuffer bytes;
  private final TypedViews views;

  /** MPI's request that fills it, for the borrower's use. */
  long request;

  Slot(int capacity) {
    this(Libc.malloc(capacity));
  }

  /** Uses memory that someone else frees, so it must not be closed. */
  Slot(MemorySegment memory) {
    address = memory.address();
    bytes = memory.asByteBuffer().order(ByteOrder.nativeOrder());
    views = new TypedViews(bytes);
  }

  long address() {
    return address;
  }

  int capacity() {
    return bytes.capacity();
  }

  ByteBuffer bytes() {
    return bytes;
  }

  /** Returns all of it as elements of a type. */
  View as(ElementType type) {
    return views.as(type);
  }

  @Override
  public void close() {
    Libc.free(address);
  }
}
