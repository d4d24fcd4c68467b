package dev.ballast.transport.engine;

import dev.ballast.transport.Internal;
import java.util.List;

/** Puts a deadlock into words. */
@Internal
public final class Deadlock {
  /** How many ranks' waits a message spells out. */
  public static final int MOST_WAITS_LISTED = 32;

  private Deadlock() {}

  /**
   * Returns the message for ranks that all wait, given each one's {@link
   * Transfer#describeWaitInFull}.
   */
  public static String describe(List<String> waits) {
    return describe(waits, waits.size());
  }

  /** As {@link #describe(List)}, given only the first of the waits. */
  public static String describe(List<String> waits, int waiting) {
    int listed = Math.min(waits.size(), MOST_WAITS_LISTED);
    return "deadlock: "
        + String.join("; ", waits.subList(0, listed))
        + (listed < waiting ? "; and " + (waiting - listed) + " more ranks wait" : "");
  }
}
