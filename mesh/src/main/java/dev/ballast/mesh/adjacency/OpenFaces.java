package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.table.NodeTable;
import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.FixedWidth;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Shipment;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The sides of elements that no other element shares, with all that another rank needs to judge
 * whether they meet after all.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record OpenFaces(long[] numbers, double[] reals) {
  private static final int MOST = ReferenceCell.MAX_SIDE_CORNERS;

  private static final int ELEMENT_ID = 0;
  private static final int ORIGIN = 1;
  private static final int FLAGS = 2;
  private static final int CLASSES = 3;
  private static final int NUMBERS = CLASSES + MOST;

  // The flags: three bits each for the side and the corners, then a bit for each corner twice, and
  // two more.
  private static final int CORNERS_SHIFT = 3;
  private static final int PAIRED_SHIFT = 6;
  private static final int AXIS_SHIFT = PAIRED_SHIFT + MOST;
  private static final int ANCHORED = 1 << (AXIS_SHIFT + MOST);

  private static final int TOUCHES_SEAM = ANCHORED << 1;

  private static final int OUTWARD = 3 * MOST;
  private static final int SCALE = OUTWARD + 3;
  private static final int EXTENT = SCALE + 1;
  private static final int REALS = EXTENT + 1;

  static OpenFaces of(MeshTable mesh, Lists<byte[]> shared, NodeClasses classes, int rank) {
    IntArrayList open = list(mesh, shared);
    int count = open.size() / 2;
    OpenFaces faces =
        new OpenFaces(
            ArrayKind.LONGS.allocate((long) NUMBERS * count),
            ArrayKind.DOUBLES.allocate((long) REALS * count));
    int[] corners = new int[MOST];
    double[] centre = new double[3];
    for (int face = 0; face < count; face++) {
      int element = open.getInt(2 * face);
      int side = open.getInt(2 * face + 1);
      faces.numbers[NUMBERS * face + ELEMENT_ID] = mesh.elements().ids()[element];
      faces.numbers[NUMBERS * face + ORIGIN] = (long) rank << Integer.SIZE | element;
      faces.numbers[NUMBERS * face + FLAGS] =
          side | distinctCorners(mesh, element, side, corners) << CORNERS_SHIFT;
      for (int corner = 0; corner < faces.corners(face); corner++) {
        faces.setCorner(face, corner, corners[corner], mesh.nodes(), classes);
      }
      Arrays.fill(centre, 0);
      mesh.addCentroid(element, centre, 0);
      faces.measure(face, centre);
    }
    return faces;
  }

  /** Returns the element and the side of each open face that has not collapsed. */
  private static IntArrayList list(MeshTable mesh, Lists<byte[]> shared) {
    IntArrayList found = new IntArrayList();
    int[] corners = new int[MOST];
    for (int element = 0; element < mesh.size(); element++) {
      ReferenceCell shape = mesh.elements().shape(element);
      int open = (1 << shape.sides().length) - 1;
      for (int at = shared.start(element); at < shared.end(element); at++) {
        open &= ~(1 << Sides.own(shared.values()[at]));
      }
      for (; open != 0; open &= open - 1) {
        int side = Integer.numberOfTrailingZeros(open);
        if (distinctCorners(mesh, element, side, corners) >= shape.dimension()) {
          found.add(element);
          found.add(side);
        }
      }
    }
    return found;
  }

  /** Lists a side's nodes in order, those of a collapsed edge once, and returns how many. */
  private static int distinctCorners(MeshTable mesh, int element, int side, int[] corners) {
    int count = 0;
    for (int position : mesh.elements().shape(element).sides()[side]) {
      int node = mesh.elements().node(element, position);
      boolean fresh = true;
      for (int earlier = 0; earlier < count; earlier++) {
        fresh &= corners[earlier] != node;
      }
      if (fresh) {
        corners[count++] = node;
      }
    }
    return count;
  }

  private void setCorner(int face, int corner, int node, NodeTable nodes, NodeClasses classes) {
    numbers[NUMBERS * face + CLASSES + corner] = classes.ofEachNode()[node];
    numbers[NUMBERS * face + FLAGS] |=
        (classes.isPaired(node) ? 1L : 0L) << (PAIRED_SHIFT + corner)
            | (classes.isOnAxis(node) ? 1L : 0L) << (AXIS_SHIFT + corner)
            | (classes.isOnSeam(node) ? TOUCHES_SEAM : 0);
    System.arraycopy(nodes.coordinates(), 3 * node, reals, REALS * face + 3 * corner, 3);
  }

  /** Sets the outward direction, the scale and the extent. A flattened element gets NaNs. */
  private void measure(int face, double[] centre) {
    int count = corners(face);
    Vector middle = Vector.ZERO;
    for (int corner = 0; corner < count; corner++) {
      middle = middle.plus(1.0 / count, point(face, corner));
    }
    Vector away = middle.minus(new Vector(centre[0], centre[1], centre[2]));
    Vector across = away;
    double extent = 0;
    if (count == 2) {
      Vector along = point(face, 1).minus(point(face, 0));
      across = away.plus(-away.dot(along) / along.dot(along), along);
      extent = along.length();
    } else if (count > 2) {
      across =
          point(face, 2).minus(point(face, 0)).cross(point(face, count - 1).minus(point(face, 1)));
      extent = Math.sqrt(across.length() / 2);
    }
    Vector outward = Vector.ZERO.plus(Math.signum(across.dot(away)) / across.length(), across);
    reals[REALS * face + OUTWARD] = outward.x();
    reals[REALS * face + OUTWARD + 1] = outward.y();
    reals[REALS * face + OUTWARD + 2] = outward.z();
    double scale = outward.dot(away);
    for (int corner = 0; corner < count && count > 1; corner++) {
      scale =
          Math.min(scale, point(face, corner).minus(point(face, (corner + 1) % count)).length());
    }
    reals[REALS * face + SCALE] = scale;
    reals[REALS * face + EXTENT] = extent;
  }

  int size() {
    return numbers.length / NUMBERS;
  }

  long elementId(int face) {
    return numbers[NUMBERS * face + ELEMENT_ID];
  }

  /** Returns the rank that holds the face's element. */
  int rank(int face) {
    return (int) (numbers[NUMBERS * face + ORIGIN] >>> Integer.SIZE);
  }

  /** Returns the element's index on its rank. */
  int element(int face) {
    return (int) numbers[NUMBERS * face + ORIGIN];
  }

  int side(int face) {
    return flags(face) & Sides.NONE;
  }

  /** Returns a number for the face that no other on any rank has, from which its rank follows. */
  long address(int face) {
    return (long) rank(face) << Integer.SIZE
        | Integer.toUnsignedLong(element(face) << Sides.BITS | side(face));
  }

  static int rankAt(long address) {
    return (int) (address >>> Integer.SIZE);
  }

  int corners(int face) {
    return flags(face) >> CORNERS_SHIFT & Sides.NONE;
  }

  long nodeClass(int face, int corner) {
    return numbers[NUMBERS * face + CLASSES + corner];
  }

  /** Returns the first corner in a class, or -1. */
  int cornerIn(int face, long nodeClass) {
    for (int corner = 0; corner < corners(face); corner++) {
      if (nodeClass(face, corner) == nodeClass) {
        return corner;
      }
    }
    return -1;
  }

  boolean isPaired(int face, int corner) {
    return (flags(face) >> (PAIRED_SHIFT + corner) & 1) != 0;
  }

  boolean isOnAxis(int face, int corner) {
    return (flags(face) >> (AXIS_SHIFT + corner) & 1) != 0;
  }

  boolean touchesSeam(int face) {
    return (flags(face) & TOUCHES_SEAM) != 0;
  }

  /** Tells whether a face is known to share a corner with one that it overlaps. */
  boolean isAnchored(int face) {
    return (flags(face) & ANCHORED) != 0;
  }

  void anchor(int face) {
    numbers[NUMBERS * face + FLAGS] |= ANCHORED;
  }

  /** Orders faces in a way that does not depend on their ranks. */
  boolean precedes(int face, int other) {
    return elementId(face) != elementId(other)
        ? elementId(face) < elementId(other)
        : side(face) < side(other);
  }

  Vector point(int face, int corner) {
    return Vector.at(reals, REALS * face + 3 * corner);
  }

  /** Returns the unit vector that is normal to the face and leaves its element. */
  Vector outward(int face) {
    return Vector.at(reals, REALS * face + OUTWARD);
  }

  /** Returns the least of the face's edges and of how far the element's centroid lies behind it. */
  double scale(int face) {
    return reals[REALS * face + SCALE];
  }

  /** Returns the length of an edge, or the root of a polygon's area. */
  double extent(int face) {
    return reals[REALS * face + EXTENT];
  }

  private int flags(int face) {
    return (int) numbers[NUMBERS * face + FLAGS];
  }

  OpenFaces select(int[] faces) {
    return new OpenFaces(
        ArrayKind.LONGS.select(numbers, faces, NUMBERS),
        ArrayKind.DOUBLES.select(reals, faces, REALS));
  }

  /** Collective. */
  OpenFaces carriedBy(Shipment shipment) {
    return new OpenFaces(
        shipment.carry(new FixedWidth<>(ArrayKind.LONGS, numbers, NUMBERS)).values(),
        shipment.carry(reals, REALS));
  }
}
