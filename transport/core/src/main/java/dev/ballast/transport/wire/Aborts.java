package dev.ballast.transport.wire;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one rank knows of why the job has failed. The first reason that it learns is the reason. */
final class Aborts {
  private final Link link;
  private final Frames frames;
  private final Set<String> fromPrecedingRanks = new HashSet<>();
  private @Nullable String reason;
  private boolean raisedHere;

  Aborts(Link link, Frames frames) {
    this.link = link;
    this.frames = frames;
  }

  /** Fails the job on every rank, unless it has failed already. */
  void raise(String why) {
    if (reason == null) {
      reason = why;
      raisedHere = true;
      for (int step = 1; step < link.size(); step++) {
        frames.sendText((link.rank() + step) % link.size(), Header.Kind.ABORT, 0, why);
      }
    }
  }

  void heard(int source, String why) {
    reason = reason == null ? why : reason;
    if (!raisedHere || source < link.rank()) {
      fromPrecedingRanks.add(why);
    }
  }

  @Nullable String reason() {
    return reason;
  }

  boolean raisedHere() {
    return raisedHere;
  }

  /**
   * Tells whether another rank will print the same words. All fail alike on an agreed error, and
   * the lowest of those that raised it prints it.
   */
  boolean isLeftToAnotherRank(Throwable thrown) {
    return fromPrecedingRanks.stream().anyMatch(why -> why.endsWith(" failed: " + thrown));
  }
}
