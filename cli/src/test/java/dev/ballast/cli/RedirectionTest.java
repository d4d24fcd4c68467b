package dev.ballast.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command in a process of its own, to give it real standard streams. */
class RedirectionTest {
  @TempDir Path folder;

  @Test
  void partsSentToStandardOutputJoinTheLogThatItIs() throws Exception {
    Path log = Files.writeString(folder.resolve("log"), "earlier\n");
    assertThat(
            run(
                Redirect.appendTo(log.toFile()),
                "partition",
                "../examples/meshes/channel.msh.gz",
                "-k",
                "1",
                "-o",
                "/dev/stdout"))
        .isZero();
    assertThat(log).content().startsWith("earlier\n0\n0\n").contains("0\ninput", "edge cut");
  }

  @Test
  void outputLostToAFullDiskIsAFailure() throws Exception {
    File full = new File("/dev/full");
    assumeTrue(full.exists());
    assertThat(run(Redirect.to(full), "--version")).isEqualTo(1);
    assertThat(folder.resolve("err")).content().contains("cannot write to standard output");
  }

  private int run(Redirect out, String... args) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder command =
        new ProcessBuilder(
            java, "-cp", System.getProperty("java.class.path"), Main.class.getName());
    Collections.addAll(command.command(), args);
    Process process =
        command.redirectOutput(out).redirectError(folder.resolve("err").toFile()).start();
    try {
      return process.waitFor();
    } finally {
      process.destroy();
    }
  }
}
