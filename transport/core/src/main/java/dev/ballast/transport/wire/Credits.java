package dev.ballast.transport.wire;

/**
 * Bounds the eager messages that a rank holds for each peer. A sender that has used its allowance
 * offers its messages instead, so one that runs ahead is slowed and never fills the receiver.
 */
final class Credits {
  /** About what a kept message takes besides its data. */
  private static final int OVERHEAD = 256;

  private static final int SHARED_ALLOWANCE = 64 << 20;
  private static final int LARGEST_ALLOWANCE = 1 << 20;
  private static final int SMALLEST_ALLOWANCE = 32 << 10;

  private final Frames frames;
  private final int allowance;
  private final int[] spent;
  private final int[] owed;

  Credits(Frames frames, int ranks) {
    this.frames = frames;
    allowance = Math.max(SMALLEST_ALLOWANCE, Math.min(LARGEST_ALLOWANCE, SHARED_ALLOWANCE / ranks));
    spent = new int[ranks];
    owed = new int[ranks];
  }

  static long cost(long bytes) {
    return bytes + OVERHEAD;
  }

  /** Pays for an eager message and returns true, if the peer has room for it. */
  boolean spend(int peer, long bytes) {
    if (spent[peer] + cost(bytes) > allowance) {
      return false;
    }
    spent[peer] += (int) cost(bytes);
    return true;
  }

  /** Notes that a peer's eager message has been received, and tells it now and then. */
  void release(int peer, long bytes) {
    owed[peer] += (int) cost(bytes);
    if (owed[peer] >= allowance / 2) {
      frames.signal(peer, Header.Kind.CREDIT, 0, owed[peer]);
      owed[peer] = 0;
    }
  }

  void regain(int peer, long bytes) {
    spent[peer] -= (int) bytes;
  }
}
