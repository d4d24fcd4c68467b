package dev.ballast.loadbalance.edgecut.initial;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.input.Targets;
import dev.ballast.loadbalance.multilevel.Anchors;
import dev.ballast.loadbalance.multilevel.Capacities;
import dev.ballast.loadbalance.rebalance.Renumbering;
import dev.ballast.transport.Internal;
import java.util.Arrays;

/**
 * Gives a trial's coarsest graph its parts. In a repartition the trials take turns to start from
 * where the vertices are, from a split that heeds that, and from one that does not.
 *
 * @param migrating whether vertices that are not fixed have anchors too
 * @param tries of each bisection
 */
@Internal
public record InitialParts(Targets targets, boolean migrating, int tries) {
  public InitialParts withOneTry() {
    return new InitialParts(targets, migrating, 1);
  }

  /** Returns the part of each vertex of a graph that is all on this rank. */
  public int[] of(WeightedGraph graph, Capacities capacities, int trial, long seed) {
    if (!migrating) {
      return RecursiveBisector.parts(graph, capacities, tries, seed);
    }
    return switch (trial % 4) {
      case 1 -> RecursiveBisector.parts(graph, capacities, tries, seed);
      case 2 ->
          renumbered(
              graph,
              RecursiveBisector.parts(
                  graph.anchored(graph.anchors().onlyFixed()), capacities, tries, seed));
      default -> anchorsOr(graph.anchors(), RecursiveBisector.parts(graph, capacities, 1, seed));
    };
  }

  /** Returns the anchors, and the given part for each vertex that has none. */
  private static int[] anchorsOr(Anchors anchors, int[] parts) {
    Arrays.setAll(
        parts,
        vertex -> anchors.part(vertex) == Anchors.NO_PART ? parts[vertex] : anchors.part(vertex));
    return parts;
  }

  /** Returns the parts renumbered so that the most pull is at home. Fixed vertices stay. */
  private int[] renumbered(WeightedGraph graph, int[] parts) {
    Anchors anchors = graph.anchors();
    int[] partOfLeaf = targets.partOfEachLeaf();
    int[] homes = new int[parts.length];
    Arrays.setAll(
        homes,
        vertex ->
            anchors.part(vertex) == Anchors.NO_PART
                ? Anchors.NO_PART
                : partOfLeaf[anchors.part(vertex)]);
    int[] names =
        Renumbering.partOfEachLeaf(
            graph.group(),
            vertex -> anchors.isFixed(vertex) ? 0 : anchors.pull(vertex),
            parts,
            homes,
            targets);
    Arrays.setAll(
        parts,
        vertex ->
            anchors.isFixed(vertex)
                ? anchors.part(vertex)
                : Arrays.binarySearch(partOfLeaf, names[parts[vertex]]));
    return parts;
  }
}
