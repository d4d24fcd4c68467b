package dev.ballast.mesh.files;

import dev.ballast.transport.Internal;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A file's content is wrong. Users get it as a {@code FileFormatException}, which the readers
 * cannot name without a cycle of packages.
 */
@Internal
public final class MalformedFileException extends IOException {
  private static final long serialVersionUID = 1;

  /** Stands for the line of a fault in binary data, or in the file as a whole. */
  public static final long NO_LINE = 0;

  public MalformedFileException(Path file, long line, String cause) {
    this(file + (line == NO_LINE ? "" : ":" + line) + ": " + cause);
  }

  public MalformedFileException(Path file, String cause) {
    this(file, NO_LINE, cause);
  }

  MalformedFileException(String message) {
    super(message);
  }
}
