package dev.ballast.transport.engine;

import dev.ballast.transport.Internal;
import dev.ballast.transport.memory.View;

/**
 * A library's own blocking all-to-all over the whole job. Both arrays hold a view for each rank, of
 * any selection. Those that are not empty have one type, and this rank's own are empty.
 */
@Internal
public interface LibraryAllToAll {
  /** Tells whether the library's counts can describe this rank's part. */
  boolean fits(View[] sends, View[] receives);

  /** Collective: exchanges views that fit, and that the ranks are known to agree on. */
  void exchange(View[] sends, View[] receives);
}
