package dev.ballast.cli.input;

import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.Mesh;
import dev.ballast.plan.CommPlan;
import dev.ballast.timers.Timer;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.transport.Communicator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A mesh's elements, which lie at their centroids. */
record MeshInput(Mesh mesh, Adjacency adjacency) implements Input {
  @Override
  public Dataset dataset() {
    return mesh;
  }

  @Override
  public int size() {
    return mesh.elementCount();
  }

  @Override
  public long[] ids() {
    return mesh.elementIds();
  }

  @Override
  public List<double[]> weights() {
    return mesh.weights();
  }

  @Override
  public boolean hasCoordinates() {
    return true;
  }

  @Override
  public boolean hasNeighbours() {
    return true;
  }

  @Override
  public boolean hasNets() {
    return true;
  }

  @Override
  public double @Nullable [] nonzeros() {
    return null;
  }

  @Override
  public Input migrate(Communicator comm, CommPlan plan) {
    return new MeshInput(mesh.migrate(comm, plan), adjacency);
  }

  @Override
  public Workload.Builder describe(Communicator comm, TimerRegistry timers, boolean netsWanted) {
    try (Timer.Scope scope = timers.timer("dual graph").scope()) {
      return netsWanted ? mesh.workloadWithNets(comm, adjacency) : mesh.workload(comm, adjacency);
    }
  }

  @Override
  public long[] fingerprints() {
    long[] nodePrints = nodeFingerprints();
    long[] prints = new long[size()];
    for (int element = 0; element < prints.length; element++) {
      long print = mesh.shape(element).name().hashCode();
      for (int position = 0; position < mesh.elementNodeCount(element); position++) {
        print = Input.mix(print, nodePrints[mesh.elementNode(element, position)]);
      }
      for (double[] weights : mesh.weights()) {
        print = Input.mixBits(print, weights[element]);
      }
      prints[element] = print;
    }
    return prints;
  }

  private long[] nodeFingerprints() {
    long[] prints = new long[mesh.nodeCount()];
    for (int node = 0; node < prints.length; node++) {
      prints[node] = mesh.nodeId(node);
      for (int axis = 0; axis < 3; axis++) {
        prints[node] = Input.mixBits(prints[node], mesh.coordinate(node, axis));
      }
    }
    return prints;
  }
}
