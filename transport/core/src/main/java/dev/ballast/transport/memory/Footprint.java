package dev.ballast.transport.memory;

import java.util.Arrays;
import java.util.stream.LongStream;

/** The bytes of one memory that an exchange reads and writes, as intervals. */
final class Footprint {
  private final LongStream.Builder writeStarts = LongStream.builder();
  private final LongStream.Builder writeEnds = LongStream.builder();
  private final LongStream.Builder reads = LongStream.builder();

  /** Adds a view whose memory starts {@code shift} bytes into this one. */
  void addWritten(View view, long shift) {
    add(view, shift, writeStarts, writeEnds);
  }

  /** Adds a view whose memory starts {@code shift} bytes into this one. */
  void addRead(View view, long shift) {
    add(view, shift, reads, reads);
  }

  private static void add(
      View view, long shift, LongStream.Builder starts, LongStream.Builder ends) {
    Selection selection = view.selection();
    long element = view.type().bytes();
    long base = shift + view.base() * element;
    if (selection != null) {
      long item = element * view.width();
      for (int run = 0; run < selection.runs(); run++) {
        starts.add(base + selection.runStart(run) * item);
        ends.add(base + (selection.runStart(run) + selection.runLength(run)) * item);
      }
    } else if (view.length() > 0) {
      starts.add(base);
      ends.add(base + view.bytes());
    }
  }

  /** Throws if a byte is written twice, or both read and written. */
  void requireApart() {
    // Intervals are disjoint exactly when their starts and ends, sorted apart, alternate.
    long[] starts = writeStarts.build().sorted().toArray();
    long[] ends = writeEnds.build().sorted().toArray();
    for (int i = 1; i < starts.length; i++) {
      if (starts[i] < ends[i - 1]) {
        throw overlap("two receives", starts[i]);
      }
    }
    long[] read = reads.build().toArray();
    for (int i = 0; i < read.length; i += 2) {
      int found = Arrays.binarySearch(ends, read[i]);
      int endsAfter = found >= 0 ? found + 1 : -found - 1;
      if (endsAfter < starts.length && starts[endsAfter] < read[i + 1]) {
        throw overlap("a send and a receive", Math.max(starts[endsAfter], read[i]));
      }
    }
  }

  private static IllegalArgumentException overlap(String what, long at) {
    return new IllegalArgumentException(what + " overlap, at byte " + at + " of their memory");
  }
}
