package dev.ballast.loadbalance.multilevel;

import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import java.util.function.IntFunction;

/** Deals a fixed list of attempts out to the ranks. The best wins, and of equals the earliest. */
@Internal
public final class Trials {
  private Trials() {}

  /** The rank that made the best attempt, and there its parts. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Winner(int rank, int[] parts) {}

  private record Attempt(int trial, Solution solution) {}

  /** Collective. An attempt must give the same on any rank. */
  public static Winner best(Group group, int count, IntFunction<Solution> attempt) {
    Attempt own =
        group.agree(
            () -> {
              Attempt best = new Attempt(count, Solution.unscored(new int[0]));
              for (int trial = group.rank(); trial < count; trial += group.size()) {
                Solution next = attempt.apply(trial);
                best = next.score().beats(best.solution.score()) ? new Attempt(trial, next) : best;
              }
              return best;
            });
    Score score = own.solution.score();
    boolean leads = true;
    long least = 0;
    for (long criterion :
        new long[] {score.emptyParts(), score.excess(), score.cost(), own.trial}) {
      least = group.allReduce(leads ? criterion : Long.MAX_VALUE, Reduction.MIN);
      leads &= criterion == least;
    }
    return new Winner((int) (least % group.size()), own.solution.parts());
  }
}
