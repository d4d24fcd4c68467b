package dev.ballast.timers;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All ranks' timers at one moment, merged by name. It is immutable, and every method is local. */
public final class TimerReport {
  private final int ranks;
  private final List<Entry> entries;

  TimerReport(int ranks, List<Entry> entries) {
    this.ranks = ranks;
    this.entries = List.copyOf(entries);
  }

  /** Returns the number of ranks in the registry's communicator. */
  public int rankCount() {
    return ranks;
  }

  /**
   * Returns the timers, each followed by those nested in it. Siblings come in rank 0's order of
   * creation, then those that rank 1 adds, and so on.
   */
  public List<Entry> entries() {
    return entries;
  }

  /** Returns the timer of that name, if any rank has one. */
  public Optional<Entry> find(String name) {
    return entries.stream().filter(entry -> entry.name().equals(name)).findFirst();
  }

  /** Returns a table for people to read, every line ended by {@code \n}. */
  public String toTable() {
    return TableFormat.format(this);
  }

  /** Returns a JSON array with an object for each of the {@link #entries}. */
  public String toJson() {
    return JsonFormat.format(this);
  }

  /** Returns {@link #toTable}. */
  @Override
  public String toString() {
    return toTable();
  }

  /** One timer's figures, over the ranks that created it. */
  public static final class Entry {
    private final Summary summary;
    private final @Nullable String parent;
    private final int depth;

    Entry(Summary summary, @Nullable String parent, int depth) {
      this.summary = summary;
      this.parent = parent;
      this.depth = depth;
    }

    /** Returns the timer's name. */
    public String name() {
      return summary.name();
    }

    /** Returns the innermost timer of this report that enclosed every call, on every rank. */
    public Optional<String> parent() {
      return Optional.ofNullable(parent);
    }

    /** Returns the number of ancestors: 0 for a timer with no parent. */
    public int depth() {
      return depth;
    }

    /** Returns the clock that measured the times. */
    public TimerClock clock() {
      return summary.clock();
    }

    /** Returns whether this is a barrier timer. */
    public boolean barrier() {
      return summary.barrier();
    }

    /** Returns whether the timer was running on any rank. */
    public boolean running() {
      return summary.running();
    }

    /** Returns how many ranks have the timer. */
    public int rankCount() {
      return summary.time().ranks();
    }

    /** Returns the fewest starts on a rank. */
    public long minCalls() {
      return summary.minCalls();
    }

    /** Returns the most starts on a rank. */
    public long maxCalls() {
      return summary.maxCalls();
    }

    /** Returns the starts on all ranks together. */
    public long totalCalls() {
      return summary.totalCalls();
    }

    /** Returns the time from start to stop, nested timers and the barrier at stop included. */
    public Spread time() {
      return summary.time();
    }

    /** Returns the time less the barrier at stop. It shows the imbalance that a barrier hides. */
    public Spread busy() {
      return summary.busy();
    }

    /** Returns the time in the barrier at stop, which is zero for a timer without one. */
    public Spread barrierWait() {
      return summary.barrierWait();
    }

    /** Returns the messages counted as sent, on all ranks together. */
    public long messagesSent() {
      return traffic().messagesSent();
    }

    /** Returns the bytes counted as sent, on all ranks together. */
    public long bytesSent() {
      return traffic().bytesSent();
    }

    /** Returns the messages counted as received, on all ranks together. */
    public long messagesReceived() {
      return traffic().messagesReceived();
    }

    /** Returns the bytes counted as received, on all ranks together. */
    public long bytesReceived() {
      return traffic().bytesReceived();
    }

    Traffic traffic() {
      return summary.traffic();
    }

    @Override
    public String toString() {
      return name() + ": " + time();
    }
  }
}
