package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.table.ReferenceCell;

/**
 * Judges whether two open faces lie on each other. The smaller one's corners are mapped into the
 * larger's parameters, which serves for warped quadrilaterals too, and the two outlines are
 * compared there by separating axes. It gives the same verdict whichever face comes first.
 */
final class FaceOverlap {
  /** The verdict on faces that do not overlap. Any other is a set of the flags below. */
  static final int APART = 0;

  static final int OVERLAPS = 1;

  /** Two corners coincide but are different nodes, as on the two lips of a crack. */
  static final int CRACKED = 2;

  /**
   * The first face is the larger, and the other stands a little off it, as on a curved interface.
   */
  static final int BULGES = 4;

  /**
   * Neither face shares a corner with any that it overlaps, as where a slit's lips were meshed
   * apart.
   */
  static final int LOOSE = 8;

  /** From this bit up, each corner of the first face that the other has too. */
  static final int SHARED_SHIFT = 4;

  // Distances, as shares of the lesser of the two faces' scales.
  private static final double COINCIDING = 0.01;
  private static final double NEARBY = 0.25;

  // The least overlaps, as shares of the narrower outline. A curved edge between polygons makes
  // those beside each other overlap by a sliver, which cannot happen to segments.
  private static final double LEAST_OF_SEGMENTS = 0.01;
  private static final double LEAST_OF_POLYGONS = 0.1;

  // The greatest cosines between outward directions. Shells may meet at any angle but zero.
  private static final double SEGMENTS_OPPOSED = 0.9;
  private static final double POLYGONS_OPPOSED = -0.7;

  private static final int NEWTON_STEPS = 6;

  /** Outlines in the larger face's parameters, u and v for each corner. */
  private static final double[][] OUTLINES = {
    {0, 0, 1, 0}, {0, 0, 1, 0, 0, 1}, {0, 0, 1, 0, 1, 1, 0, 1}
  };

  private final double[] mapped = new double[2 * ReferenceCell.MAX_SIDE_CORNERS];

  /** Rules out nearly every pair on an ordinary boundary, without a look at their corners. */
  static boolean mayOverlap(OpenFaces faces, int face, OpenFaces others, int other) {
    int corners = faces.corners(face);
    return Math.min(corners, 3) == Math.min(others.corners(other), 3)
        && faces.outward(face).dot(others.outward(other))
            < (corners > 2 ? POLYGONS_OPPOSED : SEGMENTS_OPPOSED);
  }

  /** Returns the verdict, once the other face has been moved by a shift. */
  int judge(OpenFaces faces, int face, OpenFaces others, int other, Vector shift) {
    double scale = Math.min(faces.scale(face), others.scale(other));
    boolean sameElement = faces.elementId(face) == others.elementId(other);
    if (sameElement && shift.length() == 0) {
      return APART;
    }
    int verdict = compareCorners(faces, face, others, other, shift, COINCIDING * scale);
    if (faces.corners(face) == 1) {
      return verdict >> SHARED_SHIFT == 0 ? APART : OVERLAPS | verdict;
    }
    boolean larger = isLarger(faces, face, others, other);
    double gap =
        larger
            ? gap(faces, face, others, other, shift)
            : gap(others, other, faces, face, Vector.ZERO.minus(shift));
    if (gap < NEARBY * scale) {
      boolean anchored =
          verdict >> SHARED_SHIFT != 0 || faces.isAnchored(face) || others.isAnchored(other);
      return OVERLAPS
          | verdict
          | (larger && gap > COINCIDING * scale ? BULGES : 0)
          | (anchored
                  || crosses(
                      larger ? faces.corners(face) : others.corners(other),
                      larger ? others.corners(other) : faces.corners(face))
              ? 0
              : LOOSE);
    }
    return APART;
  }

  /**
   * Tells whether two quadrilaterals just mapped only cross, with no corner inside, as where boxes
   * were split along different axes.
   */
  private boolean crosses(int largeCorners, int smallCorners) {
    boolean crosses = largeCorners == 4 && smallCorners == 4;
    for (int corner = 0; crosses && corner < smallCorners; corner++) {
      double offCentre =
          Math.max(Math.abs(mapped[2 * corner] - 0.5), Math.abs(mapped[2 * corner + 1] - 0.5));
      crosses = offCentre > 0.5 - COINCIDING;
    }
    return crosses;
  }

  private static boolean isLarger(OpenFaces faces, int face, OpenFaces others, int other) {
    int order = Double.compare(faces.extent(face), others.extent(other));
    order = order != 0 ? order : Long.compare(faces.elementId(face), others.elementId(other));
    return order != 0 ? order > 0 : faces.side(face) > others.side(other);
  }

  private static int compareCorners(
      OpenFaces faces, int face, OpenFaces others, int other, Vector shift, double tolerance) {
    int flags = 0;
    for (int corner = 0; corner < faces.corners(face); corner++) {
      for (int theirs = 0; theirs < others.corners(other); theirs++) {
        if (faces.point(face, corner).minus(others.point(other, theirs)).minus(shift).length()
            <= tolerance) {
          flags |=
              faces.nodeClass(face, corner) == others.nodeClass(other, theirs)
                  ? 1 << (SHARED_SHIFT + corner)
                  : CRACKED;
        }
      }
    }
    return flags;
  }

  /** Returns how far the small face stands off the large one, or infinity if it lies beside it. */
  private double gap(OpenFaces larges, int large, OpenFaces smalls, int small, Vector shift) {
    int corners = larges.corners(large);
    Vector origin = larges.point(large, 0);
    Vector alongU = larges.point(large, 1).minus(origin);
    Vector alongV = corners == 2 ? Vector.ZERO : larges.point(large, corners - 1).minus(origin);
    Vector twist =
        corners < 4
            ? Vector.ZERO
            : larges.point(large, 2).minus(larges.point(large, 1)).minus(alongV);
    double gap = 0;
    for (int corner = 0; corner < smalls.corners(small); corner++) {
      Vector target = smalls.point(small, corner).plus(1, shift).minus(origin);
      gap = Math.max(gap, project(target, alongU, alongV, twist, corners, 2 * corner));
    }
    double[] outline = OUTLINES[corners - 2];
    int count = smalls.corners(small);
    boolean overlaps =
        corners == 2
            ? overlapAlong(1, 0, outline, corners, mapped, count, LEAST_OF_SEGMENTS)
            : noEdgeSeparates(outline, corners, mapped, count)
                && noEdgeSeparates(mapped, count, outline, corners);
    return overlaps ? gap : Double.POSITIVE_INFINITY;
  }

  /**
   * Maps a point by Gauss-Newton steps, of which a flat face needs one, and returns its distance.
   */
  private double project(
      Vector target, Vector alongU, Vector alongV, Vector twist, int corners, int at) {
    double u = 0.5;
    double v = corners == 2 ? 0 : 0.5;
    for (int step = corners < 4 ? 1 : NEWTON_STEPS; ; step--) {
      Vector miss = target.plus(-u, alongU).plus(-v, alongV).plus(-u * v, twist);
      if (step == 0) {
        mapped[at] = u;
        mapped[at + 1] = v;
        return miss.length();
      }
      Vector byU = alongU.plus(v, twist);
      Vector byV = alongV.plus(u, twist);
      double uu = byU.dot(byU);
      double uv = byU.dot(byV);
      double vv = corners == 2 ? 1 : byV.dot(byV);
      double determinant = uu * vv - uv * uv;
      u += (vv * miss.dot(byU) - uv * miss.dot(byV)) / determinant;
      v += (uu * miss.dot(byV) - uv * miss.dot(byU)) / determinant;
    }
  }

  private static boolean noEdgeSeparates(
      double[] outline, int corners, double[] other, int otherCorners) {
    for (int from = corners - 1, to = 0; to < corners; from = to++) {
      double normalU = outline[2 * to + 1] - outline[2 * from + 1];
      double normalV = outline[2 * from] - outline[2 * to];
      if (!overlapAlong(
          normalU, normalV, outline, corners, other, otherCorners, LEAST_OF_POLYGONS)) {
        return false;
      }
    }
    return true;
  }

  private static boolean overlapAlong(
      double u,
      double v,
      double[] outline,
      int corners,
      double[] other,
      int otherCorners,
      double least) {
    double high = furthest(u, v, outline, corners);
    double low = -furthest(-u, -v, outline, corners);
    double otherHigh = furthest(u, v, other, otherCorners);
    double otherLow = -furthest(-u, -v, other, otherCorners);
    return Math.min(high, otherHigh) - Math.max(low, otherLow)
        > least * Math.min(high - low, otherHigh - otherLow);
  }

  private static double furthest(double u, double v, double[] outline, int corners) {
    double furthest = Double.NEGATIVE_INFINITY;
    for (int corner = 0; corner < corners; corner++) {
      furthest = Math.max(furthest, u * outline[2 * corner] + v * outline[2 * corner + 1]);
    }
    return furthest;
  }
}
