package dev.ballast.mesh.distributed;

/**
 * Global numbers from 0, without gaps, as the rows of a distributed matrix need. Each rank's own
 * are consecutive and follow their indices, so unlike ids they change with the distribution.
 */
public final class Numbering {
  /** The number of what was left out. */
  public static final long NONE = -1;

  private final long[] numbers;
  private final long first;
  private final int ownedCount;
  private final long total;

  Numbering(long[] numbers, long first, int ownedCount, long total) {
    this.numbers = numbers;
    this.first = first;
    this.ownedCount = ownedCount;
    this.total = total;
  }

  /**
   * Returns the number at each local index, ghosts included, or {@link #NONE}. The caller owns the
   * array.
   */
  public long[] numbers() {
    return numbers;
  }

  /** Returns the first of this rank's own numbers. */
  public long first() {
    return first;
  }

  /** Returns how many numbers are this rank's own. */
  public int ownedCount() {
    return ownedCount;
  }

  /** Returns how many numbers there are on all ranks. */
  public long total() {
    return total;
  }
}
