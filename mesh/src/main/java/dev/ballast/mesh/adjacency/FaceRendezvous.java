package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.table.ElementTable;
import dev.ballast.mesh.table.Marks;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.table.Migration;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import dev.ballast.plan.columns.Shipment;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Matches faces across ranks. A copy of each element visits the homes of its faces, meets the
 * others that share them, and returns with their ids. Copies are far fewer than faces.
 */
final class FaceRendezvous {
  private final Group group;
  private final MeshTable mesh;

  /** For each copy, the element that it is of. Ascending. */
  private final IntArrayList originals = new IntArrayList();

  private FaceRendezvous(Group group, MeshTable mesh) {
    this.group = group;
    this.mesh = mesh;
  }

  /** Collective. */
  static SharedFaces match(Group group, MeshTable mesh) {
    return new FaceRendezvous(group, mesh).match();
  }

  private SharedFaces match() {
    int[] homes = group.agree(this::listCopies);
    try (Shipment copies = Shipment.sending(group, group.agree(originals::toIntArray), homes)) {
      SharedFaces met = matchAtHome(copies);
      Lists<long[]> neighbours = met.neighbours().moveBack(group, copies.plan());
      byte[] sides = met.sides().moveBack(group, copies.plan()).values();
      // An element's copies lie side by side, so their lists come back already joined into its row.
      int[] offsets = group.agree(() -> rowOffsets(neighbours));
      return new SharedFaces(
          new Lists<>(ArrayKind.LONGS, offsets, neighbours.values()),
          new Lists<>(ArrayKind.BYTES, offsets, sides));
    }
  }

  /** Fills {@link #originals}, and returns each copy's destination. */
  private int[] listCopies() {
    FaceHomes faces = new FaceHomes(mesh, group.size());
    IntArrayList destinations = new IntArrayList();
    int[] lastVisitor = new int[group.size()];
    Arrays.fill(lastVisitor, -1);
    for (int element = 0; element < mesh.size(); element++) {
      for (int[] face : mesh.elements().shape(element).sides()) {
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

  private SharedFaces matchAtHome(Shipment copies) {
    MeshTable visitors = Migration.move(copies, group.agree(this::bareCorners));
    return group.agree(() -> FaceMatcher.match(visitors, group.rank(), group.size()));
  }

  /** Returns the mesh without its marks, and without nodes of higher order. */
  private MeshTable bareCorners() {
    ElementTable elements = mesh.elements();
    int[] offsets =
        Rows.offsets(
            IntStream.range(0, mesh.size()).map(at -> elements.shape(at).corners()).toArray());
    Lists<int[]> corners = elements.nodes();
    if (!Arrays.equals(offsets, corners.offsets())) {
      corners = new Lists<>(ArrayKind.INTS, offsets, new int[offsets[mesh.size()]]);
      for (int element = 0; element < mesh.size(); element++) {
        System.arraycopy(
            elements.nodes().values(),
            elements.nodes().start(element),
            corners.values(),
            offsets[element],
            corners.size(element));
      }
    }
    return mesh.with(
        new ElementTable(elements.ids(), elements.shapes(), corners, Marks.none(mesh.size())));
  }

  private int[] rowOffsets(Lists<long[]> ofCopies) {
    int[] degrees = new int[mesh.size()];
    for (int copy = 0; copy < originals.size(); copy++) {
      degrees[originals.getInt(copy)] += ofCopies.size(copy);
    }
    return Rows.offsets(degrees);
  }
}
