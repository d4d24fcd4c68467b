package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.table.ElementTable;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.table.Rendezvous;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * The <em>star</em> of each of a rank's nodes: the elements, on any rank, round it or its images.
 */
final class NodeNeighbours {
  /** Edges grow with the square of the elements round a node, so there has to be a limit. */
  private static final int MAX_ELEMENTS_ON_A_NODE = 10_000;

  // Each element of a star.
  private static final int ID = 0;
  private static final int DIMENSION = 1;
  private static final int WIDTH = 2;

  private static final double[] NO_SHIFT = new double[3];

  private final ElementTable elements;
  private final Lists<long[]> stars;

  private NodeNeighbours(Group group, MeshTable mesh, Rendezvous homes, IntPredicate wanted) {
    elements = mesh.elements();
    stars = homes.joined(group.agree(() -> localStars(mesh, wanted)));
    group.check(
        () -> {
          for (int node = 0; node < mesh.nodes().size(); node++) {
            if (stars.size(node) > MAX_ELEMENTS_ON_A_NODE) {
              throw new IllegalArgumentException(
                  "more than %d elements share node %d"
                      .formatted(MAX_ELEMENTS_ON_A_NODE, mesh.nodes().ids()[node]));
            }
          }
        });
  }

  /** Collective. */
  static NodeNeighbours ofAll(Group group, MeshTable mesh, NodeClasses classes) {
    try (Rendezvous homes = new Rendezvous(group, classes.ofEachNode())) {
      return new NodeNeighbours(group, mesh, homes, node -> true);
    }
  }

  /**
   * Collective: joins two elements of different dimensions if they share enough nodes for a side of
   * the lower: one for a beam, and two for a shell.
   */
  static void joinDimensions(Group group, MeshTable mesh, Joins.Builder joins) {
    try (Rendezvous homes = new Rendezvous(group, mesh.nodes().ids())) {
      long[] lowest = homes.least(group.agree(() -> leastAtNodes(mesh, 1)));
      long[] minusHighest = homes.least(group.agree(() -> leastAtNodes(mesh, -1)));
      NodeNeighbours junctions =
          new NodeNeighbours(group, mesh, homes, node -> lowest[node] != -minusHighest[node]);
      group.check(() -> junctions.addJoins(joins));
    }
  }

  /** Returns for each node the least of its elements' dimensions, each times a sign. */
  private static long[] leastAtNodes(MeshTable mesh, int sign) {
    ElementTable elements = mesh.elements();
    long[] least = new long[mesh.nodes().size()];
    Arrays.fill(least, Long.MAX_VALUE);
    for (int element = 0; element < elements.size(); element++) {
      for (int position = 0; position < elements.nodes().size(element); position++) {
        int node = elements.node(element, position);
        least[node] = Math.min(least[node], (long) sign * elements.shape(element).dimension());
      }
    }
    return least;
  }

  private static Lists<long[]> localStars(MeshTable mesh, IntPredicate wanted) {
    Buckets byNode = mesh.elements().byNode(mesh.nodes().size());
    int[] offsets = new int[byNode.count() + 1];
    LongArrayList values = new LongArrayList();
    for (int node = 0; node < byNode.count(); node++) {
      for (int at = byNode.start(node); wanted.test(node) && at < byNode.end(node); at++) {
        // A collapsed element repeats a node, which counts once.
        if (at == byNode.start(node) || byNode.value(at) != byNode.value(at - 1)) {
          values.add(mesh.elements().ids()[byNode.value(at)]);
          values.add(mesh.elements().shape(byNode.value(at)).dimension());
        }
      }
      offsets[node + 1] = values.size() / WIDTH;
    }
    return new Lists<>(ArrayKind.LONGS, offsets, values.elements(), WIDTH);
  }

  /** Adds the ids round each of an element's nodes, with repeats. */
  void addRound(int element, LongArrayList ids) {
    for (int position = 0; position < elements.nodes().size(element); position++) {
      int node = elements.node(element, position);
      for (int at = stars.start(node); at < stars.end(node); at++) {
        ids.add(stars.values()[WIDTH * at + ID]);
      }
    }
  }

  private void addJoins(Joins.Builder joins) {
    Long2IntOpenHashMap sharedNodes = new Long2IntOpenHashMap();
    for (int element = 0; element < elements.size(); element++) {
      int own = elements.shape(element).dimension();
      sharedNodes.clear();
      sharedNodes.trim(Hash.DEFAULT_INITIAL_SIZE);
      for (int position = 0; position < elements.nodes().size(element); position++) {
        int node = elements.node(element, position);
        for (int at = stars.start(node);
            at < stars.end(node) && elements.positionOf(node, element, position) < 0;
            at++) {
          long id = stars.values()[WIDTH * at + ID];
          long theirs = stars.values()[WIDTH * at + DIMENSION];
          if (theirs != own && sharedNodes.addTo(id, 1) + 1 == Math.min(own, theirs)) {
            joins.add(element, id, Sides.of(Sides.NONE, Sides.NONE), NO_SHIFT, 0);
          }
        }
      }
    }
  }
}
