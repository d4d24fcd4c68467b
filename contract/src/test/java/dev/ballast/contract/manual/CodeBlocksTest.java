package dev.ballast.contract.manual;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.contract.Fork;
import dev.ballast.contract.Fork.Transport;
import dev.ballast.contract.manual.Page.Block;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles every block of Java in the manual, and runs it with {@code ballast run}. */
class CodeBlocksTest {
  @TempDir Path folder;

  static Stream<Block> blocks() throws IOException {
    return Page.all().stream().flatMap(page -> page.blocks("java").stream());
  }

  @ParameterizedTest
  @MethodSource("blocks")
  void compiles(Block block) throws IOException {
    if (Snippet.needsMpj(block.code())) {
      Transport.SMPDEV.require();
    }
    Snippet.of(block.code()).compileInto(folder, System.getProperty("java.class.path"));
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("blocks")
  void compilesAndRuns(Block block) throws Exception {
    try {
      run(block.code());
    } catch (AssertionError failure) {
      throw new AssertionError("the block at " + block + ": " + failure.getMessage(), failure);
    }
  }

  @Test
  void aBlockThatDoesNotCompileFails() {
    assertThatThrownBy(() -> run("comm.noSuchCall();")).hasMessageContaining("noSuchCall");
  }

  @Tag("slow")
  @Test
  void aBlockThatThrowsOnOneRankFails() {
    assertThatThrownBy(() -> run("int share = 1 / (comm.rank() - 1);"))
        .hasMessageContaining("ArithmeticException");
  }

  private void run(String code) throws Exception {
    Fork fork = Fork.on(Snippet.needsMpj(code) ? Transport.SMPDEV : Transport.THREADS, 2);
    String classPath = folder + File.pathSeparator + System.getProperty("java.class.path");
    Snippet snippet = Snippet.of(code);
    snippet.compileInto(folder, classPath);
    try (InputStream plate =
        new GZIPInputStream(
            Files.newInputStream(Fork.ROOT.resolve("examples/meshes/plate.msh.gz")))) {
      Files.copy(plate, folder.resolve("plate.msh"));
    }
    Files.createSymbolicLink(folder.resolve("examples"), Fork.ROOT.resolve("examples"));
    fork.in(folder)
        .command("run", "-cp", classPath, snippet.mainClass(), "wing.msh")
        .outOnSuccess();
  }
}
