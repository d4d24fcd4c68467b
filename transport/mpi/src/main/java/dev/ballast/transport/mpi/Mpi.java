package dev.ballast.transport.mpi;

import static dev.ballast.transport.mpi.Downcalls.returningInt;
import static dev.ballast.transport.mpi.Downcalls.unchecked;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ballast.transport.CommunicationException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * MPI's calls, on bytes and on a private copy of the world. Addresses and requests are {@code
 * long}s. An error code becomes a {@link CommunicationException}.
 */
final class Mpi {
  private static final MethodHandle NO_WORDS = returningInt();
  private static final MethodHandle ONE_WORD = returningInt(JAVA_LONG);
  private static final MethodHandle TWO_WORDS = returningInt(JAVA_LONG, JAVA_LONG);
  private static final MethodHandle THREE_WORDS = returningInt(JAVA_LONG, JAVA_LONG, JAVA_LONG);
  private static final MethodHandle POST =
      returningInt(JAVA_LONG, JAVA_INT, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_LONG, JAVA_LONG);
  private static final MethodHandle ALLTOALLV =
      returningInt(
          JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG,
          JAVA_LONG);

  // Where results lie in the scratch memory. A handle is copied as 8 bytes, whatever its size.
  private static final int HANDLE = 0;
  private static final int NUMBER = 8;
  private static final int STATUS = 16;

  private final Library library;
  private final Abi abi;
  private final MemorySegment isend;
  private final MemorySegment irecv;
  private final MemorySegment test;
  private final MemorySegment scratch =
      Arena.global().allocate(STATUS + Abi.STATUS_BYTES, Long.BYTES);
  private final long handle = scratch.address() + HANDLE;
  private final long number = scratch.address() + NUMBER;
  private final long status = scratch.address() + STATUS;
  private final long communicator;

  /** Collective: starts the library. */
  Mpi(Library library) {
    this.library = library;
    abi = library.abi();
    isend = library.function("MPI_Isend");
    irecv = library.function("MPI_Irecv");
    test = library.function("MPI_Test");
    call("MPI_Initialized", number);
    if (number() != 0) {
      throw new IllegalStateException("MPI has been started before, and a process can do so once");
    }
    // As in Open MPI's own Java binding. Any other thread level makes it take locks in every call.
    call("MPI_Init", 0, 0);
    call("MPI_Comm_dup", abi.world(), handle);
    communicator = scratch.get(JAVA_LONG, HANDLE);
    call("MPI_Comm_set_errhandler", communicator, abi.errorsReturn());
  }

  int rank() {
    call("MPI_Comm_rank", communicator, number);
    return number();
  }

  int size() {
    call("MPI_Comm_size", communicator, number);
    return number();
  }

  /** Starts a send, and returns its request. */
  long send(long address, int bytes, int peer, int tag) {
    return post("MPI_Isend", isend, address, bytes, peer, tag);
  }

  /** Starts a receive, and returns its request. */
  long receive(long address, int bytes, int peer, int tag) {
    return post("MPI_Irecv", irecv, address, bytes, peer, tag);
  }

  long receiveFromAny(long address, int bytes, int tag) {
    return receive(address, bytes, abi.anySource(), tag);
  }

  private long post(String name, MemorySegment start, long data, int bytes, int peer, int tag) {
    try {
      long type = abi.bytes();
      check(
          name, (int) POST.invokeExact(start, data, bytes, type, peer, tag, communicator, handle));
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
    return scratch.get(JAVA_LONG, HANDLE);
  }

  /** Tells whether a request has ended. If so it is gone, and must not be tested again. */
  boolean test(long request) {
    scratch.set(JAVA_LONG, HANDLE, request);
    try {
      check("MPI_Test", (int) THREE_WORDS.invokeExact(test, handle, number, status));
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
    return number() != 0;
  }

  /** Returns the sender of the receive that {@link #test} has just found ended. */
  int source() {
    return scratch.get(JAVA_INT, STATUS + abi.sourceOffset());
  }

  /** Withdraws a receive. */
  void cancel(long request) {
    scratch.set(JAVA_LONG, HANDLE, request);
    call("MPI_Cancel", handle);
    call("MPI_Wait", handle, status);
  }

  /** The addresses that describe one direction of an all-to-all. */
  record Layout(long data, long counts, long displacements) {}

  /** Collective. */
  void alltoallv(Layout out, Layout in) {
    try {
      int code =
          (int)
              ALLTOALLV.invokeExact(
                  library.function("MPI_Alltoallv"),
                  out.data(),
                  out.counts(),
                  out.displacements(),
                  abi.bytes(),
                  in.data(),
                  in.counts(),
                  in.displacements(),
                  abi.bytes(),
                  communicator);
      check("MPI_Alltoallv", code);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  /** Ends every process of the job. */
  void abort(int exitStatus) {
    call("MPI_Abort", abi.world(), exitStatus);
  }

  /** Collective: ends the library. */
  void finish() {
    scratch.set(JAVA_LONG, HANDLE, communicator);
    call("MPI_Comm_free", handle);
    call("MPI_Finalize");
  }

  private int number() {
    return scratch.get(JAVA_INT, NUMBER);
  }

  private void call(String name, long... words) {
    check(name, invoke(name, words));
  }

  /** Makes a rare call, each of whose arguments fills one register. */
  private int invoke(String name, long... words) {
    MemorySegment function = library.function(name);
    try {
      return switch (words.length) {
        case 0 -> (int) NO_WORDS.invokeExact(function);
        case 1 -> (int) ONE_WORD.invokeExact(function, words[0]);
        case 2 -> (int) TWO_WORDS.invokeExact(function, words[0], words[1]);
        default -> (int) THREE_WORDS.invokeExact(function, words[0], words[1], words[2]);
      };
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  private void check(String name, int code) {
    if (code != Abi.SUCCESS) {
      throw new CommunicationException(name + " failed: " + explain(code), null);
    }
  }

  private String explain(int code) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(Abi.ERROR_STRING_BYTES);
      boolean known = invoke("MPI_Error_string", code, text.address(), number) == Abi.SUCCESS;
      return known ? text.getString(0) : "error " + code;
    }
  }
}
