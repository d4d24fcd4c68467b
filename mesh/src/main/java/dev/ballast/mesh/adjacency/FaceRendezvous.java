package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.table.Marks;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.table.Migration;
import dev.ballast.mesh.table.Rendezvous;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Shipment;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Matches faces across ranks. A face with a corner that no other rank has is matched where it is,
 * which on a partitioned mesh is nearly all. For the others, a copy of each element visits the
 * homes of its faces, meets those that share them, and returns with their ids.
 */
final class FaceRendezvous {
  private final Group group;
  private final MeshTable mesh;

  /** For each element, a bit for each face that is matched here. */
  private byte[] local = {};

  /**
   * For each copy, the element that it is of, ascending, and a bit for each face that it goes for.
   */
  private final IntArrayList originals = new IntArrayList();

  private byte[] errands = {};

  private FaceRendezvous(Group group, MeshTable mesh) {
    this.group = group;
    this.mesh = mesh;
  }

  /** Collective. */
  static SharedFaces match(Group group, MeshTable mesh) {
    return new FaceRendezvous(group, mesh).match();
  }

  private SharedFaces match() {
    int[] holders;
    try (Rendezvous nodes = new Rendezvous(group, mesh.nodes().ids())) {
      holders = nodes.visitorCounts();
    }
    int[] homes = group.agree(() -> listCopies(holders));
    SharedFaces far;
    try (Shipment copies = Shipment.sending(group, group.agree(originals::toIntArray), homes)) {
      SharedFaces met = matchAtHome(copies);
      far =
          new SharedFaces(
              met.neighbours().moveBack(group, copies.plan()),
              met.sides().moveBack(group, copies.plan()));
    }
    return group.agree(() -> FaceMatcher.match(mesh, local).with(far, originals.elements()));
  }

  /** Chooses where each face is matched, and returns each copy's destination. */
  private int[] listCopies(int[] holders) {
    FaceHomes faces = new FaceHomes(mesh, holders, group.size());
    IntArrayList destinations = new IntArrayList();
    local = new byte[mesh.size()];
    int[] lastCopy = new int[group.size()];
    Arrays.fill(lastCopy, -1);
    for (int element = 0; element < local.length; element++) {
      int firstCopy = originals.size();
      int[][] sides = mesh.elements().shape(element).sides();
      for (int side = 0; side < sides.length; side++) {
        int home = faces.home(element, sides[side]);
        if (home == FaceHomes.HERE) {
          local[element] |= (byte) (1 << side);
          continue;
        }
        if (lastCopy[home] < firstCopy) {
          lastCopy[home] = originals.size();
          originals.add(element);
          errands = ByteArrays.grow(errands, originals.size());
          destinations.add(home);
        }
        errands[lastCopy[home]] |= (byte) (1 << side);
      }
    }
    return destinations.toIntArray();
  }

  private SharedFaces matchAtHome(Shipment copies) {
    MeshTable visitors =
        Migration.move(
            copies,
            group.agree(() -> mesh.with(mesh.elements().withMarks(Marks.none(mesh.size())))));
    byte[] wanted = ArrayKind.BYTES.forward(group, copies.plan(), errands, 1);
    return group.agree(() -> FaceMatcher.match(visitors, wanted));
  }
}
