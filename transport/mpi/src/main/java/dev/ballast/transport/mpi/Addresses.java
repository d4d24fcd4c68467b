package dev.ballast.transport.mpi;

import dev.ballast.transport.memory.DirectMemory;
import dev.ballast.transport.memory.View;
import java.lang.foreign.MemorySegment;

/** Finds the data that MPI can use where it lies. */
final class Addresses {
  /** Stands for the address of data that must be staged. */
  static final long NONE = 0;

  private Addresses() {}

  /** Returns where a view starts, if it is contiguous and in a direct buffer. */
  static long of(View view) {
    if (!view.contiguous() || !(view.memory() instanceof DirectMemory direct)) {
      return NONE;
    }
    MemorySegment memory = MemorySegment.ofBuffer(direct.bytes());
    // Staging a buffer whose arena is closed throws, where MPI would touch freed memory.
    return memory.scope().isAlive()
        ? memory.address() + (long) view.base() * view.type().bytes()
        : NONE;
  }
}
