package dev.ballast.mesh;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;

/**
 * For each of a rank's elements, the ids of the elements, on any rank, that share a face with it.
 * The rows are in the form that a load balancer's {@code Workload} takes.
 *
 * <p>A face is one dimension below its element: the end of a line, the edge of a triangle. Faces
 * are the same when their corners have the same ids. Where more than two elements meet at a face,
 * as at the junction of three shells, each is a neighbour of all the others.
 */
public final class DualGraph {
  /** Edges grow with the square of the elements on a face, so there has to be a limit. */
  static final int MAX_ELEMENTS_ON_A_FACE = 1024;

  private final int[] offsets;
  private final long[] neighbours;

  DualGraph(int[] offsets, long[] neighbours) {
    this.offsets = offsets;
    this.neighbours = neighbours;
  }

  /**
   * Collective: finds the neighbours of each rank's elements. An element's row is the same however
   * the mesh is spread, and each rank's time and memory are linear in its share.
   *
   * @throws IllegalArgumentException on every rank, if the ranks' elements differ in dimension or
   *     more than 1,024 share one face
   */
  public static DualGraph build(Communicator comm, Mesh mesh) {
    Group group = Group.of(comm);
    try (CollectiveCall call = group.begin("DualGraph.build")) {
      group.requireSameCall();
      mesh.requireOneDimension(comm);
      DualGraph matched =
          comm.size() == 1
              ? group.agree(() -> FaceMatcher.match(mesh, 0, 1))
              : FaceRendezvous.match(comm, mesh);
      return group.agree(matched::sortRowsAndDropRepeats);
    }
  }

  /**
   * Returns where each element's row starts in {@link #neighbours} and, last, where the rows end.
   * The array is not copied: the caller owns it.
   */
  public int[] offsets() {
    return offsets;
  }

  /**
   * Returns the neighbours' ids, each row ascending and without repeats. The array is not copied:
   * the caller owns it.
   */
  public long[] neighbours() {
    return neighbours;
  }

  /** Reuses this graph's arrays. Repeats come from elements that share several faces. */
  private DualGraph sortRowsAndDropRepeats() {
    int kept = 0;
    int start = 0;
    for (int row = 0; row + 1 < offsets.length; row++) {
      int end = offsets[row + 1];
      Arrays.sort(neighbours, start, end);
      for (int at = start; at < end; at++) {
        if (at == start || neighbours[at] != neighbours[kept - 1]) {
          neighbours[kept++] = neighbours[at];
        }
      }
      offsets[row + 1] = kept;
      start = end;
    }
    return kept == neighbours.length
        ? this
        : new DualGraph(offsets, Arrays.copyOf(neighbours, kept));
  }
}
