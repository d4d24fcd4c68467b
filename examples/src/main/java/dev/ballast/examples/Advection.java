package dev.ballast.examples;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.Shape;
import dev.ballast.mesh.distributed.CellCosts;
import dev.ballast.mesh.distributed.CellField;
import dev.ballast.mesh.distributed.Cells;
import dev.ballast.mesh.distributed.DistributedMesh;
import dev.ballast.mesh.distributed.DistributedMeshBuilder;
import dev.ballast.mesh.distributed.Faces;
import dev.ballast.timers.Timer;
import dev.ballast.timers.TimerClock;
import dev.ballast.timers.TimerOptions;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Second-order finite volumes carry a blob round a periodic square: {@code Advection [STEPS
 * [FOLDER]]}. Cells under the blob cost far more than the rest, so the mesh rebalances as it
 * drifts, by the time that each rank measures.
 *
 * <p>With a folder, the run starts from the checkpoint there if there is one, and leaves a
 * checkpoint and a series for ParaView. A cell adds its faces in a fixed order, so the result has
 * the same bits however the cells were spread, and however often the run was stopped.
 */
public final class Advection {
  private static final int SIDE = 48;
  private static final double[] VELOCITY = {1, 0.5};
  private static final double TIME_STEP = 0.2;
  private static final int REBALANCE_EVERY = 5;
  private static final int WRITE_EVERY = 20;

  private Advection() {}

  public static void main(String[] args) {
    Ranks.launch(args, Advection::run);
  }

  private static void run(Communicator comm, String[] args) throws IOException {
    int steps = args.length > 0 ? Integer.parseInt(args[0]) : 40;
    Path folder = args.length > 1 ? Path.of(args[1]) : null;
    DistributedMeshBuilder builder = DistributedMesh.builder(comm).ghostLayers(2, Adjacency.FACE);
    DistributedMesh mesh =
        folder != null && builder.hasCheckpoint(folder)
            ? builder.restore(folder)
            : start(builder.build(rows(comm)));
    CellField q = mesh.cellField("q", 1);
    CellField dose = mesh.cellField("dose", 1);
    Timer work =
        TimerRegistry.create(comm)
            .timer("react", TimerOptions.defaults().withClock(TimerClock.CPU));
    CellCosts costs = mesh.cellCosts("cost", work);
    Balancer balancer =
        Balancer.builder(comm).method(Method.GRAPH).tolerance(1.03).rebalanceAbove(1.15).build();
    Scheme scheme = new Scheme(mesh);
    int rebalances = 0;
    for (int step = mesh.attributes().getOrDefault("step", 0.0).intValue() + 1;
        step <= steps;
        step++) {
      Request ghosts = q.postUpdateGhosts();
      work.time(() -> react(q.values(), dose.values(), mesh.cells().ownedCount()));
      ghosts.await();
      scheme.advance(q.values());
      if (step % REBALANCE_EVERY == 0
          && mesh.rebalance(balancer, costs.weights(substeps(q, mesh)))) {
        scheme = new Scheme(mesh);
        rebalances++;
      }
      mesh.attributes().put("step", (double) step);
      if (folder != null && (step % WRITE_EVERY == 0 || step == steps)) {
        // In this order, a kill between the two leaves no gap in the series.
        mesh.appendVtk(
            Files.createDirectories(folder).resolve("blob.pvd"), step * TIME_STEP, q, dose);
        mesh.checkpoint(folder);
      }
    }
    Checksum.printBits(comm, mesh.cells(), q, dose);
    if (comm.rank() == 0) {
      System.err.println("rebalanced " + rebalances + " times");
    }
  }

  /** Returns this rank's rows of squares, each cut into two triangles. */
  private static Mesh rows(Communicator comm) {
    int first = SIDE * comm.rank() / comm.size();
    int last = SIDE * (comm.rank() + 1) / comm.size();
    long row = SIDE + 1;
    Mesh.Builder mesh = Mesh.builder();
    for (int y = first; y <= last; y++) {
      for (int x = 0; x <= SIDE; x++) {
        long node = y * row + x;
        mesh.addNode(node, x, y, 0);
        if (x == SIDE || y == SIDE) {
          mesh.addPeriodicPair(node, y % SIDE * row + x % SIDE);
        }
        if (x > 0 && y > first) {
          mesh.addElement(2 * node, Shape.TRIANGLE, node - row - 1, node - row, node);
          mesh.addElement(2 * node + 1, Shape.TRIANGLE, node - row - 1, node, node - 1);
        }
      }
    }
    return mesh.build();
  }

  private static DistributedMesh start(DistributedMesh mesh) {
    double[] centres = mesh.cells().centroids();
    Arrays.setAll(
        mesh.cellField("q", 1).values(),
        cell -> {
          double x = centres[3 * cell] - 0.8 * SIDE;
          double y = centres[3 * cell + 1] - 0.7 * SIDE;
          double bump = Math.max(0, 1 - (x * x + y * y) / (0.04 * SIDE * SIDE));
          return bump * bump;
        });
    return mesh;
  }

  private static int substeps(double q) {
    return 20 + (int) (400 * Math.abs(q));
  }

  private static double[] substeps(CellField q, DistributedMesh mesh) {
    return Arrays.stream(q.values(), 0, mesh.cells().ownedCount())
        .map(Advection::substeps)
        .toArray();
  }

  /** Stands for stiff chemistry: it needs no ghosts, and many small steps where q is high. */
  private static void react(double[] q, double[] dose, int cells) {
    for (int cell = 0; cell < cells; cell++) {
      int substeps = substeps(q[cell]);
      for (int left = substeps; left > 0; left--) {
        dose[cell] += TIME_STEP / substeps * q[cell] / (1 + dose[cell] * dose[cell]);
      }
    }
  }

  /** Upwind fluxes from a linear profile in each cell, with the geometry of the present faces. */
  private static final class Scheme {
    private final Cells cells;
    private final int[] offsets;
    private final int[] neighbours;
    private final double[] areas;

    /** For each face, x and y of its outward normal, as long as the face is. */
    private final double[] normals;

    /**
     * For each face, x and y from its upwind cell's centre to where its fluid is half a step
     * earlier.
     */
    private final double[] reaches;

    Scheme(DistributedMesh mesh) {
      cells = mesh.cells();
      Faces faces = mesh.faces();
      offsets = faces.offsets();
      neighbours = faces.neighbours();
      areas = new double[cells.count()];
      normals = new double[2 * faces.count()];
      reaches = new double[2 * faces.count()];
      double[] xyz = mesh.nodes().coordinates();
      double[] centres = cells.centroids();
      for (int face = 0; face < faces.count(); face++) {
        int cell = faces.cell(face);
        int[] ends = faces.corners(face);
        normals[2 * face] = xyz[3 * ends[1] + 1] - xyz[3 * ends[0] + 1];
        normals[2 * face + 1] = xyz[3 * ends[0]] - xyz[3 * ends[1]];
        boolean inward = flow(face) < 0 && cell < cells.ownedCount();
        for (int axis = 0; axis < 2; axis++) {
          double middle = (xyz[3 * ends[0] + axis] + xyz[3 * ends[1] + axis]) / 2;
          double upwind =
              inward
                  ? centres[3 * neighbours[face] + axis] + faces.shift(face, axis)
                  : centres[3 * cell + axis];
          areas[cell] += middle * normals[2 * face + axis] / 2;
          reaches[2 * face + axis] = middle - upwind - VELOCITY[axis] * TIME_STEP / 2;
        }
      }
    }

    private double flow(int face) {
      return VELOCITY[0] * normals[2 * face] + VELOCITY[1] * normals[2 * face + 1];
    }

    /** The second ghost layer gives the first its slopes, so one exchange a step is enough. */
    void advance(double[] q) {
      double[] slopes = new double[2 * q.length];
      for (int cell = 0; cell < cells.count() && cells.layer(cell) < 2; cell++) {
        for (int face = offsets[cell]; face < offsets[cell + 1]; face++) {
          double onFace = (q[cell] + q[neighbours[face]]) / 2;
          slopes[2 * cell] += onFace * normals[2 * face] / areas[cell];
          slopes[2 * cell + 1] += onFace * normals[2 * face + 1] / areas[cell];
        }
      }
      double[] old = q.clone();
      for (int cell = 0; cell < cells.ownedCount(); cell++) {
        for (int face = offsets[cell]; face < offsets[cell + 1]; face++) {
          int from = flow(face) < 0 ? neighbours[face] : cell;
          double carried =
              old[from]
                  + slopes[2 * from] * reaches[2 * face]
                  + slopes[2 * from + 1] * reaches[2 * face + 1];
          q[cell] -= TIME_STEP * flow(face) * carried / areas[cell];
        }
      }
    }
  }
}
