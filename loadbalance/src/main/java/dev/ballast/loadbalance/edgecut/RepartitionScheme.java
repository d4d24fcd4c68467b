package dev.ballast.loadbalance.edgecut;
import dev.ballast.loadbalance.multilevel.Anchors;
import dev.ballast.loadbalance.edgecut.coarsening.GraphCoarsener;
import dev.ballast.loadbalance.multilevel.Capacities;
import java.util.Arrays;
import dev.ballast.loadbalance.graph.X;
import dev.ballast.loadbalance.input.Targets;
import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.Hashes;
import dev.ballast.loadbalance.edgecut.refinement.EdgeCutRefiner;
import dev.ballast.loadbalance.rebalance.Renumbering;
import dev.ballast.loadbalance.multilevel.Effort;
import dev.ballast.loadbalance.multilevel.Solution;
import dev.ballast.loadbalance.multilevel.Frontier;
import dev.ballast.loadbalance.multilevel.Multilevel;

/**
 * Partitions a graph whose vertices are anchored in their current parts, as in the unified algorithm of Schloegel, Karypis and Kumar (2000). Only
 * vertices of one part merge. On the coarsest level, diffusion from the current parts competes with fresh partitions. Nothing is gathered but for those.
 */
final class RepartitionScheme {
  static final int EACH = X.i("reach", 100), LEAST = X.i("rleast", 4000);

  private final WeightedGraph finest;
  private final Capacities capacities;
  private final Targets targets;
  private final Effort effort;

  RepartitionScheme(WeightedGraph finest, Capacities capacities, Targets targets, Effort effort) {
    this.finest = finest;
    this.capacities = capacities;
    this.targets = targets;
    this.effort = effort;
  }

  /** Collective. */
  Solution solve(long seed) {
    GraphCoarsener coarsener = new GraphCoarsener(capacities.total(), Math.max(LEAST, (long) EACH * capacities.parts()), Frontier.within(targets.tree(), capacities.parts()));
    boolean skipsLevels = !effort.refinesEveryLevel() && coarsener.isLarge(finest);
    Solution solution = new Multilevel<>(coarsener, this::compete, (graph, depth, coarser, levelSeed) -> skipsLevels && depth % 2 == 1 ? coarser : refine(graph, coarser.parts(), levelSeed)).solve(finest, seed);
    if (!AnchorScatter.isHigh(finest)) { return solution; }
    // Only vertices with one anchor merge, so scattered anchors hide the graph's shape.
    return better(solution, refine(finest, afresh(finest, seed), seed));
  }

  private Solution compete(WeightedGraph coarsest, long seed) {
    int[] fresh = afresh(coarsest, seed);
    Anchors anchors = coarsest.anchors();
    int[] current = new int[fresh.length];
    Arrays.setAll(current, vertex -> anchors.part(vertex) == Anchors.NO_PART ? fresh[vertex] : anchors.part(vertex));
    Solution best = better(refine(coarsest, current, seed), refine(coarsest, fresh, seed));
    return better(best, new DeepScheme(coarsest, capacitiesFor(coarsest), targets.tree(), effort).solve(Hashes.of(seed, 1)));
  }

  /** Collective: partitions as if only the fixed vertices had anchors, and renumbers the parts so that the most pull is at home. */
  private int[] afresh(WeightedGraph graph, long seed) {
    Anchors anchors = graph.anchors();
    int[] parts = new DeepScheme(graph.anchored(anchors.onlyFixed()), capacitiesFor(graph), targets.tree(), effort).solve(seed).parts();
    int[] partOfLeaf = targets.partOfEachLeaf();
    int[] homes = Arrays.stream(anchors.parts()).map(leaf -> leaf == Anchors.NO_PART ? leaf : partOfLeaf[leaf]).toArray();
    int[] names = Renumbering.partOfEachLeaf(graph.group(), vertex -> anchors.isFixed(vertex) ? 0 : anchors.pull(vertex), parts, homes, targets);
    Arrays.setAll(parts, vertex -> anchors.isFixed(vertex) ? anchors.part(vertex) : Arrays.binarySearch(partOfLeaf, names[parts[vertex]]));
    return parts;
  }

  private static Solution better(Solution one, Solution other) { return other.score().beats(one.score()) ? other : one; }

  private Solution refine(WeightedGraph graph, int[] parts, long seed) { return new EdgeCutRefiner(effort).refine(graph, capacitiesFor(graph), parts, seed); }

  private Capacities capacitiesFor(WeightedGraph graph) { return graph.total() == finest.total() ? capacities : capacities.loosenedFor(graph.total()); }
}
