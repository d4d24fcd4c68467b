package dev.ballast.transport.memory;

import java.util.Arrays;
import java.util.stream.LongStream;

/** The bytes of one memory that an exchange reads and writes, as intervals. */
final class Footprint {
  private final LongStream.Builder writeStarts = LongStream.builder();
  private final LongStream.Builder writeEnds = LongStream.builder();
  private final LongStream.Builder reads = LongStream.builder();

  /** Takes bytes of a view's memory, up to but without the end. */
  interface Intervals {
    void add(long start, long end);
  }

  void addWritten(View view) {
    forEachInterval(
        view,
        (start, end) -> {
          writeStarts.add(start);
          writeEnds.add(end);
        });
  }

  void addRead(View view) {
    forEachInterval(view, (start, end) -> reads.add(start).add(end));
  }

  static void forEachInterval(View view, Intervals intervals) {
    Selection selection = view.selection();
    long element = view.type().bytes();
    long base = view.base() * element;
    if (selection != null) {
      long item = element * view.width();
      for (int run = 0; run < selection.runs(); run++) {
        long start = base + selection.runStart(run) * item;
        intervals.add(start, start + selection.runLength(run) * item);
      }
    } else if (view.length() > 0) {
      intervals.add(base, base + view.bytes());
    }
  }

  /** Throws if a byte is written twice, or both read and written. */
  void requireApart() {
    // Intervals are disjoint exactly when their starts and ends, sorted apart, alternate.
    long[] starts = writeStarts.build().sorted().toArray();
    long[] ends = writeEnds.build().sorted().toArray();
    for (int i = 1; i < starts.length; i++) {
      if (starts[i] < ends[i - 1]) {
        throw overlap(true, starts[i]);
      }
    }
    long[] read = reads.build().toArray();
    for (int i = 0; i < read.length; i += 2) {
      int found = Arrays.binarySearch(ends, read[i]);
      int endsAfter = found >= 0 ? found + 1 : -found - 1;
      if (endsAfter < starts.length && starts[endsAfter] < read[i + 1]) {
        throw overlap(false, Math.max(starts[endsAfter], read[i]));
      }
    }
  }

  static IllegalArgumentException overlap(boolean bothWritten, long at) {
    String what = bothWritten ? "two receives" : "a send and a receive";
    return new IllegalArgumentException(what + " overlap, at byte " + at + " of their memory");
  }
}
