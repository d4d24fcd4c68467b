package dev.ballast.benchmarks;

import dev.ballast.examples.front.Channel;
import dev.ballast.examples.front.Demo;
import dev.ballast.examples.front.MovingFront;
import dev.ballast.examples.front.Step;
import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Partition;
import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.Mesh;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Records the demo's loads, and follows them with RCB. It writes the files {@code weights.STEP} and
 * {@code ballast.PARTS.STEP} for a scorer to judge. Step 0 is the unrefined mesh. One rank is
 * enough, since the parts are the same at any rank count.
 *
 * <p>Arguments: FOLDER PARTS...
 */
public final class RebalanceBenchmark {
  private RebalanceBenchmark() {}

  /** Prints the number of steps and the demo's tolerance. */
  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    Mesh mesh = Channel.read();
    Ranks.run(
        1,
        comm -> {
          List<int[]> loads = loads(comm, mesh);
          for (int step = 0; step < loads.size(); step++) {
            Columns.write(comm, folder.resolve("weights." + step), loads.get(step));
          }
          for (int arg = 1; arg < args.length; arg++) {
            follow(comm, mesh, loads, Integer.parseInt(args[arg]), folder);
          }
        });
    System.out.println("demo\t" + Demo.STEPS + "\t" + MovingFront.TOLERANCE);
  }

  /** Returns the elements in each triangle, at each step. */
  private static List<int[]> loads(Communicator comm, Mesh mesh) {
    int[] unrefined = new int[mesh.elementCount()];
    Arrays.fill(unrefined, 1);
    List<int[]> loads = new ArrayList<>(List.of(unrefined));
    try (MovingFront front = new MovingFront(comm, mesh, false)) {
      for (int step = 1; step <= Demo.STEPS; step++) {
        int[] load = new int[mesh.elementCount()];
        for (long id : front.advance((double) step / Demo.STEPS).elements().elementIds()) {
          load[(int) Step.triangleOf(id)]++;
        }
        loads.add(load);
      }
    }
    return loads;
  }

  private static void follow(
      Communicator comm, Mesh mesh, List<int[]> loads, int parts, Path folder) throws IOException {
    Balancer balancer =
        Balancer.builder(comm)
            .method(Method.RCB)
            .parts(parts)
            .tolerance(MovingFront.TOLERANCE)
            .build();
    Partition partition = balancer.partition(workload(mesh, loads.get(0)));
    for (int step = 0; step < loads.size(); step++) {
      partition = balancer.repartition(workload(mesh, loads.get(step)), partition);
      Columns.write(comm, folder.resolve("ballast." + parts + "." + step), partition.parts());
    }
  }

  private static Workload workload(Mesh mesh, int[] load) {
    return Workload.builder(mesh.elementIds())
        .coordinates(3, mesh.centroids())
        .weights(Arrays.stream(load).asDoubleStream().toArray())
        .migrationSizes(load)
        .build();
  }
}
