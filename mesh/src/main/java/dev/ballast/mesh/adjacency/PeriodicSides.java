package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.adjacency.FaceImages.Motion;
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
 * them. In a mesh one or two cells across, several faces have the same classes of nodes, and each
 * takes the one that fits it best.
 */
final class PeriodicSides {
  private static final int NONE = -1;

  /** A box that is one cell across has 12 such triangles. Any more than this are left open. */
  private static final int MAX_ALIKE = 64;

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
        (partner == NONE ? Vector.ZERO : FaceImages.match(met, face, partner).shift())
            .addTo(shifts);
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
      if (!faces.isPaired(face, corner)) {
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

  /** Returns each face's partner: two are partners if each is the other's favourite. */
  private static int[] pairOff(OpenFaces faces, Buckets alike) {
    int[] favourites = new int[faces.size()];
    for (int key = 0; key < alike.count(); key++) {
      for (int at = alike.start(key); at < alike.end(key); at++) {
        favourites[alike.value(at)] =
            alike.size(key) > MAX_ALIKE ? NONE : favourite(faces, alike.value(at), alike, key);
      }
    }
    return IntStream.range(0, faces.size())
        .map(
            face ->
                favourites[face] != NONE && favourites[favourites[face]] == face
                    ? favourites[face]
                    : NONE)
        .toArray();
  }

  /** Returns the one face that fits better than all others, if there is one. */
  private static int favourite(OpenFaces faces, int face, Buckets alike, int key) {
    int favourite = NONE;
    Motion best = Motion.NONE;
    for (int at = alike.start(key); at < alike.end(key); at++) {
      int other = alike.value(at);
      Motion motion = other == face ? Motion.NONE : FaceImages.match(faces, face, other).motion();
      if (motion.compareTo(best) >= 0) {
        favourite = motion == best ? NONE : other;
        best = motion;
      }
    }
    return favourite;
  }
}
