package dev.ballast.benchmarks;

import dev.ballast.examples.Poisson;
import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.distributed.DistributedMesh;
import dev.ballast.mesh.distributed.DistributedMeshBuilder;
import dev.ballast.mesh.io.InputFiles;
import dev.ballast.ordering.LocalOrder;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Lays a mesh out in each {@link LocalOrder}, and prints the microseconds of distributing it, of
 * the Poisson example's product, and of a sum over each cell's neighbours.
 */
public final class LocalOrderBenchmark {
  private static final int TURNS = 41;

  private LocalOrderBenchmark() {}

  /** Prints on rank 0. Argument: {@code MESH}. */
  public static void main(String[] args) {
    Ranks.launch(args, LocalOrderBenchmark::run);
  }

  private static void run(Communicator comm, String[] args) throws IOException {
    Mesh share = InputFiles.on(comm).readMesh(Path.of(args[0]));
    int[] ranks =
        Balancer.builder(comm)
            .method(Method.GRAPH)
            .build()
            .partition(share.workload(comm, Adjacency.FACE).build())
            .ranks();
    List<LocalOrder> orders = List.of(LocalOrder.values());
    List<DistributedMeshBuilder> builders =
        orders.stream()
            .map(
                order ->
                    DistributedMesh.builder(comm).ghostLayers(1, Adjacency.NODE).localOrder(order))
            .toList();
    List<Measure.Cost> building =
        Measure.inTurns(
            comm,
            3,
            1,
            builders.stream().<Runnable>map(builder -> () -> builder.build(share, ranks)).toList());
    List<DistributedMesh> meshes =
        builders.stream().map(builder -> builder.build(share, ranks)).toList();
    List<Measure.Cost> products =
        Measure.inTurns(comm, TURNS, 1, meshes.stream().map(LocalOrderBenchmark::product).toList());
    List<Measure.Cost> sums =
        Measure.inTurns(
            comm, TURNS, 1, meshes.stream().map(LocalOrderBenchmark::sumOfNeighbours).toList());
    for (int i = 0; i < orders.size() && comm.rank() == 0; i++) {
      System.out.printf(
          Locale.ROOT,
          "%s\t%.0f\t%.0f\t%.0f%n",
          orders.get(i),
          building.get(i).microseconds(),
          products.get(i).microseconds(),
          sums.get(i).microseconds());
    }
  }

  private static Runnable product(DistributedMesh mesh) {
    Poisson.Stiffness matrix = new Poisson.Stiffness(mesh, new int[0], new int[0], new int[0]);
    double[] x = Arrays.copyOf(mesh.nodes().coordinates(), mesh.nodes().count());
    double[] product = new double[x.length];
    return () -> matrix.multiply(x, product);
  }

  private static Runnable sumOfNeighbours(DistributedMesh mesh) {
    int[] offsets = mesh.faces().offsets();
    int[] neighbours = mesh.faces().neighbours();
    double[] values = Arrays.copyOf(mesh.cells().centroids(), mesh.cells().count());
    double[] sums = new double[mesh.cells().ownedCount()];
    return () -> {
      for (int cell = 0; cell < sums.length; cell++) {
        double sum = 0;
        for (int face = offsets[cell]; face < offsets[cell + 1]; face++) {
          sum += values[neighbours[face] < 0 ? cell : neighbours[face]];
        }
        sums[cell] = sum;
      }
    };
  }
}
