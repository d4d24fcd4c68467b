package dev.ballast.transport;

/** A job ended because a rank's body threw. The cause is the first thing that went wrong. */
public final class RankFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int rank;

  /** Makes one for what a rank threw. */
  public RankFailedException(int rank, Throwable cause) {
    super("rank " + rank + " failed: " + cause, cause);
    this.rank = rank;
  }

  /** Returns the rank that threw the cause. */
  public int rank() {
    return rank;
  }
}
