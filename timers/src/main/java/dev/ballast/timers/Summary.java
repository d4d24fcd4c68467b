package dev.ballast.timers;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * One name's figures over some of the ranks. Its size does not grow as more are merged in.
 *
 * @param firstRank the lowest rank that has the timer; {@code clock} is that rank's
 * @param clockConflict an error message if the ranks' clocks differ, or else empty
 * @param enclosing the timers around every call on every rank, outermost first
 */
record Summary(
    String name,
    int firstRank,
    TimerClock clock,
    String clockConflict,
    boolean barrier,
    boolean running,
    List<String> enclosing,
    long minCalls,
    long maxCalls,
    long totalCalls,
    Spread time,
    Spread busy,
    Spread barrierWait,
    Traffic traffic) {

  static Summary ofRank(
      int rank,
      String name,
      TimerOptions options,
      boolean running,
      List<String> enclosing,
      long calls,
      long nanos,
      long waitNanos,
      Traffic traffic) {
    return new Summary(
        name,
        rank,
        options.clock(),
        "",
        options.barrier(),
        running,
        enclosing,
        calls,
        calls,
        calls,
        Spread.ofRank(rank, nanos),
        Spread.ofRank(rank, nanos - waitNanos),
        Spread.ofRank(rank, waitNanos),
        traffic);
  }

  Summary merge(Summary higherRanks) {
    return new Summary(
        name,
        firstRank,
        clock,
        conflictWith(higherRanks),
        barrier || higherRanks.barrier,
        running || higherRanks.running,
        enclosingBoth(higherRanks),
        Math.min(minCalls, higherRanks.minCalls),
        Math.max(maxCalls, higherRanks.maxCalls),
        totalCalls + higherRanks.totalCalls,
        time.merge(higherRanks.time),
        busy.merge(higherRanks.busy),
        barrierWait.merge(higherRanks.barrierWait),
        traffic.plus(higherRanks.traffic));
  }

  private String conflictWith(Summary other) {
    if (clock == other.clock) {
      return clockConflict.isEmpty() ? other.clockConflict : clockConflict;
    }
    return "timer \"" + name + "\" uses " + describeClock() + " but " + other.describeClock();
  }

  private String describeClock() {
    return "the " + clock.label() + " clock on rank " + firstRank;
  }

  /** Ranks that never started the timer have no say in where it nests. */
  private List<String> enclosingBoth(Summary other) {
    if (totalCalls == 0 || other.totalCalls == 0) {
      return totalCalls == 0 ? other.enclosing : enclosing;
    }
    return enclosing.stream().filter(other.enclosing::contains).toList();
  }

  void write(DataOutput out) throws IOException {
    out.writeUTF(name);
    out.writeInt(firstRank);
    out.writeUTF(clock.name());
    out.writeUTF(clockConflict);
    out.writeBoolean(barrier);
    out.writeBoolean(running);
    out.writeInt(enclosing.size());
    for (String encloser : enclosing) {
      out.writeUTF(encloser);
    }
    out.writeLong(minCalls);
    out.writeLong(maxCalls);
    out.writeLong(totalCalls);
    time.write(out);
    busy.write(out);
    barrierWait.write(out);
    traffic.write(out);
  }

  static Summary read(DataInput in) throws IOException {
    return new Summary(
        in.readUTF(),
        in.readInt(),
        TimerClock.valueOf(in.readUTF()),
        in.readUTF(),
        in.readBoolean(),
        in.readBoolean(),
        readNames(in),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        Spread.read(in),
        Spread.read(in),
        Spread.read(in),
        Traffic.read(in));
  }

  private static List<String> readNames(DataInput in) throws IOException {
    List<String> names = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      names.add(in.readUTF());
    }
    return names;
  }
}
