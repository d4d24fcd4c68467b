package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.table.Marks;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.table.Rendezvous;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Each node's <em>class</em>: the least id among the nodes that periodic pairs tie it to, directly
 * or through others, or else its own id.
 */
@Internal
public final class NodeClasses {
  // The lesser of two roles wins where ranks know different pairs of a node.
  private static final long ON_AXIS = 0;
  private static final long ON_SEAM = 1;
  private static final long PAIRED = 2;
  private static final long FREE = 3;

  private final long[] classes;

  /** Empty if no rank has a pair. */
  private final long[] roles;

  private final boolean periodic;

  private NodeClasses(long[] classes, long[] roles, boolean periodic) {
    this.classes = classes;
    this.roles = roles;
    this.periodic = periodic;
  }

  /**
   * Collective: takes a round for each link of the longest chain of pairs, which is three in a box.
   */
  public static NodeClasses of(Group group, MeshTable mesh) {
    long[] ids = mesh.nodes().ids();
    long[] ends = group.agree(() -> endsOfPairs(mesh));
    if (group.allReduce(ends.length, Reduction.MAX) == 0) {
      return new NodeClasses(ids, new long[0], false);
    }
    long[] labels = propagate(group, ends);
    boolean[] onSeam = inClassOfThree(group, ends, labels);
    try (Rendezvous homes = new Rendezvous(group, group.agree(() -> concat(ids, ends)))) {
      long[] classes = homes.least(group.agree(() -> concat(ids, labels)));
      long[] roles = group.agree(() -> new long[classes.length]);
      Arrays.fill(roles, 0, ids.length, FREE);
      for (int end = 0; end < ends.length; end++) {
        roles[ids.length + end] =
            ends[end] == ends[end ^ 1] ? ON_AXIS : onSeam[end] ? ON_SEAM : PAIRED;
      }
      return new NodeClasses(Arrays.copyOf(classes, ids.length), homes.least(roles), true);
    }
  }

  /** Returns the two ids of each pair, side by side. */
  private static long[] endsOfPairs(MeshTable mesh) {
    Marks marks = mesh.elements().marks();
    LongArrayList ends = new LongArrayList();
    for (int element = 0; element < mesh.size(); element++) {
      for (int mark = marks.start(element); mark < marks.end(element); mark++) {
        if (marks.kind(mark) == Marks.PARTNER) {
          ends.add(mesh.nodes().ids()[mesh.elements().node(element, marks.place(mark))]);
          ends.add(marks.value(mark));
        }
      }
    }
    return ends.toLongArray();
  }

  private static long[] propagate(Group group, long[] ends) {
    try (Rendezvous homes = new Rendezvous(group, ends)) {
      for (long[] labels = ends.clone(); ; labels = homes.least(labels)) {
        boolean settled = true;
        for (int end = 0; end < labels.length; end += 2) {
          settled &= labels[end] == labels[end + 1];
          labels[end] = labels[end + 1] = Math.min(labels[end], labels[end + 1]);
        }
        // The first labels have not met yet, so they are settled only if every pair is of one node.
        if (group.allReduce(settled ? 0 : 1, Reduction.MAX) == 0) {
          return labels;
        }
      }
    }
  }

  /** Tells for each end whether its class has at least two nodes besides the least. */
  private static boolean[] inClassOfThree(Group group, long[] ends, long[] labels) {
    long[] others = group.agree(() -> new long[ends.length]);
    Arrays.setAll(others, end -> ends[end] == labels[end] ? Long.MAX_VALUE : ends[end]);
    try (Rendezvous homes = new Rendezvous(group, labels)) {
      long[] second = homes.least(others);
      Arrays.setAll(others, end -> ends[end] > second[end] ? 0 : 1);
      long[] none = homes.least(others);
      boolean[] found = group.agree(() -> new boolean[ends.length]);
      for (int end = 0; end < ends.length; end++) {
        found[end] = none[end] == 0;
      }
      return found;
    }
  }

  private static long[] concat(long[] first, long[] second) {
    return ArrayKind.LONGS.concat(List.of(first, second));
  }

  /** Tells whether any rank has a pair. */
  boolean periodic() {
    return periodic;
  }

  public long[] ofEachNode() {
    return classes;
  }

  boolean isPaired(int node) {
    return periodic && roles[node] != FREE;
  }

  /** Tells whether a node is its own partner, as on the axis of a sector. */
  boolean isOnAxis(int node) {
    return periodic && roles[node] == ON_AXIS;
  }

  /** Tells whether a node has several images, as where two periodic sides meet. */
  boolean isOnSeam(int node) {
    return periodic && roles[node] == ON_SEAM;
  }
}
