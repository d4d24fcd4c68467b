package dev.ballast.plan;

import org.jspecify.annotations.Nullable;

/**
 * Whether a plan is open. It points at its parent's, never the other way, so a derived plan that is
 * dropped unclosed is still collected.
 */
final class Lifetime {
  private final @Nullable Lifetime parent;
  private boolean ended;

  Lifetime(@Nullable Lifetime parent) {
    this.parent = parent;
  }

  void end() {
    ended = true;
  }

  void requireOpen() {
    for (Lifetime at = this; at != null; at = at.parent) {
      if (at.ended) {
        throw new IllegalStateException(
            ended ? "the plan is closed" : "the plan that this one was made from is closed");
      }
    }
  }
}
