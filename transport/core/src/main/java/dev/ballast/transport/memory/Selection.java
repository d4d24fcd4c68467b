package dev.ballast.transport.memory;

import dev.ballast.transport.Internal;
import java.util.Arrays;

/**
 * An ordered choice of items, as runs of consecutive ones. It knows nothing of memory or of an
 * item's width, so one selection serves every exchange of a plan. Immutable; the arrays given to it
 * become its own.
 */
@Internal
public abstract class Selection {
  /** Below this mean length, a run is slower to copy in bulk than item by item. */
  private static final int SHORTEST_WORTHWHILE_RUN = 32;

  private final long items;
  private final long lowest;
  private final long end;

  private Selection(long items, long lowest, long end) {
    this.items = items;
    this.lowest = items == 0 ? 0 : lowest;
    this.end = items == 0 ? 0 : end;
  }

  /** Returns consecutive items. */
  public static Selection range(long first, long count) {
    return new Strided(first, 1, count, count);
  }

  /** Returns equal blocks whose starts lie a stride apart. */
  public static Selection strided(long blocks, long blockLength, long stride) {
    return blocks <= 1 || blockLength == 0 || stride == blockLength
        ? range(0, blocks * blockLength)
        : new Strided(0, blocks, blockLength, stride);
  }

  /** Returns the items {@code list[from..to)}, in the form that copies fastest. */
  public static Selection listed(int[] list, int from, int to) {
    int lowest = Integer.MAX_VALUE;
    int highest = 0;
    for (int i = from; i < to; i++) {
      lowest = Math.min(lowest, list[i]);
      highest = Math.max(highest, list[i]);
    }
    return listed(list, from, to, lowest, highest);
  }

  /** As {@link #listed(int[], int, int)}, for a caller that knows the extremes. */
  public static Selection listed(int[] list, int from, int to, int lowest, int highest) {
    int breaksLeft = (to - from) / SHORTEST_WORTHWHILE_RUN;
    for (int i = from + 1; i < to && breaksLeft >= 0; i++) {
      breaksLeft -= list[i] == list[i - 1] + 1 ? 0 : 1;
    }
    if (breaksLeft < 0) {
      return new Listed(list, from, to - from, lowest, highest + 1L);
    }
    RunList runs = new RunList();
    for (int start = from, i = from + 1; i <= to; i++) {
      if (i == to || list[i] != list[i - 1] + 1) {
        runs.add(list[start], i - start);
        start = i;
      }
    }
    return runs.build();
  }

  /** Returns how many items are chosen. */
  public final long items() {
    return items;
  }

  /** Returns the lowest item chosen. */
  public final long lowest() {
    return lowest;
  }

  /** Returns one more than the highest item chosen. */
  public final long end() {
    return end;
  }

  /** Returns the number of runs. */
  public abstract int runs();

  /** Returns the first item of a run. */
  public abstract long runStart(int run);

  /** Returns how many items the earlier runs hold; {@code run} may be {@link #runs()}. */
  public abstract long itemsBefore(int run);

  /** Returns how many items a run holds. */
  public final long runLength(int run) {
    return itemsBefore(run + 1) - itemsBefore(run);
  }

  /** Returns the run that holds the n-th chosen item. */
  abstract int runOf(long nth);

  /** Collects runs, joining those that touch. */
  public static final class RunList {
    private long[] starts;
    private long[] before;
    private int count;
    private long lowest = Long.MAX_VALUE;
    private long end;
    private long next = -1;

    /** Starts empty. */
    public RunList() {
      starts = new long[2];
      before = new long[3];
    }

    /** Appends a run, which may be empty. */
    public void add(long start, long length) {
      if (length == 0) {
        return;
      }
      if (start != next) {
        if (count == starts.length) {
          starts = Arrays.copyOf(starts, 2 * count);
          before = Arrays.copyOf(before, 2 * count + 1);
        }
        starts[count] = start;
        before[count + 1] = before[count];
        count++;
      }
      before[count] += length;
      next = start + length;
      lowest = Math.min(lowest, start);
      end = Math.max(end, next);
    }

    /** Returns the runs so far. */
    public Selection build() {
      return count <= 1
          ? range(starts[0], before[count])
          : new Runs(Arrays.copyOf(starts, count), Arrays.copyOf(before, count + 1), lowest, end);
    }
  }

  static final class Strided extends Selection {
    final long first;
    final long blockLength;
    final long stride;
    private final int blocks;

    Strided(long first, long blocks, long blockLength, long stride) {
      super(blocks * blockLength, first, first + (blocks - 1) * stride + blockLength);
      this.first = first;
      this.blocks = Math.toIntExact(blocks);
      this.blockLength = blockLength;
      this.stride = stride;
    }

    @Override
    public int runs() {
      return blocks;
    }

    @Override
    public long runStart(int run) {
      return first + run * stride;
    }

    @Override
    public long itemsBefore(int run) {
      return run * blockLength;
    }

    @Override
    int runOf(long nth) {
      return (int) (nth / blockLength);
    }
  }

  static final class Listed extends Selection {
    final int[] list;
    final int from;

    Listed(int[] list, int from, int count, long lowest, long end) {
      super(count, lowest, end);
      this.list = list;
      this.from = from;
    }

    @Override
    public int runs() {
      return (int) items();
    }

    @Override
    public long runStart(int run) {
      return list[from + run];
    }

    @Override
    public long itemsBefore(int run) {
      return run;
    }

    @Override
    int runOf(long nth) {
      return (int) nth;
    }
  }

  static final class Runs extends Selection {
    private final long[] starts;
    private final long[] before;

    Runs(long[] starts, long[] before, long lowest, long end) {
      super(before[starts.length], lowest, end);
      this.starts = starts;
      this.before = before;
    }

    @Override
    public int runs() {
      return starts.length;
    }

    @Override
    public long runStart(int run) {
      return starts[run];
    }

    @Override
    public long itemsBefore(int run) {
      return before[run];
    }

    @Override
    int runOf(long nth) {
      int found = Arrays.binarySearch(before, nth);
      return found >= 0 ? found : -found - 2;
    }
  }
}
