package dev.ballast.transport.mpi;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Keeps the JVM's signal handlers. It turns SIGSEGV into null checks and stack overflows, while the
 * network layers under MPI take that signal for a crash.
 */
final class SignalGuard {
  /** What tells UCX, PSM and PSM2 to install no handler. */
  private static final Map<String, String> HANDS_OFF =
      Map.of(
          "UCX_ERROR_SIGNALS", "",
          "IPATH_NO_BACKTRACE", "1",
          "HFI_NO_BACKTRACE", "1");

  /** SIGHUP, SIGILL, SIGBUS, SIGFPE and SIGSEGV, as Linux numbers them. */
  private static final List<Integer> SIGNALS = List.of(1, 4, 7, 8, 11);

  /** More than any system's {@code struct sigaction}. */
  private static final int ACTION_BYTES = 256;

  private SignalGuard() {}

  /**
   * Runs what loads or starts a library. The variables protect other threads meanwhile; putting the
   * handlers back protects against layers that read none of them.
   */
  static <T> T around(Supplier<T> start) {
    HANDS_OFF.forEach(Libc::setenv);
    try (Arena arena = Arena.ofConfined()) {
      Map<Integer, MemorySegment> actions = new HashMap<>();
      SIGNALS.forEach(signal -> actions.put(signal, arena.allocate(ACTION_BYTES, Long.BYTES)));
      actions.forEach((signal, action) -> Libc.sigaction(signal, MemorySegment.NULL, action));
      try {
        return start.get();
      } finally {
        actions.forEach((signal, action) -> Libc.sigaction(signal, action, MemorySegment.NULL));
      }
    }
  }
}
