package dev.ballast.cli.io;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import org.jspecify.annotations.Nullable;

/** A line on a terminal with the current step and the time so far. It is wiped at the end. */
public final class Progress implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(1);
  private static final int TICK_MILLIS = 200;
  private static final int WIDTH = 40;

  private final long started = System.nanoTime();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final PrintStream terminal;
  private volatile String step = "start";
  private @Nullable ProgressBar bar;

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
    if (bar != null) {
      bar.close();
    }
  }

  private void tick(Duration patience, BooleanSupplier isTerminal) {
    try {
      if (!closed.await(patience.toMillis(), MILLISECONDS) && isTerminal.getAsBoolean()) {
        draw();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void draw() {
    if (closed.getCount() > 0) {
      bar =
          new ProgressBarBuilder()
              .setConsumer(
                  new ConsoleProgressBarConsumer(terminal, WIDTH) {
                    @Override
                    public void close() {
                      // The library would end the wiped line, and so leave an empty one.
                      terminal.flush();
                    }
                  })
              .setUpdateIntervalMillis(TICK_MILLIS)
              .continuousUpdate()
              .clearDisplayOnFinish()
              .setRenderer(
                  (state, width) ->
                      "ballast: %d s, %-20s"
                          .formatted(NANOSECONDS.toSeconds(System.nanoTime() - started), step))
              .build();
    }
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
