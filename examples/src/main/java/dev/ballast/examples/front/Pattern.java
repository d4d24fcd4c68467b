package dev.ballast.examples.front;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * How any triangle is cut into elements at one level of refinement. Each level splits element e
 * into four: 4e, 4e + 1 and 4e + 2 at its corners, and 4e + 3 in the middle.
 */
final class Pattern {
  /** The finest level has this many elements along a side, and its square in all. */
  static final int FINEST = 8;

  /** The two corners of each of a triangle's sides. */
  static final int[][] SIDES = {{0, 1}, {0, 2}, {1, 2}};

  private static final Pattern WHOLE = new Pattern();
  private static final Pattern ONCE = new Pattern(WHOLE);
  private static final Pattern TWICE = new Pattern(ONCE);
  private static final Pattern THRICE = new Pattern(TWICE);

  /** For each element and each of its corners, the weights of the triangle's three corners. */
  final double[][][] corners;

  /** For each side, the elements along it, from its first corner to its second. */
  final int[][] along;

  /** The elements that share a face inside the triangle, in pairs. */
  final int[] faces;

  private Pattern() {
    corners = new double[][][] {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    along = new int[][] {{0}, {0}, {0}};
    faces = new int[0];
  }

  private Pattern(Pattern coarser) {
    corners =
        Arrays.stream(coarser.corners)
            .flatMap(parent -> Arrays.stream(children(parent)))
            .toArray(double[][][]::new);
    along = new int[3][];
    Arrays.setAll(
        along,
        side ->
            Arrays.stream(coarser.along[side])
                .flatMap(parent -> Arrays.stream(SIDES[side]).map(corner -> 4 * parent + corner))
                .toArray());
    faces = faces(corners);
  }

  /** Returns the pattern of 1, 4, 16 or 64 elements. */
  static Pattern of(int elements) {
    return switch (elements) {
      case 1 -> WHOLE;
      case 4 -> ONCE;
      case 16 -> TWICE;
      case 64 -> THRICE;
      default -> throw new IllegalArgumentException("no pattern has " + elements + " elements");
    };
  }

  private static double[][][] children(double[][] parent) {
    double[] ab = midpoint(parent[0], parent[1]);
    double[] ac = midpoint(parent[0], parent[2]);
    double[] bc = midpoint(parent[1], parent[2]);
    return new double[][][] {
      {parent[0], ab, ac}, {ab, parent[1], bc}, {ac, bc, parent[2]}, {bc, ac, ab}
    };
  }

  private static double[] midpoint(double[] a, double[] b) {
    return IntStream.range(0, 3).mapToDouble(i -> (a[i] + b[i]) / 2).toArray();
  }

  private static int[] faces(double[][][] corners) {
    IntArrayList pairs = new IntArrayList();
    for (int a = 0; a < corners.length; a++) {
      for (int b = 0; b < a; b++) {
        if (Arrays.stream(corners[a]).filter(isAmong(corners[b])).count() == 2) {
          pairs.add(a);
          pairs.add(b);
        }
      }
    }
    return pairs.toIntArray();
  }

  private static Predicate<double[]> isAmong(double[][] points) {
    return point -> Arrays.stream(points).anyMatch(other -> Arrays.equals(point, other));
  }
}
