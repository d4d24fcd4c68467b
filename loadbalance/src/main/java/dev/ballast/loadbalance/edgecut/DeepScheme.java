package dev.ballast.loadbalance.edgecut;
import dev.ballast.loadbalance.edgecut.initial.BlockSplitter;
import dev.ballast.loadbalance.multilevel.Coarsener;
import dev.ballast.loadbalance.edgecut.coarsening.GraphCoarsener;
import dev.ballast.loadbalance.edgecut.initial.RecursiveBisector;
import dev.ballast.loadbalance.multilevel.Capacities;
import dev.ballast.loadbalance.edgecut.coarsening.Contraction;
import dev.ballast.loadbalance.graph.X;
import dev.ballast.loadbalance.graph.Hashes;
import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.edgecut.refinement.EdgeCutRefiner;
import dev.ballast.loadbalance.input.PartTree;
import dev.ballast.loadbalance.multilevel.Effort;
import dev.ballast.loadbalance.multilevel.Solution;
import dev.ballast.loadbalance.multilevel.Frontier;
import dev.ballast.loadbalance.multilevel.Multilevel;

/**
 * Deep multilevel partitioning (Gottesbüren and others, arXiv 2105.02022). It coarsens a graph to a size that does not depend on the number of parts,
 * and a few ranks compete to divide that. On the way back a level has as many parts as its vertices can fill. When it is due more, each part goes to
 * one rank to be bisected there. For m edges it takes O(m) time, plus O(k log k) for the bisections.
 */
final class DeepScheme {
  static final int EACH = X.i("each", 50), GATHER = X.i("gather", 4000), SPLIT_EACH = X.i("splitEach", 50), SPLIT_LEAST = X.i("splitLeast", 500);

  private final WeightedGraph finest;
  private final Capacities capacities;
  private final PartTree tree;
  private final Effort effort;
  private final boolean skipsLevels;

  /** The parts of a level, which are the nodes of a frontier. */
  private record Stage(Frontier frontier, Solution solution) {}

  DeepScheme(WeightedGraph finest, Capacities capacities, PartTree tree, Effort effort) {
    this.finest = finest;
    this.capacities = capacities;
    this.tree = tree;
    this.effort = effort;
    skipsLevels = !effort.refinesEveryLevel() && finest.total() > 8L * GATHER;
  }

  /** Collective. */
  Solution solve(long seed) {
    return new Multilevel<WeightedGraph, Stage>(coarsener(GATHER), this::compete, (graph, depth, stage, levelSeed) ->
      skipsLevels && depth % 2 == 1 && graph.total() > X.i("skipFrom", 0) * (long) stage.frontier.size() && frontier(graph).depth() == stage.frontier.depth() ? stage : refine(graph, stage, levelSeed)).solve(finest, seed).solution;
  }

  private Coarsener<WeightedGraph, Stage> coarsener(long goal) {
    return (graph, seed) -> {
      X.t("other");
      Contraction next = new GraphCoarsener(capacities.total(), goal, frontier(graph)).coarsen(graph, seed);
      return next == null ? null : next.carrying(stage -> stage.solution.parts(), (stage, parts) -> new Stage(stage.frontier, Solution.unscored(parts)));
    };
  }

  private Frontier frontier(WeightedGraph graph) {
    return Frontier.within(tree, graph.total() == finest.total() ? tree.leaves() : Math.max(2, graph.total() / EACH));
  }

  private Stage compete(WeightedGraph coarsest, long seed) {
    X.t("other"); X.pre("trial");
    Frontier frontier = frontier(coarsest);
    int trials = frontier.size() > X.i("several", 32) ? Math.max(1, effort.trials() / 2) : effort.trials();
    int[] parts = BlockSplitter.compete(coarsest, trials, (whole, trial) ->
      new Multilevel<WeightedGraph, Stage>(coarsener(SPLIT_LEAST), (smallest, unused) -> new Stage(Frontier.within(tree, 1), Solution.unscored(new int[smallest.size()])),
        (graph, depth, stage, levelSeed) -> refine(graph, stage, levelSeed)).solve(whole, Hashes.of(seed, 1 + trial)).solution);
    X.t("trial"); X.pre("");
    return new Stage(frontier, Solution.unscored(parts));
  }

  private Stage refine(WeightedGraph level, Stage stage, long seed) {
    Frontier frontier = frontier(level);
    Capacities limits = frontier.capacities(capacities);
    Capacities loose = level.total() == finest.total() ? limits : limits.loosenedFor(level.total());
    WeightedGraph graph = level.anchored(frontier.anchors(level.anchors()));
    Frontier before = stage.frontier;
    int[] parts = stage.solution.parts();
    if (frontier.depth() > before.depth()) {
      X.t("proj");
      parts = BlockSplitter.splitEach(graph, parts, before.size(), (block, subgraph) ->
        RecursiveBisector.parts(subgraph, frontier, frontier.nodeOf(before.bounds()[block]), frontier.nodeOf(before.bounds()[block + 1] - 1) + 1, loose, frontier.size() > X.i("oneTry", 128) ? 1 : effort.tries(), Hashes.of(seed, block)));
      X.t("split");
    }
    return new Stage(frontier, new EdgeCutRefiner(effort).refine(graph, loose, parts, seed));
  }
}
