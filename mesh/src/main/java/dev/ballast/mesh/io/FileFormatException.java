package dev.ballast.mesh.io;

import dev.ballast.mesh.files.MalformedFileException;
import java.io.IOException;

/**
 * A file's content is wrong or not supported. The message is one line: {@code file:line: cause},
 * without the line where the fault has none.
 */
public final class FileFormatException extends IOException {
  private static final long serialVersionUID = 1;

  FileFormatException(MalformedFileException fault) {
    super(fault.getMessage());
    setStackTrace(fault.getStackTrace());
  }
}
