package dev.ballast.loadbalance;

import dev.ballast.loadbalance.quality.Balance;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.PlanOptions;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.engine.Group;

/**
 * Where one rank's objects belong, and how even the whole result is. It is immutable, and only
 * {@link #migrationPlan} communicates.
 */
public final class Partition {
  private final Communicator comm;
  private final int[] parts;
  private final Balance balance;

  Partition(Communicator comm, int[] parts, Balance balance) {
    this.comm = comm;
    this.parts = parts;
    this.balance = balance;
  }

  /** Returns a new array of each local object's part, in the workload's order. */
  public int[] parts() {
    return parts.clone();
  }

  /**
   * Returns a new array of the rank that each local object belongs on, in the workload's order.
   * Part p of k lives on rank {@code p * ranks / k}.
   */
  public int[] ranks() {
    int[] rankOfPart = new int[partCount()];
    for (int part = 0; part < rankOfPart.length; part++) {
      rankOfPart[part] = (int) ((long) part * comm.size() / rankOfPart.length);
    }
    int[] ranks = new int[parts.length];
    for (int i = 0; i < ranks.length; i++) {
      ranks[i] = rankOfPart[parts[i]];
    }
    return ranks;
  }

  /** Returns the number of parts, empty ones included. */
  public int partCount() {
    return balance.parts();
  }

  /** Returns the heaviest part's weight over the mean: 1.0 is perfect, as is having no objects. */
  public double imbalance() {
    return balance.imbalance();
  }

  /** Returns whether the imbalance is within the balancer's tolerance. */
  public boolean toleranceMet() {
    return balance.toleranceMet();
  }

  /** Returns the number of parts without an object: 0 unless parts outnumber objects. */
  public int emptyParts() {
    return balance.emptyParts();
  }

  /**
   * Collective: returns a new plan that takes each object to its rank. Objects that stay are sends
   * to self, so one {@code doForward} gives a whole new array. The caller closes the plan.
   */
  public CommPlan migrationPlan() {
    return migrationPlan(PlanOptions.defaults());
  }

  /** Collective: as {@link #migrationPlan()}, with options. */
  public CommPlan migrationPlan(PlanOptions options) {
    return CommPlan.create(comm, Group.of(comm).agree(this::ranks), options);
  }

  @Override
  public String toString() {
    return balance.toString();
  }
}
