package dev.ballast.cli.input;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.ballast.cli.io.JobException;
import dev.ballast.cli.io.OutputFile;
import dev.ballast.cli.io.RootFiles;
import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Quality;
import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.Shape;
import dev.ballast.plan.CommPlan;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Region;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rank's run of an input's objects, with the values that other files give them. */
public final class Share {
  private final Communicator comm;
  private final Input input;
  private final SideFiles.Values given;

  public Share(Communicator comm, Input input, SideFiles.Values given) {
    this.comm = comm;
    this.input = input;
    this.given = given;
  }

  public Input input() {
    return input;
  }

  public int @Nullable [] givenParts() {
    return given.parts();
  }

  /**
   * Returns the columns of the weights file, and then the input's weights that those do not
   * replace.
   */
  public List<double[]> weights() {
    return Stream.concat(
            given.weights().stream(), input.weights().stream().skip(given.weights().size()))
        .toList();
  }

  /** Collective: the workload has so many of the first {@link #weights}. */
  public Workload workload(TimerRegistry timers, int constraints, boolean netsWanted) {
    Workload.Builder work = input.describe(comm, timers, netsWanted);
    List<double[]> weights = weights();
    if (!weights.isEmpty()) {
      work.weights(weights.get(0));
      weights.subList(1, constraints).forEach(work::addWeights);
    }
    if (given.groups() != null) {
      work.groups(given.groups());
    }
    if (given.fixed() != null) {
      work.fixedParts(given.fixed());
    }
    return work.build();
  }

  /**
   * Collective: returns the parts' imbalance in each weight after the first, taking those of the
   * workload from its quality.
   */
  public List<Double> otherImbalances(Balancer balancer, int[] parts, Quality quality) {
    double[] known = quality.imbalances();
    return Stream.concat(
            Arrays.stream(known).boxed().skip(1),
            weights().stream()
                .skip(known.length)
                .map(weights -> imbalance(balancer, parts, weights)))
        .toList();
  }

  /** Collective: returns the parts' imbalance in one weight. */
  public double imbalance(Balancer balancer, int[] parts, double[] weights) {
    return balancer
        .evaluate(Workload.builder(input.ids()).weights(weights).build(), parts)
        .imbalance();
  }

  /**
   * Collective: writes a number for each object, one a line, in file order. The root takes one
   * rank's at a time.
   */
  public void write(RootFiles files, Path file, long[] values) throws JobException {
    int[] counts = comm.gather(RootFiles.ROOT, new int[] {values.length});
    files.writeTogether(
        new OutputFile(file),
        out -> {
          if (comm.rank() != RootFiles.ROOT) {
            comm.send(RootFiles.ROOT, Region.of(values));
            return;
          }
          int rank = 1;
          try {
            writeOneALine(values, out);
            while (rank < counts.length) {
              writeOneALine(receive(rank, counts[rank++]), out);
            }
          } finally { // The others wait to send even if the disk is full.
            for (; rank < counts.length; rank++) {
              receive(rank, counts[rank]);
            }
          }
        });
  }

  private long[] receive(int rank, int count) {
    long[] values = new long[count];
    comm.receive(rank, Region.of(values));
    return values;
  }

  private static void writeOneALine(long[] values, OutputStream out) throws IOException {
    byte[] line = new byte[24];
    for (long value : values) {
      int length = NumberOutput.outputLong(value, line, 0);
      line[length] = '\n';
      out.write(line, 0, length + 1);
    }
  }

  /**
   * Collective: returns all objects in file order on the root, and none elsewhere.
   *
   * @param nodesInOrder whether a mesh's nodes must ascend by id, and so not depend on the ranks
   */
  public Dataset gather(boolean nodesInOrder) {
    try (CommPlan toRoot = CommPlan.create(comm, new int[input.size()])) {
      Dataset whole = input.migrate(comm, toRoot).dataset();
      return nodesInOrder && whole instanceof Mesh mesh ? withNodesById(mesh) : whole;
    }
  }

  private static Mesh withNodesById(Mesh mesh) {
    Mesh.Builder sorted = Mesh.builder().mixDimensions();
    int[] nodes = IntStream.range(0, mesh.nodeCount()).toArray();
    IntArrays.quickSort(nodes, (one, other) -> Long.compare(mesh.nodeId(one), mesh.nodeId(other)));
    for (int node : nodes) {
      sorted.addNode(
          mesh.nodeId(node),
          mesh.coordinate(node, 0),
          mesh.coordinate(node, 1),
          mesh.coordinate(node, 2));
    }
    long[][] bySize =
        Stream.iterate(new long[0], last -> new long[last.length + 1])
            .limit(Shape.HEXAHEDRON.corners() + 1)
            .toArray(long[][]::new);
    for (int element = 0; element < mesh.elementCount(); element++) {
      long[] corners = bySize[mesh.shape(element).corners()];
      for (int corner = 0; corner < corners.length; corner++) {
        corners[corner] = mesh.nodeId(mesh.elementNode(element, corner));
      }
      sorted.addElement(element, mesh.shape(element), corners);
    }
    return sorted.build();
  }
}
