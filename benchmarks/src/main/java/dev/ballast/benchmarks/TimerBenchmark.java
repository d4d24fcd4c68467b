package dev.ballast.benchmarks;

import dev.ballast.timers.Timer;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.util.Locale;

/**
 * Times a wall timer, nested in two others, beside two bare clock reads. It prints a line for each
 * way of timing: name, nanoseconds a call, bytes allocated a call.
 */
public final class TimerBenchmark {
  private static final int CALLS = 200_000;

  private final Timer timer;

  /** Written by the bare reads, so that the compiler cannot drop them. */
  private long bareNanos;

  private TimerBenchmark(Timer timer) {
    this.timer = timer;
  }

  /** Takes no arguments. */
  public static void main(String[] args) {
    Ranks.run(1, TimerBenchmark::run);
  }

  private static void run(Communicator comm) {
    TimerRegistry timers = TimerRegistry.create(comm);
    timers.timer("total").start();
    timers.timer("step").start();
    TimerBenchmark benchmark = new TimerBenchmark(timers.timer("kernel"));
    String[] names = {"bare", "start and stop", "scope"};
    Runnable[] loops = {benchmark::bare, benchmark::startAndStop, benchmark::scope};
    for (Runnable loop : loops) {
      Measure.warmUp(comm, 1, 0.3, loop);
    }
    for (int i = 0; i < loops.length; i++) {
      Measure.Cost cost = Measure.cost(comm, 1, loops[i]);
      double nanos = cost.microseconds() * 1e3 / CALLS;
      System.out.printf(Locale.ROOT, "%s\t%.2f\t%.2f%n", names[i], nanos, cost.bytes() / CALLS);
    }
    if (benchmark.bareNanos <= 0 || benchmark.timer.seconds() <= 0) {
      throw new IllegalStateException("the clock did not move");
    }
  }

  // Each way has its own loop: a virtual call in a shared one would pad both sides of the ratio.

  private void bare() {
    for (int i = 0; i < CALLS; i++) {
      long start = System.nanoTime();
      bareNanos += System.nanoTime() - start;
    }
  }

  private void startAndStop() {
    for (int i = 0; i < CALLS; i++) {
      timer.start();
      timer.stop();
    }
  }

  private void scope() {
    for (int i = 0; i < CALLS; i++) {
      try (Timer.Scope scope = timer.scope()) {
        // The scope's own cost is what is measured.
      }
    }
  }
}
