package dev.ballast.mesh.input;

import dev.ballast.transport.Internal;
import java.io.IOException;

/** Reads one file in two steps. Every rank makes one, and with it the same {@link Spool}s. */
@Internal
public interface FormatReader<T> {
  /**
   * Local: reads the file into the spools. Rank 0 runs it; so do the others, if the reader is
   * {@link #divisible}.
   */
  void parse(TextScanner text) throws IOException;

  /** Collective: returns this rank's share. */
  T collect() throws IOException;

  /**
   * Tells whether it adds to its spools only within {@link Reading#lines} and {@link
   * Reading#records}, so that each rank can parse its own bytes.
   */
  default boolean divisible() {
    return false;
  }
}
