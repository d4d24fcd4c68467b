package dev.ballast.loadbalance.input;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;

/**
 * A workload that has passed its checks on every rank, and what is known of it as a whole.
 *
 * @param dimensions 0 without coordinates
 */
public record Input(
    Communicator comm,
    LocalObjects local,
    IdSpace ids,
    Weights weights,
    int dimensions,
    boolean hasNeighbours) {

  /**
   * Collective: checks all but the neighbours' ids, and throws on every rank if any finds fault.
   */
  public static Input check(Communicator comm, LocalObjects local) {
    Group group = Group.of(comm);
    // A rank without objects has a say only when no rank has any.
    long say = local.size() > 0 ? 1L << Integer.SIZE : 0;
    long[] given = {
      say | local.dimensions(),
      say | (local.hasWeights() ? 1 : 0),
      say | (local.hasNeighbours() ? 1 : 0)
    };
    group.check(local::check);
    comm.allReduce(Region.of(given), Reduction.MAX);
    int dimensions = (int) given[0];
    boolean hasWeights = (int) given[1] != 0;
    boolean hasNeighbours = (int) given[2] != 0;
    group.check(() -> checkKinds(local, dimensions, hasWeights, hasNeighbours));

    IdSpace ids = IdSpace.ofDistinct(comm, local.ids());
    Weights weights = hasWeights ? Weights.of(comm, local.weights(), ids.count()) : Weights.UNIFORM;
    return new Input(comm, local, ids, weights, dimensions, hasNeighbours);
  }

  /** Returns the number of objects on all ranks. */
  public long total() {
    return ids.count();
  }

  /** Collective: throws on every rank if an object lists a neighbour that no rank owns. */
  public void requireOwnedNeighbours() {
    if (!hasNeighbours) {
      return;
    }
    long inDoubt = ids.surelyHolds(local.neighbourIds()) ? 0 : 1;
    if (comm.allReduce(inDoubt, Reduction.MAX) > 0) {
      // Any parts will do: it is the look-up's failure that matters.
      NeighbourParts.lookUp(comm, local, Group.of(comm).agree(() -> new int[local.size()]));
    }
  }

  private static void checkKinds(
      LocalObjects local, int dimensions, boolean hasWeights, boolean hasNeighbours) {
    if (local.size() == 0) {
      return;
    }
    if (local.dimensions() != dimensions) {
      throw new IllegalArgumentException(
          local.dimensions() == 0
              ? "no coordinates are given, but another rank gives them"
              : "dimensions is " + local.dimensions() + ", but " + dimensions + " on another rank");
    }
    if (local.hasWeights() != hasWeights) {
      throw new IllegalArgumentException("no weights are given, but another rank gives them");
    }
    if (local.hasNeighbours() != hasNeighbours) {
      throw new IllegalArgumentException("no neighbours are given, but another rank gives them");
    }
  }
}
