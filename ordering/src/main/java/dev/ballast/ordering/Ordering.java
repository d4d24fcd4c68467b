package dev.ballast.ordering;

import dev.ballast.loadbalance.graph.Neighbourhood;
import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.loadbalance.graph.StarForest;
import dev.ballast.ordering.dissection.Dissection;
import dev.ballast.ordering.fill.SymbolicFactor;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import java.util.List;

/**
 * One rank's side of a {@link NestedDissection}. Positions count from 0 through all ranks' objects.
 * The caller owns the arrays.
 */
public final class Ordering {
  private final long[] positions;
  private final long firstPosition;
  private final long[] inverse;
  private final SeparatorTree tree;
  private final SymbolicFactor.Cost cost;
  private final List<String> warnings;

  /** Collective. */
  Ordering(Neighbourhood graph, long[] ids, Dissection dissection) {
    Ownership runs = graph.halo().ownership();
    Group group = runs.group();
    positions = dissection.positions();
    firstPosition = runs.address(0);
    inverse = group.agree(() -> new long[ids.length]);
    try (StarForest places = runs.visit(positions)) {
      places.bring(ids, Reduction.SUM, inverse);
    }
    tree = new SeparatorTree(group, dissection.reported());
    cost = SymbolicFactor.cost(graph.edges(), dissection);
    warnings = graph.warnings();
  }

  /** Returns the new position of each of this rank's objects, in the workload's order. */
  public long[] positions() {
    return positions;
  }

  /**
   * Returns the ids of the objects at a run of positions from {@link #firstPosition}. The run is as
   * long as this rank's workload, and the ranks' runs follow one another.
   */
  public long[] inverse() {
    return inverse;
  }

  /** Returns the position of the first id in this rank's run of the {@link #inverse}. */
  public long firstPosition() {
    return firstPosition;
  }

  /**
   * Returns the separators, down to the {@linkplain NestedDissection.Builder#treeDepth depth} asked
   * for.
   */
  public SeparatorTree tree() {
    return tree;
  }

  /** Returns the nonzeros below the diagonal of the Cholesky factor in this order. */
  public long nonzeros() {
    return cost.nonzeros();
  }

  /**
   * Returns the work of factorising, as METIS counts it: the sum of c (c - 1) over the factor's
   * columns, where c is a column's {@link #nonzeros}.
   */
  public double operations() {
    return cost.operations();
  }

  /** Returns what had to be mended in the workload, the same on every rank. */
  public List<String> warnings() {
    return warnings;
  }
}
