package dev.ballast.transport.wire;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one rank knows of why the job has failed. The first reason that it learns is the reason. */
final class Aborts {
  private final Link link;
  private final Frames frames;
  private final Set<String> fromLowerRanks = new HashSet<>();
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
    if (source < link.rank()) {
      fromLowerRanks.add(why);
    }
  }

  @Nullable String reason() {
    return reason;
  }

  boolean raisedHere() {
    return raisedHere;
  }

  /** Tells whether a lower rank has failed with the same words, as all do on an agreed error. */
  boolean repeatsALowerRank(Throwable thrown) {
    return fromLowerRanks.stream().anyMatch(why -> why.endsWith(" failed: " + thrown));
  }
}
