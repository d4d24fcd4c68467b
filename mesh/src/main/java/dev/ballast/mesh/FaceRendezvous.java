package dev.ballast.mesh;

import dev.ballast.mesh.Mesh.Elements;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Matches faces across ranks. A copy of each element visits the homes of its faces, meets the
 * others that share them, and returns with their ids. Copies are far fewer than faces.
 */
final class FaceRendezvous {
  private final Communicator comm;
  private final Group group;
  private final Mesh mesh;

  /** For each copy, the element that it is of. Ascending. */
  private final IntArrayList originals = new IntArrayList();

  private FaceRendezvous(Communicator comm, Mesh mesh) {
    this.comm = comm;
    this.group = Group.of(comm);
    this.mesh = mesh;
  }

  /** Collective: returns each element's neighbours, unsorted and perhaps repeated. */
  static DualGraph match(Communicator comm, Mesh mesh) {
    return new FaceRendezvous(comm, mesh).match();
  }

  private DualGraph match() {
    try (CommPlan plan = CommPlan.create(comm, group.agree(this::listCopies))) {
      return bringBack(plan, matchAtHome(plan));
    }
  }

  /** Fills {@link #originals}, and returns each copy's destination. */
  private int[] listCopies() {
    Faces faces = new Faces(mesh, comm.size());
    IntArrayList destinations = new IntArrayList();
    int[] lastVisitor = new int[comm.size()];
    Arrays.fill(lastVisitor, -1);
    for (int element = 0; element < mesh.elementCount(); element++) {
      for (int[] face : mesh.shape(element).faces()) {
        int home = faces.home(element, face);
        if (lastVisitor[home] != element) {
          lastVisitor[home] = element;
          originals.add(element);
          destinations.add(home);
        }
      }
    }
    return destinations.toIntArray();
  }

  private DualGraph matchAtHome(CommPlan plan) {
    Mesh visitors = Migration.move(comm, group.agree(this::copyCorners), plan);
    return group.agree(() -> FaceMatcher.match(visitors, comm.rank(), comm.size()));
  }

  private Mesh copyCorners() {
    int count = originals.size();
    long[] ids = new long[count];
    byte[] shapes = new byte[count];
    int[] offsets = new int[count + 1];
    for (int copy = 0; copy < count; copy++) {
      Shape shape = mesh.shape(originals.getInt(copy));
      ids[copy] = mesh.elementId(originals.getInt(copy));
      shapes[copy] = shape.code();
      offsets[copy + 1] = Mesh.arrayLength((long) offsets[copy] + shape.corners());
    }
    int[] corners = new int[offsets[count]];
    for (int copy = 0; copy < count; copy++) {
      int from = mesh.elements.offsets()[originals.getInt(copy)];
      int length = offsets[copy + 1] - offsets[copy];
      System.arraycopy(mesh.elements.connectivity(), from, corners, offsets[copy], length);
    }
    return new Mesh(new Elements(ids, shapes, offsets, corners), mesh.nodes);
  }

  private DualGraph bringBack(CommPlan plan, DualGraph met) {
    int[] metCounts = group.agree(() -> Rows.sizes(met.offsets()));
    int[] copyCounts = group.agree(() -> new int[originals.size()]);
    plan.doReverse(metCounts, 1, copyCounts);

    // An element's copies lie side by side, so their lists come back already joined into its row.
    int[] offsets = group.agree(() -> rowOffsets(copyCounts));
    long[] neighbours = group.agree(() -> new long[offsets[mesh.elementCount()]]);
    try (CommPlan sized = plan.resizeReverse(metCounts)) {
      sized.doReverse(met.neighbours(), 1, neighbours);
    }
    return new DualGraph(offsets, neighbours);
  }

  private int[] rowOffsets(int[] copyCounts) {
    int[] degrees = new int[mesh.elementCount()];
    for (int copy = 0; copy < copyCounts.length; copy++) {
      degrees[originals.getInt(copy)] += copyCounts[copy];
    }
    return Rows.offsets(degrees);
  }
}
