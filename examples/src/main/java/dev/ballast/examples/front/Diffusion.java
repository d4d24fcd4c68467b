package dev.ballast.examples.front;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import java.util.stream.IntStream;

/**
 * The physics, by explicit finite volumes: dye clings to a porous bed, and only what is dissolved
 * diffuses. What leaves one element enters another, grain for grain.
 */
final class Diffusion {
  /** Each gains at least two bits, so these reach the precision of a double. */
  private static final int ITERATIONS = 28;

  /** The grains that cross a face in one sweep, for a unit difference in concentration. */
  private final double conductance;

  /** Collective: takes a time step so short that the smallest element cannot be drained. */
  Diffusion(Communicator comm, Triangles triangles) {
    double smallest =
        IntStream.range(0, triangles.count())
            .mapToDouble(triangles::area)
            .reduce(Double.POSITIVE_INFINITY, Math::min);
    double smallestElement =
        comm.allReduce(smallest, Reduction.MIN) / (Pattern.FINEST * Pattern.FINEST);
    conductance = Channel.GRAINS * smallestElement / 6;
  }

  /** Finds each element's dissolved concentration. This is where the time goes. */
  void dissolve(Triangles triangles, double[] concentrations) {
    for (int triangle = 0; triangle < triangles.count(); triangle++) {
      double grains = Channel.GRAINS * triangles.area(triangle) / triangles.elementCount(triangle);
      for (int e = triangles.offsets()[triangle]; e < triangles.offsets()[triangle + 1]; e++) {
        concentrations[e] = dissolved((double) triangles.masses()[e] / grains);
      }
    }
  }

  /** Solves Freundlich's isotherm, c + c^(3/4) = density, by fixed-point iteration. */
  private static double dissolved(double density) {
    double c = density;
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
      double root = Math.sqrt(Math.sqrt(c));
      c = density * root / (1 + root);
    }
    return c;
  }

  /** Moves dye across every face, given borders that show these concentrations. */
  void flow(Triangles triangles, double[] concentrations, Borders borders) {
    long[] masses = triangles.masses();
    for (int triangle = 0; triangle < triangles.count(); triangle++) {
      Pattern pattern = Pattern.of(triangles.elementCount(triangle));
      int first = triangles.offsets()[triangle];
      for (int face = 0; face < pattern.faces.length; face += 2) {
        int a = first + pattern.faces[face];
        int b = first + pattern.faces[face + 1];
        long grains = grains(concentrations[b] - concentrations[a]);
        masses[a] += grains;
        masses[b] -= grains;
      }
      for (int side = 0; side < 3; side++) {
        int[] along = pattern.along[side];
        for (int segment = 0; segment < Pattern.FINEST; segment++) {
          masses[first + along[segment * along.length / Pattern.FINEST]] +=
              grains(borders.rise(3 * triangle + side, segment));
        }
      }
    }
  }

  /** Rounds towards zero, so that both sides of a face count the same grains. */
  private long grains(double rise) {
    return (long) (conductance * rise);
  }
}
