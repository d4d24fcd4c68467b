package dev.ballast.cli.launch;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Ends a rank whose launcher has gone. One that gets SIGKILL cannot end its ranks itself. */
public final class Lifeline {
  /** The system property that holds the launcher's process id. */
  static final String LAUNCHER = "ballast.launcher";

  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);
  private static final Duration FOR_SHUTDOWN_HOOKS = Duration.ofSeconds(1);

  private Lifeline() {}

  /** Watches the launcher, if there is one, and runs {@code lastAct} on finding it gone. */
  public static void hold(Runnable lastAct) {
    Long launcher = Long.getLong(LAUNCHER);
    if (launcher != null) {
      startDaemon(() -> watch(launcher, lastAct));
    }
  }

  /** Exits with status 1, even where {@code System.exit} finds the heap too full to start. */
  @SuppressWarnings("SystemExitOutsideMain")
  static void exitWithFailure() {
    try {
      System.exit(1);
    } catch (OutOfMemoryError noRoomToExit) {
      Runtime.getRuntime().halt(1);
    }
  }

  private static void watch(long launcher, Runnable lastAct) {
    // Ancestry changes at once, whereas a dead process counts as alive until it is reaped.
    while (isThere(launcher)) {
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
    }
    lastAct.run();
    startDaemon(Lifeline::exitWithFailure);
    LockSupport.parkNanos(FOR_SHUTDOWN_HOOKS.toNanos());
    Runtime.getRuntime().halt(1);
  }

  private static boolean isThere(long launcher) {
    try {
      return descendsFrom(ProcessHandle.current(), launcher);
    } catch (OutOfMemoryError full) {
      return true; // The program may get over it, and must still be watched.
    }
  }

  private static boolean descendsFrom(ProcessHandle process, long ancestor) {
    return process
        .parent()
        .filter(up -> up.pid() == ancestor || descendsFrom(up, ancestor))
        .isPresent();
  }

  private static void startDaemon(Runnable task) {
    Thread thread = new Thread(task, "ballast-lifeline");
    thread.setDaemon(true);
    thread.start();
  }
}
