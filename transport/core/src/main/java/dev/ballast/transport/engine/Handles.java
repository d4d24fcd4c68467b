package dev.ballast.transport.engine;

import dev.ballast.transport.Internal;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Looks up a {@link VarHandle} in a static initialiser. */
@Internal
public final class Handles {
  private Handles() {}

  /** Returns the handle of a field of the class that made the lookup. */
  public static VarHandle field(MethodHandles.Lookup lookup, String name, Class<?> type) {
    try {
      return lookup.findVarHandle(lookup.lookupClass(), name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }
}
