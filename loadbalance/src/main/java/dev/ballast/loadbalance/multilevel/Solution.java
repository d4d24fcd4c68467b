package dev.ballast.loadbalance.multilevel;

import dev.ballast.transport.Internal;

/** The parts of this rank's vertices, and the score of the whole partition. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record Solution(int[] parts, Score score) {
  public static Solution unscored(int[] parts) {
    return new Solution(parts, Score.WORST);
  }

  /** Returns this one, unless the other beats it. */
  public Solution orBetter(Solution other) {
    return other.score.beats(score) ? other : this;
  }
}
