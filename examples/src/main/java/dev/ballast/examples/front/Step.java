package dev.ballast.examples.front;

import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.Shape;
import java.io.IOException;
import java.util.Arrays;

/** One rank's view of a step that has just ended. Only its elements differ between ranks. */
public final class Step {
  /** A triangle's elements are numbered 1, or 4 to 7, or 16 to 31, and so on. */
  private static final int IDS_PER_TRIANGLE = 2 * Pattern.FINEST * Pattern.FINEST;

  /** Sees each step, on every rank. It may communicate, and its time is not counted. */
  public interface Observer {
    /** Looks at a step. */
    void see(Step step) throws IOException;
  }

  /**
   * How even the load was, as the busiest rank's elements over the mean.
   *
   * @param elements on all ranks
   * @param before the imbalance after splitting and merging
   * @param after the imbalance that the step computed with
   * @param moved the share of the elements that migrated between the two, from 0 to 1
   */
  public record Load(long elements, double before, double after, double moved) {}

  private final int number;
  private final Load load;
  private final int part;
  final Triangles triangles;

  Step(int number, Load load, int part, Triangles triangles) {
    this.number = number;
    this.load = load;
    this.part = part;
    this.triangles = triangles;
  }

  /** Returns the step's number, from 1. */
  public int number() {
    return number;
  }

  /** Returns the load over all ranks. */
  public Load load() {
    return load;
  }

  /** Builds a mesh of this rank's elements, for drawing: each has three nodes to itself. */
  public Mesh elements() {
    Mesh.Builder mesh = Mesh.builder();
    for (int triangle = 0; triangle < triangles.count(); triangle++) {
      double[][][] corners = Pattern.of(triangles.elementCount(triangle)).corners;
      for (int element = 0; element < corners.length; element++) {
        long id = elementId(triangles, triangle, element);
        for (int corner = 0; corner < 3; corner++) {
          double[] weights = corners[element][corner];
          mesh.addNode(3 * id + corner, mix(triangle, weights, 0), mix(triangle, weights, 1), 0);
        }
        mesh.addElement(id, Shape.TRIANGLE, 3 * id, 3 * id + 1, 3 * id + 2);
      }
    }
    return mesh.build();
  }

  /** Returns the part of each of the {@link #elements}. Each rank holds one part. */
  public int[] parts() {
    int[] parts = new int[triangles.masses().length];
    Arrays.fill(parts, part);
    return parts;
  }

  /** Returns the id of the triangle of {@link Channel#read} that an element was cut from. */
  public static long triangleOf(long elementId) {
    return elementId / IDS_PER_TRIANGLE;
  }

  static long elementId(Triangles triangles, int triangle, int element) {
    return IDS_PER_TRIANGLE * triangles.ids()[triangle]
        + triangles.elementCount(triangle)
        + element;
  }

  private double mix(int triangle, double[] weights, int axis) {
    double sum = 0;
    for (int corner = 0; corner < 3; corner++) {
      sum += weights[corner] * triangles.corner(triangle, corner, axis);
    }
    return sum;
  }
}
