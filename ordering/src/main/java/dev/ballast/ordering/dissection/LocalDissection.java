package dev.ballast.ordering.dissection;

import dev.ballast.ordering.separator.BreadthFirst;
import dev.ballast.ordering.separator.LocalGraph;
import dev.ballast.ordering.separator.Separation;
import dev.ballast.ordering.separator.Separators;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Rows;
import java.util.function.Consumer;

/**
 * Orders a piece that is all on one rank: both sides of a separator first, each in the same way,
 * and then the separator (George, 1973). It takes O(log n) times the time of finding one.
 */
final class LocalDissection {
  /** The most vertices that are ordered without a separator. */
  private static final int LEAF = 100;

  private final LocalGraph whole;
  private final Subtree root;
  private final Strategy strategy;
  private final Consumer<Subtree> tree;
  private final MinimumFill leaves;
  private final int[] offsets;
  private int filled;

  private LocalDissection(
      LocalGraph whole, Subtree root, Strategy strategy, Consumer<Subtree> tree) {
    this.whole = whole;
    this.root = root;
    this.strategy = strategy;
    this.tree = tree;
    leaves = new MinimumFill(whole);
    offsets = new int[whole.size()];
  }

  /**
   * Returns how far each vertex lies from the root's first position, and reports each subtree, the
   * root included.
   */
  static int[] order(LocalGraph graph, Subtree root, Strategy strategy, Consumer<Subtree> tree) {
    // Neighbours lie close in memory once they are numbered by a search.
    BreadthFirst search = new BreadthFirst(graph, new byte[graph.size()], 0);
    LocalGraph whole = search.induced();
    LocalDissection dissection = new LocalDissection(whole, root, strategy, tree);
    dissection.dissect(whole, Rows.range(0, whole.size()), root.depth());
    int[] vertices = search.vertices();
    int[] offsets = new int[vertices.length];
    for (int at = 0; at < vertices.length; at++) {
      offsets[vertices[at]] = dissection.offsets[at];
    }
    return offsets;
  }

  /** Takes each vertex's number in the whole piece. */
  private void dissect(LocalGraph graph, int[] names, int depth) {
    Subtree subtree = Subtree.unsplit(root.first() + filled, graph.totalWeight(), depth);
    if (graph.size() <= LEAF) {
      for (int vertex : leaves.order(names)) {
        place(vertex);
      }
      tree.accept(subtree);
      return;
    }
    byte[] sides =
        Separators.find(graph, strategy.tries(subtree.weight()), strategy.seedOf(subtree)).sides();
    for (int side = 0; side < Separation.SEPARATOR; side++) {
      BreadthFirst half = new BreadthFirst(graph, sides, side);
      int[] vertices = half.vertices();
      if (vertices.length > 0) {
        dissect(half.induced(), ArrayKind.INTS.select(names, vertices, 1), depth + 1);
      }
    }
    tree.accept(subtree.split(root.first() + filled - subtree.first()));
    for (int vertex = 0; vertex < sides.length; vertex++) {
      if (sides[vertex] == Separation.SEPARATOR) {
        place(names[vertex]);
      }
    }
  }

  private void place(int vertex) {
    offsets[vertex] = filled;
    filled += (int) whole.weights()[vertex];
  }
}
