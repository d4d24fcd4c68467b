package dev.ballast.loadbalance;

import dev.ballast.loadbalance.quality.Balance;
import dev.ballast.loadbalance.quality.Boundary;
import dev.ballast.loadbalance.quality.Movement;
import dev.ballast.loadbalance.quality.Traffic;
import org.jspecify.annotations.Nullable;

/**
 * Measures of a whole partition, the same on every rank. It is immutable, and every method is
 * local. See {@link Balancer#evaluate}.
 */
public final class Quality {
  private final long objects;
  private final Balance balance;
  private final @Nullable Boundary boundary;
  private final Movement movement;
  private final @Nullable Traffic traffic;
  private final boolean hasNets;

  Quality(
      long objects,
      Balance balance,
      @Nullable Boundary boundary,
      @Nullable Traffic traffic,
      boolean hasNets,
      Movement movement) {
    this.traffic = traffic;
    this.hasNets = hasNets;
    this.movement = movement;
    this.objects = objects;
    this.balance = balance;
    this.boundary = boundary;
  }

  /** Returns the number of objects on all ranks. */
  public long objects() {
    return objects;
  }

  /** Returns the number of parts, empty ones included. */
  public int partCount() {
    return balance.parts();
  }

  /**
   * Returns the heaviest part's weight over its target: 1.0 is perfect, as is having no objects.
   * With several weights, it is the greatest of the {@link #imbalances}.
   */
  public double imbalance() {
    return balance.imbalance();
  }

  /**
   * Returns a new array of each weight's imbalance, in the workload's order. It has one entry at
   * least.
   */
  public double[] imbalances() {
    return balance.imbalances();
  }

  /**
   * Returns a new array of what each part weighs, by one of the workload's weights. Where it gives
   * none, weight 0 counts the objects.
   */
  public double[] partLoads(int weight) {
    return balance.partLoads(weight);
  }

  /** Returns the number of parts without an object. */
  public int emptyParts() {
    return balance.emptyParts();
  }

  /** Returns whether every weight's imbalance is within its tolerance. */
  public boolean toleranceMet() {
    return balance.toleranceMet();
  }

  /** Returns whether the workload gave neighbours. If not, the measures of edges are all 0. */
  public boolean hasNeighbours() {
    return boundary != null;
  }

  /** Returns the number of edges, as {@link Workload.Builder#neighbours} reads them. */
  public long edges() {
    return boundary == null ? 0 : boundary.edges();
  }

  /**
   * Returns the weight of the edges whose ends lie in different parts, or their number if they have
   * no weights. The sum is rounded only once, so whole weights give an exact one up to 2^53.
   */
  public double edgeCut() {
    return boundary == null ? 0 : boundary.edgeCut();
  }

  /**
   * Returns a new array of the cut between the nodes of each level of the balancer's {@link
   * Hierarchy}, from the outermost in. Each includes the one before, and the last is the {@link
   * #edgeCut}. Without neighbours it is empty.
   */
  public double[] levelCuts() {
    return boundary == null ? new double[0] : boundary.levelCuts().clone();
  }

  /** Returns the sum, over objects, of the number of other parts in which each has a neighbour. */
  public long commVolume() {
    return boundary == null ? 0 : boundary.commVolume();
  }

  /** Returns a new array of how many other parts each part shares an edge with. */
  public int[] partNeighbours() {
    return boundary == null ? new int[partCount()] : boundary.neighbours().clone();
  }

  /** Returns the number of parts that are in several pieces, with no edge between them. */
  public int disconnectedParts() {
    return boundary == null ? 0 : boundary.disconnectedParts();
  }

  /**
   * Returns whether the workload gave nets. If not, the measures of nets take each object with its
   * neighbours as one, and without those too they are 0.
   */
  public boolean hasNets() {
    return hasNets;
  }

  /**
   * Returns the sum of each net's weight times the parts that it touches after the first. It is
   * exact for whole weights, while those of all pins add up to less than 2^53.
   */
  public double connectivity() {
    return traffic == null ? 0 : traffic.connectivity();
  }

  /** Returns the weight of the nets that touch more than one part. */
  public double cutNets() {
    return traffic == null ? 0 : traffic.cutNets();
  }

  /** As {@link #levelCuts}, for the {@link #connectivity}. */
  public double[] levelConnectivities() {
    return traffic == null ? new double[0] : traffic.levelConnectivities().clone();
  }

  /**
   * Returns a new array of what each part sends, which adds up to the {@link #connectivity}. One
   * pin of a net sends its weight to every other part that the net touches: the object that has the
   * net's id if that is a pin, or else the one with the least id.
   */
  public double[] partSent() {
    return traffic == null ? new double[partCount()] : traffic.sent().clone();
  }

  /** Returns a new array of what each part receives of what is {@linkplain #partSent sent}. */
  public double[] partReceived() {
    return traffic == null ? new double[partCount()] : traffic.received().clone();
  }

  /** Returns how many objects have another part than their previous one; 0 if none was given. */
  public long movedObjects() {
    return movement.objects();
  }

  /** Returns the migration volume: the migration sizes of the {@link #movedObjects}, added up. */
  public long movedSize() {
    return movement.size();
  }

  /** Returns {@link #movedSize} over the migration size of all objects: from 0 to 1. */
  public double movedShare() {
    return movement.share();
  }

  @Override
  public String toString() {
    return objects
        + " objects, "
        + balance
        + (boundary == null ? "" : ", " + boundary)
        + (hasNets ? ", connectivity " + connectivity() : "");
  }
}
