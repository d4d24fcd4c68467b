package dev.ballast.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private final ByteArrayOutputStream shown = new ByteArrayOutputStream();
  private final PrintStream terminal = new PrintStream(shown, true, UTF_8);

  @Test
  void aTerminalSeesTheStepOnOneLineThatIsWiped() throws InterruptedException {
    try (Progress progress = Progress.start(terminal, Duration.ZERO, () -> true)) {
      progress.show("balance");
      while (!shown.toString(UTF_8).contains("balance")) {
        Thread.sleep(10);
      }
    }
    assertThat(shown.toString(UTF_8)).matches("(\rballast: \\d+ s, \\w+ +)+\r+ {40}\r");
  }

  @Test
  void aPipeSeesNothing() throws InterruptedException {
    CompletableFuture<Thread> ticker = new CompletableFuture<>();
    try (Progress progress =
        Progress.start(terminal, Duration.ZERO, () -> !ticker.complete(Thread.currentThread()))) {
      ticker.join().join();
    }
    assertThat(shown.size()).isZero();
  }
}
