package dev.ballast.loadbalance.multilevel;

import dev.ballast.loadbalance.multilevel.coarsening.Coarsener;
import dev.ballast.loadbalance.multilevel.coarsening.Contraction;
import dev.ballast.loadbalance.multilevel.initial.FirstParts;
import dev.ballast.loadbalance.multilevel.initial.Gathered;
import dev.ballast.loadbalance.multilevel.initial.Trials;
import dev.ballast.loadbalance.multilevel.model.Capacities;
import dev.ballast.loadbalance.multilevel.model.Effort;
import dev.ballast.loadbalance.multilevel.model.Graph;
import dev.ballast.loadbalance.multilevel.model.Lots;
import dev.ballast.loadbalance.multilevel.model.Solution;
import dev.ballast.loadbalance.multilevel.refinement.Refiner;
import java.util.function.Function;

/**
 * Coarsens a graph until it is small enough to gather, lets the ranks compete to partition that,
 * and refines the winner on the way back. Each competitor takes the same way down and up on its own
 * copy.
 */
final class Multilevel {
  // The vertices that are gathered, and those that a trial splits: so many a part, or the least.
  private static final long GATHERED_EACH = 100;
  private static final long GATHERED_LEAST = 4000;
  private static final long SPLIT_EACH = 50;
  private static final long SPLIT_LEAST = 500;

  // The more parts, the more luck evens out within a trial, and the longer a trial takes.
  private static final int SEVERAL_PARTS = 32;
  private static final int MANY_PARTS = 1024;

  private final Graph finest;
  private final Capacities capacities;
  private final Effort effort;
  private final FirstParts firstParts;
  private final Coarsener toGather;
  private final Coarsener toSplit;

  /** Whether every other level above the gathered one is left to the next finer. */
  private final boolean hasty;

  Multilevel(Graph finest, Capacities capacities, Effort effort, FirstParts firstParts) {
    this.finest = finest;
    this.capacities = capacities;
    this.effort = effort;
    this.firstParts = capacities.parts() > MANY_PARTS ? firstParts.withOneTry() : firstParts;
    toGather =
        new Coarsener(capacities, Math.max(GATHERED_LEAST, GATHERED_EACH * capacities.parts()));
    toSplit = new Coarsener(capacities, Math.max(SPLIT_LEAST, SPLIT_EACH * capacities.parts()));
    hasty = !effort.refinesEveryLevel() && toGather.isLarge(finest);
  }

  /** Collective. */
  Solution solve(long seed) {
    Solution solution = cycle(seed);
    if (!firstParts.migrating() || !Scatter.isHigh(finest)) {
      return solution;
    }
    // Only vertices with one anchor merge, so scattered anchors hide the graph's shape.
    Graph released = finest.anchored(finest.anchors().onlyFixed());
    FirstParts anew = new FirstParts(firstParts.targets(), false, firstParts.tries());
    int[] parts = new Multilevel(released, capacities, effort, anew).cycle(seed).parts();
    Solution afresh = refine(finest, parts, seed);
    return afresh.score().beats(solution.score()) ? afresh : solution;
  }

  private Solution cycle(long seed) {
    return refine(
        finest, fromBelow(finest, 0, toGather, seed, coarsest -> compete(coarsest, seed)), seed);
  }

  /** Collective: returns the parts that a graph gets from the coarser levels, or from the start. */
  private int[] fromBelow(
      Graph graph, int level, Coarsener coarsener, long seed, Function<Graph, int[]> start) {
    try (Contraction next = coarsener.coarsen(graph, seed)) {
      if (next == null) {
        return start.apply(graph);
      }
      long nextSeed = Lots.draw(seed, 0);
      int[] parts = fromBelow(next.coarse(), level + 1, coarsener, nextSeed, start);
      boolean skipped = hasty && coarsener.equals(toGather) && level % 2 == 0;
      return next.project(skipped ? parts : refine(next.coarse(), parts, nextSeed).parts());
    }
  }

  private int[] compete(Graph coarsest, long seed) {
    try (Gathered gathered = Gathered.of(coarsest)) {
      Graph whole = gathered.whole();
      return gathered.ownParts(
          Trials.best(
              coarsest.group(),
              trials(),
              whole.size(),
              trial -> attempt(whole, trial, Lots.draw(seed, 1 + trial))));
    }
  }

  /** A repartition's trials are of several kinds, and it needs them all for longer. */
  private int trials() {
    boolean fewer = capacities.parts() > (firstParts.migrating() ? MANY_PARTS : SEVERAL_PARTS);
    return fewer ? effort.trials() / 2 : effort.trials();
  }

  private Solution attempt(Graph whole, int trial, long seed) {
    Function<Graph, int[]> start =
        smallest -> firstParts.of(smallest, capacitiesFor(smallest), trial, seed);
    return refine(whole, fromBelow(whole, 0, toSplit, seed, start), seed);
  }

  private Solution refine(Graph graph, int[] parts, long seed) {
    return new Refiner(effort).refine(graph, capacitiesFor(graph), parts, seed);
  }

  private Capacities capacitiesFor(Graph graph) {
    return isFinest(graph) ? capacities : capacities.loosenedFor(graph);
  }

  /** A gathered copy counts too. */
  private boolean isFinest(Graph graph) {
    return graph.total() == finest.total();
  }
}
