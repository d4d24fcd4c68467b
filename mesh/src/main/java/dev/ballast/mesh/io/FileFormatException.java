package dev.ballast.mesh.io;

import java.io.IOException;
import java.nio.file.Path;

/**
 * A file's content is wrong or not supported. The message is one line: {@code file:line: cause}.
 */
public final class FileFormatException extends IOException {
  private static final long serialVersionUID = 1;

  FileFormatException(Path file, long line, String cause) {
    super(file + ":" + line + ": " + cause);
  }

  /** For a fault of the file as a whole. */
  FileFormatException(Path file, String cause) {
    super(file + ": " + cause);
  }
}
