package dev.ballast.transport.engine;

import java.util.List;

/** Puts a deadlock into words. */
public final class Deadlock {
  private static final int MOST_WAITS_LISTED = 32;

  private Deadlock() {}

  /**
   * Returns the message for ranks that all wait, given each one's {@link Transfer#describeWait}.
   */
  public static String describe(List<String> waits) {
    int listed = Math.min(waits.size(), MOST_WAITS_LISTED);
    return "deadlock: "
        + String.join("; ", waits.subList(0, listed))
        + (listed < waits.size() ? "; and " + (waits.size() - listed) + " more ranks wait" : "");
  }
}
