package dev.ballast.transport.engine;

import dev.ballast.transport.Internal;
import dev.ballast.transport.Ranks;

/** An adapter's way in. {@link Launch} loads it by name, so it need not be public. */
@Internal
public interface Starter {
  /** Starts the library, runs this process's rank, and ends the library. */
  void launch(String[] args, Ranks.Program program);
}
