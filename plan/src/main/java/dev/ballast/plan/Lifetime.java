package dev.ballast.plan;

import org.jspecify.annotations.Nullable;

/**
 * Whether a plan is open. It points at its parent's, never the other way, so a derived plan that is
 * dropped unclosed is still collected.
 */
final class Lifetime {
  private final @Nullable Lifetime parent;
  private final Lifetime root;
  private boolean hasChildren;
  private boolean ended;

  /** In the root: how many of the family have ended and taken children with them. */
  private long parentsEnded;

  /** The root's count when the ancestors were last looked at. A chain of plans may be long. */
  private long parentsEndedSeen;

  Lifetime(@Nullable Lifetime parent) {
    this.parent = parent;
    root = parent == null ? this : parent.root;
    parentsEndedSeen = root.parentsEnded;
    if (parent != null) {
      parent.hasChildren = true;
    }
  }

  void end() {
    ended = true;
    root.parentsEnded += hasChildren ? 1 : 0;
  }

  void requireOpen() {
    if (ended) {
      throw new IllegalStateException("the plan is closed");
    }
    if (parentsEndedSeen != root.parentsEnded) {
      for (Lifetime at = parent; at != null; at = at.parent) {
        if (at.ended) {
          throw new IllegalStateException("the plan that this one was made from is closed");
        }
      }
      parentsEndedSeen = root.parentsEnded;
    }
  }
}
