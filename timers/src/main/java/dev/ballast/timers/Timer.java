package dev.ballast.timers;

import dev.ballast.transport.engine.Signature;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the time between each start and the next stop, on one rank. Get one from {@link
 * TimerRegistry#timer(String)}. It belongs to its registry's thread.
 *
 * <p>Every method is local, except that starting and stopping a {@linkplain
 * TimerOptions#withBarrier barrier timer} is collective. A call that is refused changes nothing.
 */
public final class Timer {
  private static final int[] NONE = {};

  private final TimerRegistry registry;
  private final Nesting nesting;
  private final int id;
  private final Scope scope = new Scope();
  private String name;
  private TimerOptions options;

  private boolean running;
  private long startedAt;
  private long calls;
  private long nanos;
  private long waitNanos;
  private long messagesSent;
  private long bytesSent;
  private long messagesReceived;
  private long bytesReceived;

  /** Null until Flight Recorder has been started. */
  private @Nullable TimerEvent event;

  private boolean eventOpen;

  /** The timers that have enclosed every call so far, outermost first. */
  private int[] enclosing = NONE;

  /** Whose processor time {@code startedAt} is, since two threads' clocks cannot be compared. */
  private @Nullable Thread starter;

  Timer(TimerRegistry registry, int id, String name, TimerOptions options) {
    this.registry = registry;
    this.nesting = registry.nesting();
    this.id = id;
    this.name = name;
    this.options = options;
  }

  /** Stops its timer when closed. A timer has one scope and hands it out again and again. */
  public final class Scope implements AutoCloseable {
    private Scope() {}

    /** Calls {@link Timer#stop}. */
    @Override
    public void close() {
      stop();
    }
  }

  /**
   * Code to be timed.
   *
   * @param <E> what it may throw
   */
  @FunctionalInterface
  public interface Body<E extends Exception> {
    /** Runs it. */
    void run() throws E;
  }

  /**
   * Times one call of a body. Unlike a scope, this sees a throw, and then stops a barrier timer
   * without waiting for the other ranks.
   */
  public <E extends Exception> void time(Body<E> body) throws E {
    start();
    try {
      body.run();
    } catch (Throwable thrown) {
      if (running) {
        stopAt(now());
      }
      throw thrown;
    }
    stop();
  }

  /** Starts the timer for the length of a {@code try}-with-resources block. */
  public Scope scope() {
    start();
    return scope;
  }

  /**
   * Starts a call. A barrier timer first waits for all ranks, and does not count that wait.
   *
   * @throws IllegalStateException if the timer is running
   */
  public void start() {
    if (running) {
      throw refusal("is already running");
    }
    if (options.barrier()) {
      registry.barrier(Signature.TIMER_START);
    }
    if (options.clock() != TimerClock.WALL) {
      starter = Thread.currentThread();
    }
    startedAt = now();
    if (calls == 0) {
      enclosing = nesting.running();
    } else {
      forgetStoppedEnclosers();
    }
    nesting.enter(id);
    calls++;
    running = true;
    TraceBuffer trace = registry.trace();
    if (trace != null) {
      trace.begin(id, name, wallTime(startedAt));
    }
    if (FlightRecorder.isInitialized()) {
      openEvent();
    }
  }

  /**
   * Ends a call. A barrier timer first waits for all ranks; the wait is part of its time, and is
   * also recorded apart. If the barrier fails, the timer still stops.
   *
   * @throws IllegalStateException if the timer is not running
   */
  public void stop() {
    if (!running) {
      throw refusal("is not running");
    }
    requireStartingThread();
    if (options.barrier()) {
      stopTogether();
    } else {
      stopAt(now());
    }
  }

  /**
   * Counts messages as sent during the running call, for the report and the trace.
   *
   * @throws IllegalStateException if the timer is not running
   */
  public void countSent(long messages, long bytes) {
    checkAndTrace(true, messages, bytes);
    messagesSent += messages;
    bytesSent += bytes;
  }

  /** As {@link #countSent}, for messages received. */
  public void countReceived(long messages, long bytes) {
    checkAndTrace(false, messages, bytes);
    messagesReceived += messages;
    bytesReceived += bytes;
  }

  /**
   * Sets the time, the wait and all counts to zero, and forgets how the timer nested.
   *
   * @throws IllegalStateException if the timer is running
   */
  public void reset() {
    reset(name, options);
  }

  /**
   * As {@link #reset()}, and gives the timer a new name and new options.
   *
   * @throws IllegalArgumentException if another timer has that name
   */
  public void reset(String newName, TimerOptions newOptions) {
    Objects.requireNonNull(newOptions, "options");
    requireStopped();
    registry.rename(this, newName);
    registry.timers().forEach(timer -> timer.forgetEncloser(id));
    name = newName;
    options = newOptions;
    clear();
  }

  /** Returns the name. */
  public String name() {
    return name;
  }

  /** Returns the clock and the barrier flag. */
  public TimerOptions options() {
    return options;
  }

  /** Returns whether the timer has been started and not yet stopped. */
  public boolean isRunning() {
    return running;
  }

  /** Returns the number of starts. */
  public long calls() {
    return calls;
  }

  /** Returns this rank's total, a running call so far included. */
  public double seconds() {
    return (running ? nanosAt(now()) : nanos) / 1e9;
  }

  /** Returns the part of {@link #seconds} spent in the barrier at stop. */
  public double barrierWaitSeconds() {
    return waitNanos / 1e9;
  }

  @Override
  public String toString() {
    return "timer \"" + name + "\"";
  }

  /** Returns this rank's figures; {@code now} matters only if the timer is running. */
  Summary summarise(int rank, long now) {
    List<String> enclosers = Arrays.stream(enclosing).mapToObj(registry::nameOf).toList();
    long total = running ? nanosAt(now) : nanos;
    Traffic traffic = new Traffic(messagesSent, bytesSent, messagesReceived, bytesReceived);
    return Summary.ofRank(
        rank, name, options, running, enclosers, calls, total, waitNanos, traffic);
  }

  Timer copyFor(TimerRegistry owner) {
    Timer copy = new Timer(owner, id, name, options);
    copy.running = running;
    copy.startedAt = startedAt;
    copy.calls = calls;
    copy.nanos = nanos;
    copy.waitNanos = waitNanos;
    copy.messagesSent = messagesSent;
    copy.bytesSent = bytesSent;
    copy.messagesReceived = messagesReceived;
    copy.bytesReceived = bytesReceived;
    copy.enclosing = enclosing;
    copy.starter = starter;
    return copy;
  }

  private void requireStopped() {
    if (running) {
      throw refusal("cannot be reset while it is running");
    }
  }

  void requireStartingThreadIfRunning() {
    if (running) {
      requireStartingThread();
    }
  }

  /** Makes the running call of a timer that has been cleared its first. */
  void restart(long now, int[] enclosers) {
    calls = 1;
    startedAt = now;
    enclosing = enclosers;
  }

  void clear() {
    calls = 0;
    nanos = 0;
    waitNanos = 0;
    messagesSent = 0;
    bytesSent = 0;
    messagesReceived = 0;
    bytesReceived = 0;
    enclosing = NONE;
    starter = running ? starter : null;
  }

  private void stopTogether() {
    long arrived = now();
    try {
      registry.barrier(Signature.TIMER_STOP);
    } finally {
      long released = now();
      waitNanos += released - arrived;
      stopAt(released);
    }
  }

  /** Every call ends here, whatever its clock and however its barrier went. */
  private void stopAt(long now) {
    nanos += now - startedAt;
    running = false;
    nesting.leave(id);
    forgetStoppedEnclosers();
    TraceBuffer trace = registry.trace();
    if (trace != null) {
      trace.end(id, wallTime(now));
    }
    if (event != null && eventOpen) {
      event.close(name, registry.rank());
    }
  }

  private void openEvent() {
    if (event == null) {
      event = new TimerEvent();
    }
    eventOpen = event.open();
  }

  private void checkAndTrace(boolean sent, long messages, long bytes) {
    if (!running) {
      throw refusal("is not running");
    }
    if (messages < 0 || bytes < 0) {
      throw new IllegalArgumentException(
          this + " cannot count " + messages + " messages of " + bytes + " bytes");
    }
    TraceBuffer trace = registry.trace();
    if (trace != null) {
      trace.count(id, sent, messages, bytes);
    }
  }

  /** A trace is in wall time, whichever clock gave the reading that was just taken. */
  private long wallTime(long reading) {
    return options.clock() == TimerClock.WALL ? reading : registry.read(TimerClock.WALL);
  }

  private void forgetStoppedEnclosers() {
    if (!nesting.allRunning(enclosing)) {
      enclosing = nesting.runningAmong(enclosing);
    }
  }

  private void forgetEncloser(int encloser) {
    if (enclosing.length > 0) {
      enclosing = Arrays.stream(enclosing).filter(other -> other != encloser).toArray();
    }
  }

  private long nanosAt(long now) {
    requireStartingThread();
    return nanos + (now - startedAt);
  }

  private long now() {
    return registry.read(options.clock());
  }

  private void requireStartingThread() {
    if (starter != null && !starter.equals(Thread.currentThread())) {
      throw refusal("is measuring the processor time of another thread, " + starter.getName());
    }
  }

  private IllegalStateException refusal(String reason) {
    return new IllegalStateException(this + " " + reason);
  }
}
