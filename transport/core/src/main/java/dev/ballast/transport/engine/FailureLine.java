package dev.ballast.transport.engine;

import dev.ballast.transport.Internal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/** Prints which rank failed, and of what, without allocating. It is the report of last resort. */
@Internal
public final class FailureLine {
  private static final int LONGEST_LINE = 400;

  /**
   * {@code System.err} may be a logger's, or locked, and on some JDKs allocates when first used.
   */
  private static final FileOutputStream STANDARD_ERROR = new FileOutputStream(FileDescriptor.err);

  private final byte[] line = new byte[LONGEST_LINE + 1];
  private int length;

  /** Rehearses, since the JVM allocates when it first meets a class or a string in the code. */
  public FailureLine() {
    compose(0, new OutOfMemoryError(""));
    write(0);
  }

  /** Writes one line to standard error. */
  public synchronized void print(int rank, Throwable thrown) {
    compose(rank, thrown);
    write(length);
  }

  private void write(int bytes) {
    try {
      STANDARD_ERROR.write(line, 0, bytes);
    } catch (IOException closed) {
      // There is nowhere else to say it.
    }
  }

  private void compose(int rank, Throwable thrown) {
    length = 0;
    append("ballast: rank ");
    appendDigits(rank);
    append(" failed: ");
    try {
      append(thrown.getClass().getName());
      String message = thrown.getMessage();
      if (message != null) {
        append(": ");
        append(message);
      }
    } catch (Throwable unspeakable) {
      // The rank alone is worth printing.
    }
    line[length++] = '\n';
  }

  private void appendDigits(int number) {
    if (number >= 10) {
      appendDigits(number / 10);
    }
    line[length++] = (byte) ('0' + number % 10);
  }

  private void append(String text) {
    for (int at = 0; at < text.length() && length < LONGEST_LINE; at++) {
      char next = text.charAt(at);
      line[length++] = (byte) (next >= ' ' && next <= '~' ? next : '?');
    }
  }
}
