package dev.ballast.transport.memory;

import static dev.ballast.transport.memory.Aliasing.ADDRESS_MODULUS;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Finds overlaps among views of direct buffers, which may share memory although they come from
 * separate calls of {@code Region.of}. It sweeps their runs in order of address. Addresses are
 * known only modulo a gigabyte, so runs that seem to meet are put to the test.
 */
final class BufferSweep {
  /** Bytes from {@code at} in a buffer, whose addresses run from start to end without wrapping. */
  private record Run(ByteBuffer buffer, long at, long start, long end, boolean written) {
    int position(long address) {
      return (int) (at + address - start);
    }
  }

  private BufferSweep() {}

  /** Throws if a byte of direct memory is written twice, or both read and written. */
  static void requireApart(List<View> read, List<View> written) {
    List<Run> runs = new ArrayList<>();
    read.forEach(view -> addRuns(view, false, runs));
    written.forEach(view -> addRuns(view, true, runs));
    runs.sort(Comparator.comparingLong(Run::start));

    // Reads may overlap each other freely, so only a write looks at them.
    List<Run> openReads = new ArrayList<>();
    List<Run> openWrites = new ArrayList<>();
    for (Run run : runs) {
      meet(run, openWrites);
      if (run.written) {
        meet(run, openReads);
      }
      (run.written ? openWrites : openReads).add(run);
    }
  }

  private static void addRuns(View view, boolean written, List<Run> runs) {
    if (view.length() > 0 && view.memory() instanceof DirectMemory memory) {
      long origin = Aliasing.address(memory.bytes());
      Footprint.forEachInterval(
          view,
          (first, end) -> {
            for (long at = first; at < end; ) {
              long start = (origin + at) % ADDRESS_MODULUS;
              long length = Math.min(end - at, ADDRESS_MODULUS - start);
              runs.add(new Run(memory.bytes(), at, start, start + length, written));
              at += length;
            }
          });
    }
  }

  /** Tests a run against those that began before it, and forgets those that have ended. */
  private static void meet(Run run, List<Run> open) {
    open.removeIf(earlier -> earlier.end <= run.start);
    for (Run earlier : open) {
      Run written = run.written ? run : earlier;
      Run other = run.written ? earlier : run;
      int at = written.position(run.start);
      if (Aliasing.sameByte(written.buffer, at, other.buffer, other.position(run.start))) {
        throw Footprint.overlap(other.written, at);
      }
    }
  }
}
