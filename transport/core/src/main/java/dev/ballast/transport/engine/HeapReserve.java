package dev.ballast.transport.engine;

import dev.ballast.transport.Internal;
import org.jspecify.annotations.Nullable;

/** Memory that a job holds back, to tell of a failure when the heap is full. */
@Internal
public final class HeapReserve {
  // G1 allocates only in regions that are wholly free. It aims at 2,048 of them, of 32 MiB at most,
  // and gives an array of half a region or more one to itself.
  private static final int G1_REGIONS = 2048;
  private static final int G1_LARGEST_REGION = 32 << 20;

  /** Takes two of G1's smallest regions. */
  private static final int LEAST_BYTES = 3 << 19;

  private static final int BYTES_TO_PRINT_A_TRACE = 256 << 10;

  /** All of a JVM's ranks together hold back no more than the heap divided by this. */
  private static final int HEAP_OVER_RESERVES = 8;

  @SuppressWarnings("UnusedVariable") // It is only there to take up room.
  private volatile byte @Nullable [] held;

  private HeapReserve(long bytes, int ranksInThisJvm) {
    if (bytes * ranksInThisJvm <= Runtime.getRuntime().maxMemory() / HEAP_OVER_RESERVES) {
      try {
        held = new byte[(int) bytes];
      } catch (OutOfMemoryError tight) {
        // The program may still run. Should it fail, it gets the report of last resort.
      }
    }
  }

  /** Takes 1.5 MiB, and up to 16 MiB of a large heap, if that can be spared. */
  public static HeapReserve ofJob(int ranksInThisJvm) {
    long share = Math.min(Runtime.getRuntime().maxMemory() / G1_REGIONS, G1_LARGEST_REGION / 2);
    return new HeapReserve(Math.max(Long.highestOneBit(share), LEAST_BYTES), ranksInThisJvm);
  }

  /** Takes 1.5 MiB if that can be spared, for what a program may make many of. */
  public static HeapReserve small(int ranksInThisJvm) {
    return new HeapReserve(LEAST_BYTES, ranksInThisJvm);
  }

  /** Gives the memory back. Any thread may take it, so nothing must depend on getting it. */
  public void release() {
    held = null;
  }

  /** Releases it, and throws {@link OutOfMemoryError} if the heap is nearly full even so. */
  public void requireRoom() {
    release();
    held = new byte[BYTES_TO_PRINT_A_TRACE];
    release();
  }
}
