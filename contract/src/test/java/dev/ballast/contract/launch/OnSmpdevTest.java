package dev.ballast.contract.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.ballast.contract.Fork;
import dev.ballast.contract.Fork.Result;
import dev.ballast.contract.Fork.Transport;
import dev.ballast.contract.Job;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OnSmpdevTest extends OnMpj {
  OnSmpdevTest() {
    super(Transport.SMPDEV);
  }

  @Tag("slow")
  @Test
  void mpjsOwnStarterRunsAProgram(@TempDir Path scratch) throws Exception {
    transport.require();
    assumeFalse(Fork.MPJ_HOME.isEmpty(), "Debian's starter needs the home from scripts/mpj-home");
    ProcessBuilder starter =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-jar",
            Fork.MPJ_HOME + "/lib/starter.jar",
            "-np",
            "3",
            "-Decho=heard",
            "-cp",
            Fork.ROOT.resolve("contract/target/test-classes") + File.pathSeparator + Fork.JAR,
            Echo.class.getName(),
            "word");
    starter.directory(folder.toFile()).environment().put("MPJ_HOME", Fork.MPJ_HOME);
    try (Job job = new Job(starter, scratch, Duration.ofSeconds(60))) {
      assertThat(job.finish().out()).containsOnlyOnce("3 heard [word]");
    }
  }

  @Tag("slow")
  @Test
  void manyRanksRunInAHeapTooSmallForTheirReserves() throws Exception {
    assertThat(fork(24).jvmOptions("-Xmx48m", "-XX:+UseG1GC").run(Echo.class).outOnSuccess())
        .startsWith("24 ");
  }

  @Tag("slow")
  @Test
  void aWrongHomeIsOneLine() throws Exception {
    Result result = fork(2).variable("MPJ_HOME", "nowhere").run(Echo.class);
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err().lines())
        .containsExactly("ballast: MPJ_HOME is nowhere, which has no lib/mpj.jar");
  }
}
