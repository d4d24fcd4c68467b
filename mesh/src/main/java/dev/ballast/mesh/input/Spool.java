package dev.ballast.mesh.input;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Region;
import dev.ballast.transport.Request;
import dev.ballast.transport.engine.Group;
import dev.ballast.transport.engine.SparseCollectives;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A sequence of numbers that a reader adds to, and that lies in chunks on all ranks until they take
 * their runs of it.
 */
@Internal
public final class Spool {
  // A run on its way, as its receiver is told of it.
  private static final int START = 0;
  private static final int LENGTH = 1;
  private static final int WIDTH = 2;

  /** Takes each chunk as it fills. */
  interface Outlet {
    void take(Spool spool, Chunk chunk);
  }

  /** Some values, and where the first of them stands. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Chunk(long start, long[] values) {}

  final int number;
  private final Group group;
  private final Outlet outlet;
  private final int chunkLength;
  private final List<Chunk> kept = new ArrayList<>();
  private long[] open = {};
  private int filled;
  private long flushed;

  /** Where the first value that this rank's chunks count from stands among all. */
  private long base;

  private long total;

  Spool(Group group, int number, int chunkLength, Outlet outlet) {
    this.group = group;
    this.number = number;
    this.chunkLength = chunkLength;
    this.outlet = outlet;
  }

  public void add(long value) {
    if (filled == open.length) {
      makeRoom();
    }
    open[filled++] = value;
  }

  public void addDouble(double value) {
    add(Double.doubleToRawLongBits(value));
  }

  /** Returns how many values this rank has added. */
  public long size() {
    return flushed + filled;
  }

  /** Returns how many values all ranks have added, once the file has been parsed. */
  public long total() {
    return total;
  }

  private void makeRoom() {
    if (filled == chunkLength) {
      flush();
      open = new long[chunkLength];
    } else {
      open = Arrays.copyOf(open, Math.min(chunkLength, 4 * filled + 16));
    }
  }

  void flush() {
    if (filled > 0) {
      outlet.take(
          this, new Chunk(flushed, filled == open.length ? open : Arrays.copyOf(open, filled)));
    }
    flushed += filled;
    filled = 0;
    open = LongArrays.EMPTY_ARRAY;
  }

  void keep(Chunk chunk) {
    kept.add(chunk);
  }

  void settle(long firstOfChunks, long ofAllRanks) {
    base = firstOfChunks;
    total = ofAllRanks;
  }

  /**
   * Collective, once: returns the values of this rank's rows, each of so many. Any beyond the last
   * row are dropped.
   */
  public long[] take(Ownership rows, int width) {
    long first = rows.address(0) * width;
    long[] own = group.agree(() -> ArrayKind.LONGS.allocate((long) rows.size() * width));
    List<Request> requests = new ArrayList<>();
    Int2ObjectLinkedOpenHashMap<LongArrayList> notices = new Int2ObjectLinkedOpenHashMap<>();
    for (Chunk chunk : kept) {
      long start = base + chunk.start;
      for (long at = start, end = Math.min(start + chunk.values.length, rows.total() * width), stop;
          at < end;
          at = stop) {
        int rank = rows.owner(at / width);
        stop = Math.min(end, rows.address(rank + 1, 0) * width);
        if (rank == group.rank()) {
          System.arraycopy(
              chunk.values, (int) (at - start), own, (int) (at - first), (int) (stop - at));
        } else {
          requests.add(group.postSend(rank, Region.of(chunk.values).slice(at - start, stop - at)));
          notices
              .computeIfAbsent(rank, (int unused) -> new LongArrayList())
              .addAll(LongList.of(at, stop - at));
        }
      }
    }
    kept.clear();
    SparseCollectives.Arrivals due =
        group
            .sparse()
            .allToAll(
                notices.keySet().toIntArray(),
                notices.values().stream().map(LongArrayList::toLongArray).toArray(long[][]::new));
    for (int source = 0; source < due.sources().length; source++) {
      long[] runs = due.messages()[source];
      for (int at = 0; at < runs.length; at += WIDTH) {
        requests.add(
            group.postReceive(
                due.sources()[source],
                Region.of(own).slice(runs[at + START] - first, runs[at + LENGTH])));
      }
    }
    requests.forEach(Request::await);
    return own;
  }

  /** Collective: as {@link #take}, for values that were added as doubles. */
  public double[] takeDoubles(Ownership rows, int width) {
    long[] bits = take(rows, width);
    double[] values = group.agree(() -> new double[bits.length]);
    for (int at = 0; at < bits.length; at++) {
      values[at] = Double.longBitsToDouble(bits[at]);
    }
    return values;
  }

  /** Collective: as {@link #takeDoubles}, with an array for each value of a row. */
  public List<double[]> takeColumns(Ownership rows, int width) {
    double[] all = takeDoubles(rows, width);
    return width == 1
        ? List.of(all)
        : group.agree(
            () ->
                IntStream.range(0, width)
                    .mapToObj(
                        column ->
                            IntStream.range(0, rows.size())
                                .mapToDouble(row -> all[width * row + column])
                                .toArray())
                    .toList());
  }

  /** Collective: as {@link #take}, for one value a row that fits an int. */
  public int[] takeInts(Ownership rows) {
    long[] longs = take(rows, 1);
    int[] values = group.agree(() -> new int[longs.length]);
    for (int at = 0; at < longs.length; at++) {
      values[at] = (int) longs[at];
    }
    return values;
  }

  /** Collective: as {@link #take}, for rows of these sizes. */
  public Lists<long[]> takeLists(int[] sizes) {
    int[] offsets = group.agree(() -> Rows.offsets(sizes));
    return new Lists<>(
        ArrayKind.LONGS, offsets, take(Ownership.consecutive(group, offsets[sizes.length]), 1));
  }

  /** Collective: returns this rank's part of all the records, which have so many values each. */
  public long[] takeShare(int width) {
    return take(Runs.equal(group, total / width), width);
  }
}
