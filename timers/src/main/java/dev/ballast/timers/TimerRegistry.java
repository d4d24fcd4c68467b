package dev.ballast.timers;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import dev.ballast.transport.engine.Signature;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One rank's named timers. Like its communicator, a registry belongs to that rank's thread. It
 * needs no closing.
 *
 * <pre>{@code
 * TimerRegistry timers = TimerRegistry.create(comm);
 * try (Timer.Scope solving = timers.timer("solve").scope()) {
 *   solve();
 * }
 * TimerReport report = timers.report();
 * }</pre>
 */
public final class TimerRegistry {
  private static final int MAX_NAME_LENGTH = 1_000;

  private final Group comm;
  private final ToLongFunction<TimerClock> clocks;
  private final Nesting nesting;
  private final List<Timer> timers = new ArrayList<>();
  private final Map<String, Timer> byName = new HashMap<>();
  private @Nullable TraceBuffer trace;

  private TimerRegistry(Group comm, ToLongFunction<TimerClock> clocks, Nesting nesting) {
    this.comm = comm;
    this.clocks = clocks;
    this.nesting = nesting;
  }

  /**
   * Collective: returns an empty registry. The call sends nothing and waits for nobody, but every
   * rank must make it at the same place among its collective calls. That gives the registry its own
   * channels, so its barriers and reports never match the program's messages.
   */
  public static TimerRegistry create(Communicator comm) {
    return create(comm, TimerClock::read);
  }

  static TimerRegistry create(Communicator comm, ToLongFunction<TimerClock> clocks) {
    return new TimerRegistry(Group.of(comm).duplicate("timer registry"), clocks, new Nesting());
  }

  /**
   * Local: returns the timer of that name, whatever its options, or else creates it with the
   * defaults. A name is any text of 1 to 1,000 characters.
   */
  public Timer timer(String name) {
    Timer timer = byName.get(name);
    return timer != null ? timer : timer(name, TimerOptions.defaults());
  }

  /**
   * Local: returns the timer of that name, creating it if need be.
   *
   * @throws IllegalArgumentException if it exists with other options
   */
  public Timer timer(String name, TimerOptions options) {
    Objects.requireNonNull(options, "options");
    Timer timer = byName.get(name);
    if (timer == null) {
      checkName(name);
      timer = new Timer(this, timers.size(), name, options);
      add(timer);
    } else if (!timer.options().equals(options)) {
      throw new IllegalArgumentException(timer + " uses " + timer.options() + ", not " + options);
    }
    return timer;
  }

  /** Local: returns a read-only view of this rank's timers, in the order of their creation. */
  public List<Timer> timers() {
    return Collections.unmodifiableList(timers);
  }

  /**
   * Local: {@linkplain Timer#reset() resets} every timer. One that is running goes on, as one call
   * that starts now. A trace keeps what it has recorded.
   *
   * @throws IllegalStateException if one is measuring another thread's processor time; then none is
   *     reset
   */
  public void reset() {
    timers.forEach(Timer::requireStartingThreadIfRunning);
    timers.forEach(Timer::clear);
    Map<TimerClock, Long> readings = new EnumMap<>(TimerClock.class);
    int[] running = nesting.running();
    for (int depth = 0; depth < running.length; depth++) {
      Timer timer = timers.get(running[depth]);
      long now = readings.computeIfAbsent(timer.options().clock(), this::read);
      timer.restart(now, Arrays.copyOf(running, depth));
    }
  }

  /**
   * Local: returns a registry with its own copy of each timer. Those that are running go on running
   * in both. The two registries share their channels, so every rank must make its collective calls
   * on them in one order. The copy has no trace.
   */
  public TimerRegistry copy() {
    TimerRegistry copy = new TimerRegistry(comm, clocks, nesting.copy());
    timers.forEach(timer -> copy.add(timer.copyFor(copy)));
    return copy;
  }

  /**
   * Collective: returns all ranks' timers, merged by name, the same on every rank. Each rank reads
   * its timers at one instant, before it communicates. Running timers keep running.
   *
   * @throws IllegalStateException on every rank, if ranks use different clocks under one name
   */
  public TimerReport report() {
    try (CollectiveCall call = comm.begin("TimerRegistry.report")) {
      return reportOf(timers);
    }
  }

  /**
   * Collective: as {@link #report()}, for one timer, which all ranks name and some may lack.
   *
   * @throws IllegalArgumentException on every rank, if none has the timer
   */
  public TimerReport report(String name) {
    try (CollectiveCall call =
        comm.begin("TimerRegistry.report(name)", "timers", CollectiveCall.quote(name))) {
      Timer timer = byName.get(name);
      TimerReport report = reportOf(timer == null ? List.of() : List.of(timer));
      if (report.entries().isEmpty()) {
        throw new IllegalArgumentException("no rank has a timer \"" + name + "\"");
      }
      return report;
    }
  }

  /**
   * Local: starts to record every call of this rank's timers, in place of any earlier trace. The
   * buffer grows by 56 bytes an event up to its capacity, and then counts the events that it drops.
   *
   * @param capacity the most events to keep, at most 10,000,000
   */
  public void startTrace(int capacity) {
    long now = read(TimerClock.WALL);
    TraceBuffer started = new TraceBuffer(capacity, now);
    for (int id : nesting.running()) {
      started.begin(id, nameOf(id), now);
    }
    trace = started;
  }

  /**
   * Collective: writes all ranks' traces so far as Chrome trace JSON, with a lane for each rank.
   * Running timers appear up to now, and recording goes on.
   *
   * @param out written and flushed, but not closed, on rank 0; the other ranks ignore theirs, and
   *     may give {@link OutputStream#nullOutputStream}
   * @return the events that full buffers dropped, on all ranks together
   * @throws IOException on every rank, if writing fails
   * @throws IllegalStateException on every rank, if one has not {@linkplain #startTrace started} a
   *     trace
   */
  public long writeTrace(OutputStream out) throws IOException {
    try (CollectiveCall call = comm.begin("TimerRegistry.writeTrace")) {
      return gatherTrace(out);
    }
  }

  private long gatherTrace(OutputStream out) throws IOException {
    byte[] snapshot =
        comm.agree(
            () -> {
              if (comm.rank() == 0 && out == null) {
                throw new IllegalArgumentException("out is null");
              }
              return startedTrace().snapshot(read(TimerClock.WALL));
            });
    long origin =
        ClockAlignment.earliest(comm, () -> read(TimerClock.WALL), startedTrace().startedAt());
    long dropped = comm.allReduce(startedTrace().dropped(), Reduction.SUM);
    TraceGathering.write(comm, snapshot, origin, dropped, out);
    return dropped;
  }

  private TraceBuffer startedTrace() {
    if (trace == null) {
      throw new IllegalStateException("startTrace has not been called");
    }
    return trace;
  }

  @Nullable TraceBuffer trace() {
    return trace;
  }

  int rank() {
    return comm.rank();
  }

  Nesting nesting() {
    return nesting;
  }

  long read(TimerClock clock) {
    return clocks.applyAsLong(clock);
  }

  void barrier(Signature signature) {
    comm.barrier(signature);
  }

  String nameOf(int id) {
    return timers.get(id).name();
  }

  void rename(Timer timer, String name) {
    checkName(name);
    if (name.equals(timer.name())) {
      return;
    }
    if (byName.putIfAbsent(name, timer) != null) {
      throw new IllegalArgumentException(
          timer + " cannot be renamed \"" + name + "\": another timer has that name");
    }
    byName.remove(timer.name());
  }

  private void add(Timer timer) {
    timers.add(timer);
    byName.put(timer.name(), timer);
  }

  private TimerReport reportOf(List<Timer> chosen) {
    List<Summary> mine = comm.agree(() -> snapshot(chosen));
    return new TimerReport(comm.size(), Outline.arrange(Aggregation.mergeAll(comm, mine)));
  }

  /** Reads each clock once, so that no running timer can outgrow the one around it. */
  private List<Summary> snapshot(List<Timer> chosen) {
    Map<TimerClock, Long> readings = new EnumMap<>(TimerClock.class);
    List<Summary> summaries = new ArrayList<>();
    for (Timer timer : chosen) {
      TimerClock clock = timer.options().clock();
      long now = timer.isRunning() ? readings.computeIfAbsent(clock, this::read) : 0;
      summaries.add(timer.summarise(comm.rank(), now));
    }
    return summaries;
  }

  private static void checkName(String name) {
    int length = Objects.requireNonNull(name, "name").length();
    if (length == 0 || length > MAX_NAME_LENGTH) {
      throw new IllegalArgumentException(
          "a timer's name needs 1 to " + MAX_NAME_LENGTH + " characters, not " + length);
    }
  }
}
