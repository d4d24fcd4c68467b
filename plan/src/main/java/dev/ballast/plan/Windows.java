package dev.ballast.plan;

import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import java.util.ArrayList;
import java.util.List;

/**
 * Where one rank's range of elements meets the others' windows, and its window their ranges.
 *
 * @param owned the elements in its range
 * @param wanted the elements in its window
 * @param trades with other ranks; a send counts from the start of the range, a receive from that of
 *     the window
 * @param localInRange where the elements that are in both start in the range
 * @param localInWindow where they start in the window
 * @param local how many they are
 */
record Windows(
    long owned,
    long wanted,
    List<Stretch> trades,
    long localInRange,
    long localInWindow,
    long local) {
  private static final int FIELDS = 3;

  /** Half-open. */
  private record Span(long start, long end) {
    long length() {
      return Math.max(0, end - start);
    }

    Span meet(Span other) {
      return new Span(Math.max(start, other.start), Math.min(end, other.end));
    }
  }

  /** Collective: a bad argument on one rank throws on all. */
  static Windows agree(Group group, long owned, long first, long last) {
    long[] table = group.agree(() -> new long[FIELDS * group.size()]);
    group.allGather(Region.of(new long[] {owned, first, last}), Region.of(table));
    group.check(() -> requireNotNegative(owned));
    Span[] ranges = group.agree(() -> ranges(table));
    group.check(() -> requireWithin(first, last, ranges[ranges.length - 1].end));
    return group.agree(() -> intersect(table, ranges, group.rank()));
  }

  private static void requireNotNegative(long owned) {
    if (owned < 0) {
      throw new IllegalArgumentException("owned is " + owned + ", below 0");
    }
  }

  private static Span[] ranges(long[] table) {
    Span[] ranges = new Span[table.length / FIELDS];
    long start = 0;
    for (int rank = 0; rank < ranges.length; rank++) {
      ranges[rank] = new Span(start, start + table[FIELDS * rank]);
      start = ranges[rank].end;
      if (start < 0) {
        throw new IllegalArgumentException("the ranks own more elements than a long counts");
      }
    }
    return ranges;
  }

  private static void requireWithin(long first, long last, long total) {
    if (first <= last && (first < 0 || last >= total)) {
      throw new IllegalArgumentException(
          "the window is [%d, %d], but the ranks own %d elements".formatted(first, last, total));
    }
  }

  private static Span window(long[] table, int rank) {
    long first = table[FIELDS * rank + 1];
    long last = table[FIELDS * rank + 2];
    return first <= last ? new Span(first, last + 1) : new Span(0, 0);
  }

  private static Windows intersect(long[] table, Span[] ranges, int rank) {
    Span range = ranges[rank];
    Span window = window(table, rank);
    List<Stretch> trades = new ArrayList<>();
    for (int step = 1; step < ranges.length; step++) {
      int peer = (rank + step) % ranges.length;
      Span in = window.meet(ranges[peer]);
      if (in.length() > 0) {
        trades.add(new Stretch(false, peer, in.start - window.start, in.length()));
      }
      Span out = range.meet(window(table, peer));
      if (out.length() > 0) {
        trades.add(new Stretch(true, peer, out.start - range.start, out.length()));
      }
    }
    Span local = range.meet(window);
    return new Windows(
        range.length(),
        window.length(),
        trades,
        local.start - range.start,
        local.start - window.start,
        local.length());
  }
}
