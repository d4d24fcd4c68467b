package dev.ballast.loadbalance.multilevel;

import dev.ballast.transport.Internal;
import java.util.Comparator;

/**
 * How good a partition is. The lesser is the better: by empty parts, then excess, then cost.
 *
 * @param excess the weight above the limits
 */
@Internal
public record Score(long emptyParts, long excess, long cost) implements Comparable<Score> {
  public static final Score WORST = new Score(Long.MAX_VALUE, 0, 0);

  private static final Comparator<Score> ORDER =
      Comparator.comparingLong(Score::emptyParts)
          .thenComparingLong(Score::excess)
          .thenComparingLong(Score::cost);

  @Override
  public int compareTo(Score other) {
    return ORDER.compare(this, other);
  }

  public boolean beats(Score other) {
    return compareTo(other) < 0;
  }
}
