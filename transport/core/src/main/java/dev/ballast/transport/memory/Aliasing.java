package dev.ballast.transport.memory;

import dev.ballast.transport.Internal;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
import java.util.List;

/** Finds out whether memory that an exchange writes is also memory that it reads. */
@Internal
public final class Aliasing {
  /** Java 17 tells a direct buffer's address only modulo this. */
  static final int ADDRESS_MODULUS = 1 << 30;

  private static final long UNRELATED = Long.MIN_VALUE;

  private Aliasing() {}

  /** Tells whether the spans of two views, from lowest to highest element, share a byte. */
  public static boolean spansOverlap(View read, View written) {
    if (read.length() == 0 || written.length() == 0) {
      return false;
    }
    long shift = shift(written, read.memory());
    return shift != UNRELATED
        && shift + lowestByte(written) < endByte(read)
        && lowestByte(read) < shift + endByte(written);
  }

  /**
   * Throws if any of {@code written} shares a byte with itself or another view of either list.
   * Views may interleave freely. The cost is that of sorting their runs.
   */
  public static void requireApart(List<View> read, List<View> written) {
    IdentityHashMap<Object, Footprint> footprints = new IdentityHashMap<>();
    for (View view : written) {
      if (view.length() > 0) {
        footprints.computeIfAbsent(view.memory(), memory -> new Footprint()).addWritten(view);
      }
    }
    for (View view : read) {
      Footprint footprint = footprints.get(view.memory());
      if (footprint != null) {
        footprint.addRead(view);
      }
    }
    footprints.values().forEach(Footprint::requireApart);
    if (footprints.keySet().stream().anyMatch(DirectMemory.class::isInstance)) {
      BufferSweep.requireApart(read, written);
    }
  }

  /**
   * Returns where byte 0 of the written view's memory lies in another memory, or {@link
   * #UNRELATED}. Two direct buffers may be slices of one. Their addresses leave a few ways in which
   * they could be, and flipping a byte that the exchange owns tells which way is real, if any.
   */
  private static long shift(View written, Object other) {
    if (written.memory() == other) {
      return 0;
    }
    if (!(written.memory() instanceof DirectMemory mine && other instanceof DirectMemory theirs)) {
      return UNRELATED;
    }
    long apart = address(mine.bytes()) - address(theirs.bytes());
    for (long shift = apart - 2L * ADDRESS_MODULUS;
        shift < theirs.bytes().limit();
        shift += ADDRESS_MODULUS) {
      long probe = Math.max(lowestByte(written), -shift);
      if (probe < endByte(written)
          && probe + shift < theirs.bytes().limit()
          && sameByte(mine.bytes(), (int) probe, theirs.bytes(), (int) (probe + shift))) {
        return shift;
      }
    }
    return UNRELATED;
  }

  static long address(ByteBuffer buffer) {
    return buffer.alignmentOffset(0, ADDRESS_MODULUS);
  }

  /** Tells whether two bytes are one, by flipping the first, which the exchange must own. */
  static boolean sameByte(ByteBuffer mine, int at, ByteBuffer theirs, int theirAt) {
    byte original = mine.get(at);
    if (theirs.get(theirAt) != original) {
      return false;
    }
    mine.put(at, (byte) ~original);
    boolean followed = theirs.get(theirAt) != original;
    mine.put(at, original);
    return followed;
  }

  private static long lowestByte(View view) {
    return view.lowest() * view.type().bytes();
  }

  private static long endByte(View view) {
    return view.end() * view.type().bytes();
  }
}
