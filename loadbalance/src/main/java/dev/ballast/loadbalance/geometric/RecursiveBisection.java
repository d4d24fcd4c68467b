package dev.ballast.loadbalance.geometric;

import dev.ballast.loadbalance.geometric.Ordering.Axis;
import dev.ballast.loadbalance.input.Input;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import java.util.ArrayList;
import java.util.List;

/**
 * Halves the run of parts, and the points with it, until each cell has one part. It goes level by
 * level so that a level's cells share their reductions. The tree's shape follows from the number of
 * parts alone.
 */
public final class RecursiveBisection {
  private final Points points;
  private final Ordering ordering;
  private final CutFinder finder;
  private final int[] parts;

  private RecursiveBisection(Communicator comm, Points points, Ordering ordering, int[] parts) {
    this.points = points;
    this.ordering = ordering;
    this.finder = new CutFinder(comm, points, ordering);
    this.parts = parts;
  }

  /** Collective: returns each local object's part by recursive coordinate bisection. */
  public static int[] alongAxes(Input input, int partCount) {
    if (input.dimensions() == 0 && input.total() > 0) {
      throw new IllegalArgumentException("RCB needs coordinates, but the workload has none");
    }
    Communicator comm = input.comm();
    Points points = Group.of(comm).agree(() -> Points.ofCoordinates(input));
    return divide(input, points, new LongestSide(comm, points), partCount);
  }

  private static int[] divide(Input input, Points points, Ordering ordering, int partCount) {
    Communicator comm = input.comm();
    int[] parts = Group.of(comm).agree(() -> new int[points.size()]);
    long weight = comm.allReduce(points.totalWeight(), Reduction.SUM);
    RecursiveBisection bisection = new RecursiveBisection(comm, points, ordering, parts);
    List<Cell> level = new ArrayList<>();
    bisection.place(new Cell(0, partCount, 0, points.size(), input.total(), weight), level);
    while (!level.isEmpty()) {
      level = bisection.split(level);
    }
    return parts;
  }

  /** Collective: cuts every cell of a level, and returns the next level. */
  private List<Cell> split(List<Cell> level) {
    List<Axis> axes = ordering.choose(level);
    Cut[] cuts = finder.find(level, axes);
    List<Cell> next = new ArrayList<>();
    for (int i = 0; i < cuts.length; i++) {
      Cell cell = level.get(i);
      int middle = points.split(cell, axes.get(i).keys, cuts[i]);
      place(cell.lower(cuts[i], middle), next);
      place(cell.upper(cuts[i], middle), next);
    }
    return next;
  }

  /** Settles a cell that needs no cut, or adds it to a level. */
  private void place(Cell cell, List<Cell> level) {
    if (cell.parts() == 1 || cell.count() <= 1) {
      points.assign(cell, parts);
    } else {
      level.add(cell);
    }
  }
}
