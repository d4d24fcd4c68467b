package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.table.IdIndex;
import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Shipment;
import dev.ballast.plan.ids.Homes;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** Keeps each open face at the homes of its corners' classes, where other faces can look for it. */
final class FaceDirectory {
  /**
   * Comparisons grow with the square of a node's faces. Past this, its faces meet at their other
   * corners.
   */
  private static final int MAX_FACES_AT_A_NODE = 1024;

  private final Group group;
  private final OpenFaces residents;
  private final IdIndex classes = new IdIndex();

  /** For each class whose home this is, its corners: a resident times four, plus the corner. */
  private final Buckets corners;

  private final FaceOverlap overlap = new FaceOverlap();

  /** Collective. */
  FaceDirectory(Group group, OpenFaces open) {
    this.group = group;
    IntArrayList faces = new IntArrayList();
    int[] homes = group.agree(() -> listHomes(open, faces));
    try (Shipment shipment = Shipment.sending(group, faces.toIntArray(), homes)) {
      residents = open.carriedBy(shipment);
    }
    corners = group.agree(this::fileCorners);
  }

  private int[] listHomes(OpenFaces open, IntArrayList faces) {
    IntArrayList homes = new IntArrayList();
    int[] lastVisitor = new int[group.size()];
    Arrays.fill(lastVisitor, -1);
    for (int face = 0; face < open.size(); face++) {
      for (int corner = 0; corner < open.corners(face); corner++) {
        int home = Homes.of(open.nodeClass(face, corner), group.size());
        if (lastVisitor[home] != face) {
          lastVisitor[home] = face;
          faces.add(face);
          homes.add(home);
        }
      }
    }
    return homes.toIntArray();
  }

  private Buckets fileCorners() {
    int[] slots = ArrayKind.INTS.allocate((long) ReferenceCell.MAX_SIDE_CORNERS * residents.size());
    for (int at = 0; at < slots.length; at++) {
      long nodeClass = residents.nodeClass(face(at), corner(at));
      boolean here =
          corner(at) < residents.corners(face(at))
              && Homes.of(nodeClass, group.size()) == group.rank();
      slots[at] = here ? classes.intern(nodeClass) : -1;
    }
    return Buckets.byKey(slots, classes.size());
  }

  private static int face(int filed) {
    return filed / ReferenceCell.MAX_SIDE_CORNERS;
  }

  private static int corner(int filed) {
    return filed % ReferenceCell.MAX_SIDE_CORNERS;
  }

  /** Collective: tells each face of those that overlap it and share a node, or a node's image. */
  Sightings compareResidents() {
    Sightings seen = new Sightings();
    group.check(
        () -> {
          for (int slot = 0; slot < corners.count(); slot++) {
            for (int at = corners.start(slot); at < end(slot); at++) {
              for (int later = at + 1; later < end(slot); later++) {
                compareAtCorners(corners.value(at), corners.value(later), seen);
              }
            }
          }
        });
    return seen.deliver(group);
  }

  private void compareAtCorners(int one, int other, Sightings seen) {
    if (FaceOverlap.mayOverlap(residents, face(one), residents, face(other))) {
      Vector shift =
          residents
              .point(face(one), corner(one))
              .minus(residents.point(face(other), corner(other)));
      compare(residents, face(one), face(other), shift, seen);
    }
  }

  /** Collective: looks round a class of nodes for each of some faces, at a known shift. */
  Sightings search(OpenFaces open, int[] faces, long[] nodeClasses, double[] shifts) {
    Sightings seen = new Sightings();
    try (Shipment shipment = Shipment.sending(group, faces, Homes.of(nodeClasses, group.size()))) {
      OpenFaces visitors = open.carriedBy(shipment);
      long[] wanted = ArrayKind.LONGS.forward(group, shipment.plan(), nodeClasses, 1);
      double[] moved = ArrayKind.DOUBLES.forward(group, shipment.plan(), shifts, 3);
      group.check(
          () -> {
            for (int visitor = 0; visitor < wanted.length; visitor++) {
              int slot = classes.find(wanted[visitor]);
              for (int at = corners.start(slot); at < end(slot); at++) {
                if (FaceOverlap.mayOverlap(visitors, visitor, residents, face(corners.value(at)))) {
                  compare(
                      visitors,
                      visitor,
                      face(corners.value(at)),
                      Vector.at(moved, 3 * visitor),
                      seen);
                }
              }
            }
          });
    }
    return seen.deliver(group);
  }

  private int end(int slot) {
    return corners.size(slot) > MAX_FACES_AT_A_NODE ? corners.start(slot) : corners.end(slot);
  }

  private void compare(OpenFaces faces, int face, int resident, Vector shift, Sightings seen) {
    int verdict = overlap.judge(faces, face, residents, resident, shift);
    if (verdict != FaceOverlap.APART) {
      Vector back = Vector.ZERO.minus(shift);
      seen.add(faces, face, residents, resident, verdict, shift);
      seen.add(
          residents,
          resident,
          faces,
          face,
          overlap.judge(residents, resident, faces, face, back),
          back);
    }
  }
}
