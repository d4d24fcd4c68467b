package dev.ballast.loadbalance.geometric;

import dev.ballast.loadbalance.geometric.Ordering.Axis;
import dev.ballast.loadbalance.input.PartTree;
import dev.ballast.loadbalance.input.Targets;
import dev.ballast.loadbalance.input.Units;
import dev.ballast.transport.Reduction;
import java.util.ArrayList;
import java.util.List;

/**
 * Halves the run of leaves, and the points with it, until each cell has one leaf. It goes level by
 * level so that a level's cells share their reductions. The tree's shape is the {@link PartTree}'s.
 */
final class RecursiveBisection {
  private final Units units;
  private final Points points;
  private final Ordering ordering;
  private final CutFinder finder;
  private final CutTree tree;
  private final int[] leaves;

  RecursiveBisection(Units units, Targets targets, Points points, Ordering ordering) {
    this.units = units;
    this.points = points;
    this.ordering = ordering;
    finder = new CutFinder(units.comm(), points, ordering, targets);
    tree = new CutTree(targets.tree());
    leaves = new int[points.size()];
  }

  /** Collective: returns each local unit's leaf. */
  int[] run() {
    long weight = units.comm().allReduce(points.totalWeight(), Reduction.SUM);
    List<Cell> level = new ArrayList<>();
    place(new Cell(tree.shape(), 0, tree.leaves(), 0, points.size(), units.total(), weight), level);
    while (!level.isEmpty()) {
      level = split(level);
    }
    return leaves;
  }

  CutTree tree() {
    return tree;
  }

  /** Collective: cuts every cell of a level, and returns the next level. */
  private List<Cell> split(List<Cell> level) {
    List<Axis> axes = ordering.choose(level);
    Cut[] cuts = finder.find(level, axes);
    List<Cell> next = new ArrayList<>();
    for (int i = 0; i < cuts.length; i++) {
      Cell cell = level.get(i);
      tree.set(cell.cut(), cuts[i]);
      int middle = points.split(cell, axes.get(i).keys, cuts[i]);
      place(cell.lower(cuts[i], middle), next);
      place(cell.upper(cuts[i], middle), next);
    }
    return next;
  }

  /** Settles a cell that needs no cut, or adds it to a level. */
  private void place(Cell cell, List<Cell> level) {
    if (cell.parts() == 1 || cell.count() <= 1) {
      points.assign(cell, leaves);
    } else {
      level.add(cell);
    }
  }
}
