package dev.ballast.mesh.table;

import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.IdSpace;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;

/** Checks that the ranks' meshes are parts of one mesh. */
@Internal
public final class Consistency {
  private Consistency() {}

  /**
   * Collective: returns this rank's mesh with the tags of all ranks. It throws on every rank if two
   * elements have one id, a node has two positions, or the dimensions differ unasked.
   */
  public static MeshTable check(Group group, MeshTable mesh) {
    int dimension = group.agree(() -> mesh.elements().dimension());
    boolean mixed = group.allReduce(mesh.mixed() ? 1 : 0, Reduction.MAX) > 0;
    long highest = group.allReduce(dimension, Reduction.MAX);
    group.check(
        () -> {
          if (!mixed && mesh.size() > 0 && dimension != highest) {
            throw new IllegalArgumentException(
                "the elements have dimension %d, but another rank's have %d"
                    .formatted(dimension, highest));
          }
        });
    IdSpace.ofDistinct(group, mesh.elements().ids());
    if (group.allReduce(mesh.size() > 0 ? 1 : 0, Reduction.SUM) > 1) {
      requireOnePositionEach(group, mesh.nodes());
    }
    return new MeshTable(mesh.elements(), mesh.nodes(), mesh.tags().ofAllRanks(group), mixed);
  }

  /** A node's home means nothing to the user, so a rank that gave the node takes the blame. */
  private static void requireOnePositionEach(Group group, NodeTable nodes) {
    try (Rendezvous homes = new Rendezvous(group, nodes.ids())) {
      double[] arrived = ArrayKind.DOUBLES.forward(group, homes.plan(), nodes.coordinates(), 3);
      int[] rivals =
          ArrayKind.INTS.reverse(group, homes.plan(), group.agree(() -> rivals(homes, arrived)), 1);
      group.check(
          () -> {
            for (int node = 0; node < rivals.length; node++) {
              if (rivals[node] >= 0) {
                throw new IllegalArgumentException(
                    "node %d is at (%s, %s, %s), but elsewhere on rank %d"
                        .formatted(
                            nodes.ids()[node],
                            nodes.coordinate(node, 0),
                            nodes.coordinate(node, 1),
                            nodes.coordinate(node, 2),
                            rivals[node]));
              }
            }
          });
    }
  }

  /** Returns for each visitor the first rank to name its node, if that put it elsewhere, or -1. */
  private static int[] rivals(Rendezvous homes, double[] positions) {
    int[] sources = homes.plan().sources();
    Buckets visitors = Buckets.byKey(homes.slots(), homes.slotCount());
    int[] rivals = new int[sources.length];
    for (int visitor = 0; visitor < rivals.length; visitor++) {
      int first = visitors.value(visitors.start(homes.slots()[visitor]));
      boolean same = true;
      for (int axis = 0; axis < 3; axis++) {
        same &= positions[3 * visitor + axis] == positions[3 * first + axis];
      }
      rivals[visitor] = same ? -1 : sources[first];
    }
    return rivals;
  }
}
