package dev.ballast.timers;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Locale;

/** What a timer measures. */
public enum TimerClock {
  /** Elapsed time, from {@link System#nanoTime}. */
  WALL,
  /** The calling thread's processor time, in user and kernel mode. */
  CPU,
  /** The calling thread's processor time in user mode. Linux counts it in ticks of 10 ms. */
  USER;

  /** Returns nanoseconds from an arbitrary origin. */
  long read() {
    return this == WALL ? System.nanoTime() : ThreadClocks.read(this);
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** A class of its own, so that programs with only wall timers never load the management beans. */
  private static final class ThreadClocks {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static long read(TimerClock clock) {
      long nanos =
          clock == CPU ? THREADS.getCurrentThreadCpuTime() : THREADS.getCurrentThreadUserTime();
      if (nanos < 0) {
        throw new UnsupportedOperationException(
            "this JVM keeps no " + clock.label() + " time for " + Thread.currentThread());
      }
      return nanos;
    }
  }
}
