package dev.ballast.mesh;

import static java.util.Objects.requireNonNull;

import dev.ballast.mesh.adjacency.Contacts;
import dev.ballast.mesh.table.Consistency;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.plan.columns.Lists;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;

/**
 * For each of a rank's elements, the ids of its neighbours, on any rank. The rows are in the form
 * that a load balancer's {@code Workload} takes.
 *
 * <p>A face is one dimension below its element: the end of a line, the edge of a triangle. Where
 * more than two elements meet at a face, as at the junction of three shells, each is a neighbour of
 * all the others.
 */
public final class DualGraph {
  private final Lists<long[]> rows;

  private DualGraph(Lists<long[]> rows) {
    this.rows = rows;
  }

  /**
   * Collective: as {@link #build(Communicator, Mesh, Adjacency)} with {@link Adjacency#CONFORMING},
   * which is blind to periodic sides and hanging nodes.
   */
  public static DualGraph build(Communicator comm, Mesh mesh) {
    return build(comm, mesh, Adjacency.CONFORMING);
  }

  /**
   * Collective: finds the neighbours of each rank's elements. An element's row is the same however
   * the mesh is spread, and each rank's time and memory are linear in its share of the rows.
   *
   * @throws IllegalArgumentException on every rank, if two elements have one id, two ranks put a
   *     node in different places, the ranks' elements differ in dimension, or more than 1,024 share
   *     a face; where nodes count, also if more than 10,000 share a node
   */
  public static DualGraph build(Communicator comm, Mesh mesh, Adjacency adjacency) {
    Group group = Group.of(comm);
    try (CollectiveCall call =
        group.begin("DualGraph.build", "adjacencies", String.valueOf(adjacency))) {
      group.check(() -> requireNonNull(adjacency, "adjacency"));
      MeshTable table = Consistency.check(group, group.agree(() -> mesh.table()));
      Contacts contacts = Contacts.find(group, table, adjacency == Adjacency.CONFORMING);
      return new DualGraph(contacts.graph(group, table, adjacency == Adjacency.NODE));
    }
  }

  /**
   * Returns where each element's row starts in {@link #neighbours} and, last, where the rows end.
   * The array is not copied: the caller owns it.
   */
  public int[] offsets() {
    return rows.offsets();
  }

  /**
   * Returns the neighbours' ids, each row ascending and without repeats. The array is not copied:
   * the caller owns it.
   */
  public long[] neighbours() {
    return rows.values();
  }
}
