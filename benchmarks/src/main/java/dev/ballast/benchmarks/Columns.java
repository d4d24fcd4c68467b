package dev.ballast.benchmarks;

import dev.ballast.transport.Communicator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Writes the files of parts and weights that the scorers read: one number a line. */
final class Columns {
  private Columns() {}

  /** Collective: writes all ranks' values, in rank order. */
  static void write(Communicator comm, Path file, int[] values) throws IOException {
    int[] all = comm.allGather(values);
    if (comm.rank() == 0) {
      Files.write(file, Arrays.stream(all).mapToObj(Integer::toString).toList());
    }
  }
}
