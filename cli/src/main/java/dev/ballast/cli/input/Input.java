package dev.ballast.cli.input;

import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.plan.CommPlan;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.transport.Communicator;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One rank's objects from an input file, whatever its format. Ids count from 0 in file order. All
 * ranks have the same kinds of data.
 */
public interface Input {
  static Input of(Dataset data, Adjacency adjacency) {
    return data instanceof Mesh mesh
        ? new MeshInput(mesh, adjacency)
        : new ObjectInput((ObjectSet) data);
  }

  Dataset dataset();

  int size();

  long[] ids();

  /** Returns each kind of weight that the file gives. */
  List<double[]> weights();

  boolean hasCoordinates();

  boolean hasNeighbours();

  /** Tells whether the objects have nets, or are a mesh's. */
  boolean hasNets();

  /** Returns each row's entries, if the objects are a matrix's. */
  double @Nullable [] nonzeros();

  /** Collective: moves the objects with all their data, and returns those that arrive. */
  Input migrate(Communicator comm, CommPlan plan);

  /**
   * Collective: starts a workload with all that is known of the objects, but a mesh's nets only if
   * they are wanted.
   */
  Workload.Builder describe(Communicator comm, TimerRegistry timers, boolean netsWanted);

  /** Returns a hash of each object's data, which is the same on any rank. */
  long[] fingerprints();

  /** Adds a value to a fingerprint. */
  static long mix(long print, long value) {
    return HashCommon.murmurHash3(print) + value;
  }

  /** Adds a number's exact bits to a fingerprint. */
  static long mixBits(long print, double value) {
    return mix(print, Double.doubleToRawLongBits(value));
  }
}
