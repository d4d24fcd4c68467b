package dev.ballast.transport.mpi;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.List;

/** An MPI library, loaded for the life of the process. */
record Library(String file, SymbolLookup symbols, Abi abi) {
  /** The system property that names the file, in place of those that suit the launcher. */
  static final String PROPERTY = "ballast.mpi.library";

  /** Loads the first of these files that the system's loader finds. */
  @SuppressWarnings("restricted")
  static Library load(List<String> files) {
    for (String file : files) {
      SymbolLookup symbols;
      try {
        symbols = SymbolLookup.libraryLookup(file, Arena.global());
      } catch (IllegalArgumentException notFound) {
        continue;
      }
      String unknown = file + " is neither Open MPI nor MPICH";
      return new Library(
          file, symbols, Abi.of(symbols).orElseThrow(() -> new IllegalStateException(unknown)));
    }
    throw new IllegalStateException(
        "cannot load an MPI library (tried %s); install one, or name its file with -D%s=FILE"
            .formatted(String.join(", ", files), PROPERTY));
  }

  MemorySegment function(String name) {
    return Downcalls.function(symbols, name);
  }
}
