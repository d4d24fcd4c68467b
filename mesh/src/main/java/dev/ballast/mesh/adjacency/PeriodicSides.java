package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.table.Rendezvous;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Shipment;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Joins two open faces whose corners are each other's periodic images, whatever the motion between
 * them. In a mesh one or two cells across, several faces have the same classes of nodes; those stay
 * open here, and {@link HangingFaces} tells them apart by where they lie.
 */
final class PeriodicSides {
  private static final int NONE = -1;

  private PeriodicSides() {}

  /** Collective: adds the joins, and returns the faces that stay open. */
  static OpenFaces join(Group group, OpenFaces open, Joins.Builder joins) {
    int[] candidates =
        group.agree(
            () ->
                IntStream.range(0, open.size()).filter(face -> isCandidate(open, face)).toArray());
    long[] keys =
        group.agree(() -> Arrays.stream(candidates).mapToLong(face -> key(open, face)).toArray());
    try (Rendezvous homes = new Rendezvous(group, keys)) {
      Shipment there = Shipment.by(group, homes.plan());
      OpenFaces met = group.agree(() -> open.select(candidates)).carriedBy(there);
      int[] partners =
          group.agree(() -> pairOff(met, Buckets.byKey(homes.slots(), homes.slotCount())));
      long[] ids = group.agree(() -> new long[met.size()]);
      int[] sides = group.agree(() -> new int[met.size()]);
      DoubleArrayList shifts = group.agree(() -> new DoubleArrayList(3 * met.size()));
      for (int face = 0; face < met.size(); face++) {
        int partner = partners[face];
        ids[face] = partner == NONE ? 0 : met.elementId(partner);
        sides[face] = partner == NONE ? NONE : Sides.of(met.side(face), met.side(partner));
        (partner == NONE ? Vector.ZERO : shift(met, face, partner)).addTo(shifts);
      }
      long[] myIds = ArrayKind.LONGS.reverse(group, homes.plan(), ids, 1);
      int[] mySides = ArrayKind.INTS.reverse(group, homes.plan(), sides, 1);
      double[] myShifts = ArrayKind.DOUBLES.reverse(group, homes.plan(), shifts.elements(), 3);
      return group.agree(
          () -> {
            BitSet joined = new BitSet();
            for (int at = 0; at < candidates.length; at++) {
              if (mySides[at] != NONE) {
                joins.add(
                    open.element(candidates[at]), myIds[at], (byte) mySides[at], myShifts, 3 * at);
                joined.set(candidates[at]);
              }
            }
            joined.flip(0, open.size());
            return open.select(joined.stream().toArray());
          });
    }
  }

  private static boolean isCandidate(OpenFaces faces, int face) {
    for (int corner = 0; corner < faces.corners(face); corner++) {
      if (!faces.isPaired(face, corner)
          || faces.cornerIn(face, faces.nodeClass(face, corner)) != corner) {
        return false;
      }
    }
    return true;
  }

  /** Returns a hash of a face's classes, in any order. */
  private static long key(OpenFaces faces, int face) {
    long key = 0;
    for (int corner = 0; corner < faces.corners(face); corner++) {
      key += HashCommon.murmurHash3(~faces.nodeClass(face, corner));
    }
    return key;
  }

  private static int[] pairOff(OpenFaces faces, Buckets alike) {
    int[] partners = new int[faces.size()];
    Arrays.fill(partners, NONE);
    for (int key = 0; key < alike.count(); key++) {
      if (alike.size(key) == 2) {
        int face = alike.value(alike.start(key));
        int other = alike.value(alike.start(key) + 1);
        if (areImages(faces, face, other)) {
          partners[face] = other;
          partners[other] = face;
        }
      }
    }
    return partners;
  }

  /** Only a node on an axis is its own image, and images face each other. */
  private static boolean areImages(OpenFaces faces, int face, int other) {
    int corners = faces.corners(face);
    for (int corner = 0; corner < corners; corner++) {
      int image = faces.cornerIn(other, faces.nodeClass(face, corner));
      if (image < 0
          || (faces.point(face, corner).equals(faces.point(other, image))
              && !faces.isOnAxis(face, corner))) {
        return false;
      }
    }
    return corners == faces.corners(other)
        && (corners < 3 || turn(faces, face, face) * turn(faces, other, face) <= 0);
  }

  /** Tells by its sign which way a face's corners run from outside, taken in another's order. */
  private static double turn(OpenFaces faces, int face, int order) {
    Vector first = faces.point(face, faces.cornerIn(face, faces.nodeClass(order, 0)));
    Vector second = faces.point(face, faces.cornerIn(face, faces.nodeClass(order, 1)));
    Vector third = faces.point(face, faces.cornerIn(face, faces.nodeClass(order, 2)));
    return Math.signum(second.minus(first).cross(third.minus(first)).dot(faces.outward(face)));
  }

  /**
   * Returns the mean step from the partner's corners to the face's. They are taken in order of
   * class, so the two faces get exact opposites, and as differences from the first, so a
   * translation comes out unrounded.
   */
  private static Vector shift(OpenFaces faces, int face, int partner) {
    long[] classes = new long[faces.corners(face)];
    Arrays.setAll(classes, corner -> faces.nodeClass(face, corner));
    Arrays.sort(classes);
    Vector first = step(faces, face, partner, classes[0]);
    Vector mean = first;
    for (long nodeClass : classes) {
      mean = mean.plus(1.0 / classes.length, step(faces, face, partner, nodeClass).minus(first));
    }
    return mean;
  }

  private static Vector step(OpenFaces faces, int face, int partner, long nodeClass) {
    return faces
        .point(face, faces.cornerIn(face, nodeClass))
        .minus(faces.point(partner, faces.cornerIn(partner, nodeClass)));
  }
}
