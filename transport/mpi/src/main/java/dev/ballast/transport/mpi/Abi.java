package dev.ballast.transport.mpi;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Optional;

/**
 * Everything in which the two families of libraries differ, from their {@code mpi.h}. A handle is
 * an address in Open MPI and an {@code int} in MPICH. Both are passed as a {@code long}, since
 * either fills one register or stack slot.
 *
 * @param sourceOffset where {@code MPI_SOURCE} lies in an {@code MPI_Status}
 */
record Abi(
    String name, long world, long bytes, long errorsReturn, int anySource, int sourceOffset) {
  /** Room for either library's {@code MPI_Status}. */
  static final int STATUS_BYTES = 24;

  /** The larger {@code MPI_MAX_ERROR_STRING}. */
  static final int ERROR_STRING_BYTES = 512;

  static final int SUCCESS = 0;

  private static final Abi MPICH = new Abi("MPICH", 0x44000000, 0x4c00010d, 0x54000001, -2, 8);

  /** Recognises a library by a symbol that its header refers to. */
  static Optional<Abi> of(SymbolLookup library) {
    return library
        .find("ompi_mpi_comm_world")
        .map(world -> openMpi(library, world))
        .or(() -> library.find("MPIR_Dup_fn").map(unused -> MPICH));
  }

  private static Abi openMpi(SymbolLookup library, MemorySegment world) {
    long bytes = library.find("ompi_mpi_byte").orElseThrow().address();
    long errorsReturn = library.find("ompi_mpi_errors_return").orElseThrow().address();
    return new Abi("Open MPI", world.address(), bytes, errorsReturn, -1, 0);
  }
}
