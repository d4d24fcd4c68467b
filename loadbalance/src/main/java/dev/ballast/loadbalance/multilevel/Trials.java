package dev.ballast.loadbalance.multilevel;

import dev.ballast.loadbalance.graph.Records;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import java.util.function.IntFunction;

/** Deals a fixed list of attempts out to the ranks. The best wins, and of equals the earliest. */
@Internal
public final class Trials {
  private static final int WIDTH = 4;

  private Trials() {}

  /**
   * Collective: returns the winner's parts on every rank.
   *
   * @param attempt must give the same on any rank, for {@code size} vertices
   */
  public static int[] best(Group group, int count, int size, IntFunction<Solution> attempt) {
    long[] standing = {Long.MAX_VALUE, 0, 0, count};
    int[] parts =
        group.agree(
            () -> {
              Solution best = new Solution(new int[size], Score.WORST);
              for (int trial = group.rank(); trial < count; trial += group.size()) {
                Solution next = attempt.apply(trial);
                Score score = next.score();
                if (score.beats(best.score())) {
                  best = next;
                  System.arraycopy(
                      new long[] {score.emptyParts(), score.excess(), score.cost(), trial},
                      0,
                      standing,
                      0,
                      WIDTH);
                }
              }
              return best.parts();
            });
    long winner = Records.sorted(group.allGather(standing), WIDTH)[WIDTH - 1];
    group.broadcast((int) (winner % group.size()), Region.of(parts));
    return parts;
  }
}
