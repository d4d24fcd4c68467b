package dev.ballast.mesh.adjacency;

/** Judges whether one open face can be the periodic image of another, corner for corner. */
final class FaceImages {
  /** What takes one face onto the other, from the least convincing to the most. */
  enum Motion {
    NONE,
    DISTORTION,
    ROTATION,
    TRANSLATION
  }

  /**
   * The best motion between two faces, and the mean step from the second's corners to the first's.
   */
  record Match(Motion motion, Vector shift) {
    static final Match NONE = new Match(Motion.NONE, Vector.ZERO);
  }

  /** Lengths are equal within this share of a face's scale. */
  private static final double EQUAL = 0.01;

  private static final double OPPOSITE_COSINE = -0.9999;

  private final OpenFaces faces;
  private final int face;
  private final int other;
  private final int corners;

  /** The correspondence on trial takes corner c to {@code offset + direction * c}. */
  private int offset;

  private int direction;

  private FaceImages(OpenFaces faces, int face, int other) {
    this.faces = faces;
    this.face = face;
    this.other = other;
    corners = faces.corners(face);
  }

  /** Swapping the faces gives exactly the opposite shift. */
  static Match match(OpenFaces faces, int face, int other) {
    if (faces.corners(face) != faces.corners(other)) {
      return Match.NONE;
    }
    if (faces.precedes(face, other)) {
      return new FaceImages(faces, face, other).best();
    }
    Match back = new FaceImages(faces, other, face).best();
    return new Match(back.motion, Vector.ZERO.minus(back.shift));
  }

  private Match best() {
    Match best = Match.NONE;
    if (touchOffTheAxis()) {
      return best;
    }
    for (direction = -1; direction <= 1; direction += 2) {
      for (offset = 0; offset < corners; offset++) {
        Motion motion = keepsClasses() && facesBack() ? motion() : Motion.NONE;
        if (motion.compareTo(best.motion) > 0) {
          best = new Match(motion, meanStep());
        }
      }
    }
    return best;
  }

  /** A face and its image have no node in common, but on the axis of a sector. */
  private boolean touchOffTheAxis() {
    for (int corner = 0; corner < corners; corner++) {
      for (int theirs = 0; theirs < corners; theirs++) {
        if (!faces.isOnAxis(face, corner) && mine(corner).equals(faces.point(other, theirs))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean keepsClasses() {
    for (int corner = 0; corner < corners; corner++) {
      if (faces.nodeClass(face, corner) != faces.nodeClass(other, imageOf(corner))) {
        return false;
      }
    }
    return true;
  }

  /** Seen from outside their elements, a face and its image run opposite ways round. */
  private boolean facesBack() {
    Vector edge = mine(1).minus(mine(0));
    Vector imageEdge = image(1).minus(image(0));
    if (corners > 2) {
      double turn = edge.cross(mine(2).minus(mine(0))).dot(faces.outward(face));
      double imageTurn = imageEdge.cross(image(2).minus(image(0))).dot(faces.outward(other));
      return Math.signum(turn) * Math.signum(imageTurn) <= 0;
    }
    // An edge has an outside only in a flat mesh.
    Vector up = edge.cross(faces.outward(face));
    return up.x() != 0
        || up.y() != 0
        || Math.signum(up.z()) * Math.signum(imageEdge.cross(faces.outward(other)).z()) <= 0;
  }

  private Motion motion() {
    double tolerance = EQUAL * Math.min(faces.scale(face), faces.scale(other));
    boolean parallel = faces.outward(face).dot(faces.outward(other)) < OPPOSITE_COSINE;
    boolean translated = parallel;
    boolean halfTurned = parallel;
    boolean congruent = true;
    boolean repeatsClass = false;
    for (int corner = 0; corner < corners; corner++) {
      Vector edge = mine(corner + 1).minus(mine(corner));
      Vector imageEdge = image(corner + 1).minus(image(corner));
      translated &= edge.minus(imageEdge).length() <= tolerance;
      halfTurned &= edge.plus(1, imageEdge).length() <= tolerance;
      congruent &= Math.abs(edge.length() - imageEdge.length()) <= tolerance;
      repeatsClass |= faces.cornerIn(face, faces.nodeClass(face, corner)) != corner;
    }
    if (translated) {
      return Motion.TRANSLATION;
    }
    // Where a face repeats a class, the classes prove too little to believe a twist or a
    // distortion.
    if (repeatsClass && (parallel || !congruent)) {
      return Motion.NONE;
    }
    // Half a turn keeps the classes of any box that is two cells across two periodic directions.
    if (halfTurned && faces.touchesSeam(face)) {
      return Motion.NONE;
    }
    return congruent ? Motion.ROTATION : Motion.DISTORTION;
  }

  /** Adds up differences from the first step, so that a translation comes out unrounded. */
  private Vector meanStep() {
    Vector first = mine(0).minus(image(0));
    Vector mean = first;
    for (int corner = 1; corner < corners; corner++) {
      mean = mean.plus(1.0 / corners, mine(corner).minus(image(corner)).minus(first));
    }
    return mean;
  }

  private int imageOf(int corner) {
    return Math.floorMod(offset + direction * corner, corners);
  }

  private Vector mine(int corner) {
    return faces.point(face, corner % corners);
  }

  private Vector image(int corner) {
    return faces.point(other, imageOf(corner));
  }
}
