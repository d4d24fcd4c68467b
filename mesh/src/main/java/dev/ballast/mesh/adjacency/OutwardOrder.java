package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.table.MeshTable;
import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * Lists a side's corners so that its normal leaves the element, however the element is numbered.
 */
@Internal
public final class OutwardOrder {
  private static final Vector UP = new Vector(0, 0, 1);

  private OutwardOrder() {}

  /** Returns a new array of node indices. The edges of a surface go by its view from above. */
  public static int[] corners(MeshTable mesh, int element, int side) {
    int[] corners =
        Arrays.stream(mesh.elements().shape(element).sides()[side])
            .map(position -> mesh.elements().node(element, position))
            .toArray();
    if (corners.length == 1) {
      return corners;
    }
    double[] xyz = mesh.nodes().coordinates();
    Vector first = Vector.at(xyz, 3 * corners[0]);
    Vector second = Vector.at(xyz, 3 * corners[1]);
    Vector normal =
        corners.length == 2
            ? second.minus(first).cross(UP)
            : Vector.at(xyz, 3 * corners[2])
                .minus(first)
                .cross(Vector.at(xyz, 3 * corners[corners.length - 1]).minus(second));
    double[] centre = new double[3];
    mesh.addCentroid(element, centre, 0);
    // Along this normal, the middle of an edge is level with that of a warped quadrilateral.
    Vector outward = first.plus(0.5, second.minus(first)).minus(Vector.at(centre, 0));
    return normal.dot(outward) < 0 ? IntArrays.reverse(corners) : corners;
  }
}
