package dev.ballast.transport;

import org.jspecify.annotations.Nullable;

/**
 * A wait that cannot end well: another rank failed or returned, the ranks are deadlocked, or two of
 * them disagree about a message. The message names the ranks.
 */
public final class CommunicationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Makes one, with the failure behind it where that happened in this JVM. */
  public CommunicationException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
