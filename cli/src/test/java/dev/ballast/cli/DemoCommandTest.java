package dev.ballast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.cli.launch.Origin;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class DemoCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int ballast(String... args) {
    return Main.commandLine(Origin.USER)
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(args);
  }

  @Tag("slow")
  @Test
  void printsEachStepOnceThenTheTimersTheComparisonAndTheTotal() {
    assertThat(ballast("demo", "--ranks", "3")).isZero();
    assertThat(err.toString()).isEmpty();
    assertThat(out.toString().lines().filter(line -> line.endsWith("%"))).hasSize(30);
    assertThat(out.toString())
        .containsSubsequence(
            "24,979 triangles",
            "Ranks: 3",
            "Imbalance",
            "Max/mean",
            "repartition",
            "migrate",
            "rebuild ghosts",
            "Never rebalanced",
            "Dye conserved");
  }

  @Test
  void refusesABadRankCount() {
    assertThat(ballast("demo", "--ranks", "0")).isEqualTo(2);
    assertThat(err.toString()).contains("--ranks must be from 1");
    assertThat(out.toString()).isEmpty();
  }
}
