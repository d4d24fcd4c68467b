package dev.ballast.examples;

import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.distributed.Cells;
import dev.ballast.mesh.distributed.DistributedMesh;
import dev.ballast.mesh.distributed.NodeField;
import dev.ballast.plan.ExactSum;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Steady heat conduction with linear elements, on triangles or tetrahedra: {@code Poisson MESH
 * OUT.pvtu}. The temperature u is 0 on the faces named cold and 1 on those named hot. Cells named
 * copper conduct ten times as well as the rest.
 *
 * <p>The solution has the same bits at any rank count. A node's owner has all the cells round it
 * and adds their shares in order of id, and every dot product is exact.
 */
public final class Poisson {
  private static final double TOLERANCE = 1e-12;

  private Poisson() {}

  public static void main(String[] args) {
    Ranks.launch(args, Poisson::run);
  }

  private static void run(Communicator comm, String[] args) throws IOException {
    if (args.length != 2) {
      throw new IllegalArgumentException("usage: Poisson MESH OUT.pvtu");
    }
    DistributedMesh mesh =
        DistributedMesh.builder(comm).ghostLayers(1, Adjacency.NODE).read(Path.of(args[0]));
    NodeField u = mesh.nodeField("u", 1);
    int[] copper = mesh.hasTag("copper") ? mesh.cellsTagged("copper") : new int[0];
    Stiffness matrix =
        new Stiffness(mesh, copper, mesh.nodesTagged("cold"), mesh.nodesTagged("hot"));
    solve(comm, matrix, u, mesh.nodeField("direction", 1));
    mesh.writeVtk(Path.of(args[1]), u);
    Checksum.printBits(comm, mesh.nodes(), u);
  }

  /** Conjugate gradients, scaled by the diagonal. */
  private static void solve(Communicator comm, Stiffness matrix, NodeField u, NodeField direction) {
    int owned = matrix.owned;
    double[] x = u.values();
    double[] p = direction.values();
    double[] r = new double[x.length];
    double[] z = new double[x.length];
    double[] q = new double[x.length];
    Arrays.stream(matrix.hot).forEach(node -> x[node] = 1);
    matrix.multiply(x, r);
    Arrays.setAll(r, node -> -r[node]);
    double target = TOLERANCE * TOLERANCE * ExactSum.dot(comm, r, r, owned);
    for (double previous = Double.POSITIVE_INFINITY; ExactSum.dot(comm, r, r, owned) > target; ) {
      Arrays.setAll(z, node -> r[node] / matrix.diagonal[node]);
      double rz = ExactSum.dot(comm, r, z, owned);
      double beta = rz / previous;
      Arrays.setAll(p, node -> z[node] + beta * p[node]);
      direction.updateGhosts();
      matrix.multiply(p, q);
      double alpha = rz / ExactSum.dot(comm, p, q, owned);
      for (int node = 0; node < owned; node++) {
        x[node] += alpha * p[node];
        r[node] -= alpha * q[node];
      }
      previous = rz;
    }
  }

  /** The matrix, kept as a small dense one for each cell. Rows of fixed nodes are zero. */
  public static final class Stiffness {
    final int owned;
    final int[] hot;
    final double[] diagonal;
    private final int[] cold;
    private final int corners;

    /** Each cell's nodes and its matrix, with the cells in order of id. */
    private final int[] nodes;

    private final double[] entries;

    public Stiffness(DistributedMesh mesh, int[] copper, int[] cold, int[] hot) {
      this.cold = cold;
      this.hot = hot;
      Cells cells = mesh.cells();
      owned = mesh.nodes().ownedCount();
      corners = cells.count() > 0 && cells.shape(0).dimension() == 3 ? 4 : 3;
      nodes = new int[corners * cells.count()];
      entries = new double[corners * nodes.length];
      diagonal = new double[mesh.nodes().count()];
      int first = 0;
      for (int cell : cells.inIdOrder()) {
        int start = cells.nodeOffsets()[cell];
        if (cells.shape(cell).dimension() != corners - 1
            || cells.nodeOffsets()[cell + 1] - start != corners) {
          throw new IllegalArgumentException("the cells must be linear triangles or tetrahedra");
        }
        System.arraycopy(cells.nodes(), start, nodes, first, corners);
        assemble(
            first, mesh.nodes().coordinates(), Arrays.binarySearch(copper, cell) >= 0 ? 10 : 1);
        first += corners;
      }
    }

    /** A triangle takes its unit normal as a third edge, so that one formula serves both shapes. */
    private void assemble(int first, double[] xyz, double conductivity) {
      double[] a = edge(first, 1, xyz);
      double[] b = edge(first, 2, xyz);
      double[] normal = cross(a, b);
      double[] c =
          corners == 4
              ? edge(first, 3, xyz)
              : Arrays.stream(normal).map(x -> x / Math.sqrt(dot(normal, normal))).toArray();
      // The gradients of the shape functions, each times the determinant.
      double[][] gradients = {new double[3], cross(b, c), cross(c, a), normal};
      for (int corner = 1; corner < corners; corner++) {
        for (int axis = 0; axis < 3; axis++) {
          gradients[0][axis] -= gradients[corner][axis];
        }
      }
      double scale = conductivity / Math.abs(dot(normal, c)) / (corners == 4 ? 6 : 2);
      if (!Double.isFinite(scale)) {
        throw new IllegalArgumentException("the mesh has a flat cell");
      }
      for (int row = 0; row < corners; row++) {
        for (int column = 0; column < corners; column++) {
          entries[corners * (first + row) + column] =
              scale * dot(gradients[row], gradients[column]);
        }
        diagonal[nodes[first + row]] += entries[corners * (first + row) + row];
      }
    }

    /** The product is whole at the owned nodes. */
    public void multiply(double[] x, double[] product) {
      Arrays.fill(product, 0);
      for (int first = 0; first < nodes.length; first += corners) {
        for (int row = first; row < first + corners; row++) {
          double sum = 0;
          for (int column = 0; column < corners; column++) {
            sum += entries[corners * row + column] * x[nodes[first + column]];
          }
          product[nodes[row]] += sum;
        }
      }
      Arrays.stream(cold).forEach(node -> product[node] = 0);
      Arrays.stream(hot).forEach(node -> product[node] = 0);
    }

    private double[] edge(int first, int corner, double[] xyz) {
      double[] edge = new double[3];
      Arrays.setAll(
          edge, axis -> xyz[3 * nodes[first + corner] + axis] - xyz[3 * nodes[first] + axis]);
      return edge;
    }

    private static double[] cross(double[] a, double[] b) {
      return new double[] {
        a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
      };
    }

    private static double dot(double[] a, double[] b) {
      return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    }
  }
}
