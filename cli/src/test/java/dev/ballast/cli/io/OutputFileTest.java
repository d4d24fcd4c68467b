package dev.ballast.cli.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
  @TempDir Path folder;

  @Test
  void aFailedWriteLeavesTheOldFileAndNoDraft() throws IOException {
    Path file = Files.writeString(folder.resolve("parts"), "old");
    OutputFile.Content failing =
        out -> {
          out.write(new byte[1 << 20]);
          throw new IOException("disk full");
        };
    assertThatThrownBy(() -> new OutputFile(file).replace(failing)).hasMessage("disk full");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("parts");
  }

  @Test
  void linksAndPermissionsSurvive() throws IOException {
    Set<PosixFilePermission> permissions = PosixFilePermissions.fromString("rw-r-----");
    Path file = Files.writeString(folder.resolve("parts"), "old");
    Files.setPosixFilePermissions(file, permissions);
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);
    new OutputFile(link).replace(out -> out.write('7'));
    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("7");
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(permissions);
  }

  @Test
  void aLinkToAFileYetToBeMadeSurvives() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("parts"));
    new OutputFile(link).replace(out -> out.write('7'));
    assertThat(link).isSymbolicLink();
    assertThat(folder.resolve("parts")).hasContent("7");
  }

  @Test
  void aLoopOfLinksIsRefused() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("link"));
    assertThatThrownBy(() -> new OutputFile(link).check(Set.of())).hasMessageContaining("loop");
  }

  @Test
  void aPipeIsWrittenToAndNotReplaced() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    Process reader = new ProcessBuilder("cat", pipe.toString()).start();
    try {
      new OutputFile(pipe).replace(out -> out.write('7'));
      assertThat(Files.isRegularFile(pipe)).isFalse();
      assertThat(reader.getInputStream()).hasContent("7");
    } finally {
      reader.destroy();
    }
  }
}
