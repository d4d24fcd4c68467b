package dev.ballast.loadbalance.edgecut;

import dev.ballast.loadbalance.edgecut.coarsening.GraphCoarsener;
import dev.ballast.loadbalance.edgecut.initial.GatheredGraph;
import dev.ballast.loadbalance.edgecut.initial.InitialParts;
import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.edgecut.refinement.EdgeCutRefiner;
import dev.ballast.loadbalance.graph.Hashes;
import dev.ballast.loadbalance.multilevel.Capacities;
import dev.ballast.loadbalance.multilevel.Effort;
import dev.ballast.loadbalance.multilevel.Multilevel;
import dev.ballast.loadbalance.multilevel.Solution;
import dev.ballast.loadbalance.multilevel.Trials;

/**
 * Coarsens a graph until it is small enough to gather, lets the ranks compete to partition that,
 * and refines the winner on the way back. Each competitor takes the same way down and up on its own
 * copy.
 */
final class KWayScheme {
  // The vertices that are gathered, and those that a trial splits: so many a part, or the least.
  private static final long GATHERED_EACH = 100;
  private static final long GATHERED_LEAST = 4000;
  private static final long SPLIT_EACH = 50;
  private static final long SPLIT_LEAST = 500;

  // The more parts, the more luck evens out within a trial, and the longer a trial takes.
  private static final int SEVERAL_PARTS = 32;
  private static final int MANY_PARTS = 1024;

  private final WeightedGraph finest;
  private final Capacities capacities;
  private final Effort effort;
  private final InitialParts initial;
  private final GraphCoarsener toGather;
  private final GraphCoarsener toSplit;

  /** Whether every other level above the gathered one is left to the next finer. */
  private final boolean skipsLevels;

  KWayScheme(WeightedGraph finest, Capacities capacities, Effort effort, InitialParts initial) {
    this.finest = finest;
    this.capacities = capacities;
    this.effort = effort;
    this.initial = capacities.parts() > MANY_PARTS ? initial.withOneTry() : initial;
    toGather =
        new GraphCoarsener(
            capacities, Math.max(GATHERED_LEAST, GATHERED_EACH * capacities.parts()));
    toSplit =
        new GraphCoarsener(capacities, Math.max(SPLIT_LEAST, SPLIT_EACH * capacities.parts()));
    skipsLevels = !effort.refinesEveryLevel() && toGather.isLarge(finest);
  }

  /** Collective. */
  Solution solve(long seed) {
    Solution solution = cycle(seed);
    if (!initial.migrating() || !AnchorScatter.isHigh(finest)) {
      return solution;
    }
    // Only vertices with one anchor merge, so scattered anchors hide the graph's shape.
    WeightedGraph released = finest.anchored(finest.anchors().onlyFixed());
    InitialParts anew = new InitialParts(initial.targets(), false, initial.tries());
    int[] parts = new KWayScheme(released, capacities, effort, anew).cycle(seed).parts();
    Solution afresh = refine(finest, parts, seed);
    return afresh.score().beats(solution.score()) ? afresh : solution;
  }

  private Solution cycle(long seed) {
    return new Multilevel<>(
            toGather,
            (coarsest, unused) -> Solution.unscored(compete(coarsest, seed)),
            (graph, depth, solution, levelSeed) ->
                skipsLevels && depth % 2 == 1
                    ? solution
                    : refine(graph, solution.parts(), levelSeed))
        .solve(finest, seed);
  }

  private int[] compete(WeightedGraph coarsest, long seed) {
    try (GatheredGraph gathered = GatheredGraph.of(coarsest)) {
      WeightedGraph whole = gathered.whole();
      return gathered.ownParts(
          Trials.best(
              coarsest.group(),
              trials(),
              whole.size(),
              trial -> attempt(whole, trial, Hashes.of(seed, 1 + trial))));
    }
  }

  /** A repartition's trials are of several kinds, and it needs them all for longer. */
  private int trials() {
    boolean fewer = capacities.parts() > (initial.migrating() ? MANY_PARTS : SEVERAL_PARTS);
    return fewer ? effort.trials() / 2 : effort.trials();
  }

  private Solution attempt(WeightedGraph whole, int trial, long seed) {
    return new Multilevel<>(
            toSplit,
            (smallest, unused) ->
                Solution.unscored(initial.of(smallest, capacitiesFor(smallest), trial, seed)),
            (graph, depth, solution, levelSeed) -> refine(graph, solution.parts(), levelSeed))
        .solve(whole, seed);
  }

  private Solution refine(WeightedGraph graph, int[] parts, long seed) {
    return new EdgeCutRefiner(effort).refine(graph, capacitiesFor(graph), parts, seed);
  }

  private Capacities capacitiesFor(WeightedGraph graph) {
    return isFinest(graph) ? capacities : capacities.loosenedFor(graph.total());
  }

  /** A gathered copy counts too. */
  private boolean isFinest(WeightedGraph graph) {
    return graph.total() == finest.total();
  }
}
