package dev.ballast.cli.io;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;

/** A line on a terminal with the current step and the time so far. It is wiped at the end. */
public final class Progress implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(1);
  private static final long TICK_MILLIS = 200;
  private static final String SPINNER = "|/-\\";
  private static final int WIDTH = 40;

  private final long started = System.nanoTime();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final PrintStream terminal;
  private volatile String step = "start";
  private boolean drawn;

  private Progress(PrintStream terminal) {
    this.terminal = terminal;
  }

  public static Progress silent() {
    return new Progress(System.err);
  }

  public static Progress onStandardError() {
    return start(System.err, PATIENCE, Progress::standardErrorIsTerminal);
  }

  /** A run that ends within {@code patience} shows nothing, and never asks about the terminal. */
  static Progress start(PrintStream out, Duration patience, BooleanSupplier isTerminal) {
    Progress progress = new Progress(out);
    Thread ticker = new Thread(() -> progress.tick(patience, isTerminal), "ballast-progress");
    ticker.setDaemon(true);
    ticker.start();
    return progress;
  }

  public void show(String step) {
    this.step = step;
  }

  @Override
  public synchronized void close() {
    closed.countDown();
    if (drawn) {
      overwrite("");
      drawn = false;
    }
  }

  private void tick(Duration patience, BooleanSupplier isTerminal) {
    try {
      if (closed.await(patience.toMillis(), MILLISECONDS) || !isTerminal.getAsBoolean()) {
        return;
      }
      int frame = 0;
      do {
        draw(SPINNER.charAt(frame++ % SPINNER.length()));
      } while (!closed.await(TICK_MILLIS, MILLISECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void draw(char spinner) {
    if (closed.getCount() > 0) {
      long seconds = NANOSECONDS.toSeconds(System.nanoTime() - started);
      overwrite("ballast: " + spinner + " " + seconds + " s, " + step);
      drawn = true;
    }
  }

  /** Spaces and a carriage return work on any terminal, which escape codes do not. */
  private void overwrite(String line) {
    terminal.print(line + " ".repeat(Math.max(WIDTH - line.length(), 0)) + "\r");
    terminal.flush();
  }

  /** Java can tell this of standard input and output only. */
  private static boolean standardErrorIsTerminal() {
    try {
      Process test = new ProcessBuilder("test", "-t", "2").redirectError(Redirect.INHERIT).start();
      return test.onExit().join().exitValue() == 0;
    } catch (IOException notPosix) {
      return false;
    }
  }
}
