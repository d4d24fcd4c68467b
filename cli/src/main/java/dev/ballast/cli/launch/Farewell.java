package dev.ballast.cli.launch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/**
 * What an exiting JVM leaves in a file for its launcher. The launcher sees only the status, and a
 * shutdown hook sees all but the status; it takes both to tell a finished rank from a deserter.
 */
record Farewell(int rank, Stage stage) {

  /** Returns nothing if the JVM was killed or halted. */
  static Optional<Farewell> read(Path file) throws IOException {
    String[] words = Files.readString(file).split(" ", -1);
    return words.length < 2
        ? Optional.empty()
        : Optional.of(new Farewell(Integer.parseInt(words[0]), Stage.valueOf(words[1])));
  }

  /** Does nothing if the file is gone, since its reader is too. */
  void write(Path file) {
    try {
      Files.writeString(file, rank + " " + stage, StandardOpenOption.WRITE);
    } catch (IOException e) {
      if (Files.exists(file)) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
