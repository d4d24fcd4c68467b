package dev.ballast.transport.mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/**
 * Makes handles that take the C function as their first argument. They can therefore be constants,
 * which the compiler inlines, although the library is chosen at run time.
 */
@SuppressWarnings("restricted")
final class Downcalls {
  private Downcalls() {}

  static MethodHandle returningInt(MemoryLayout... parameters) {
    return of(FunctionDescriptor.of(JAVA_INT, parameters));
  }

  static MethodHandle of(FunctionDescriptor signature) {
    return Linker.nativeLinker().downcallHandle(signature);
  }

  static MemorySegment function(SymbolLookup library, String name) {
    return library
        .find(name)
        .orElseThrow(() -> new IllegalStateException("the library has no function " + name));
  }

  /** Returns what a handle threw, for the caller to throw. C has no checked exceptions. */
  static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return (RuntimeException) thrown;
  }
}
