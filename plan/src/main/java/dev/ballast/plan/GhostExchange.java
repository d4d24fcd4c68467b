package dev.ballast.plan;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.Request;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import dev.ballast.transport.memory.View;
import org.jspecify.annotations.Nullable;

/**
 * Keeps copies of other ranks' values, the <em>ghosts</em>, in step with their owners.
 *
 * <pre>{@code
 * try (GhostExchange ghosts = GhostExchange.create(comm, ownedIds, ghostIds)) {
 *   double[] values = new double[ownedIds.length + ghostIds.length];
 *   ghosts.accumulate(values, 1, Reduction.SUM);   // ghosts into their owners
 *   ghosts.update(values, 1);                      // owners to their ghosts
 * }
 * }</pre>
 *
 * <p>Values follow the order of the ids given, {@code width} to an id. Exchanges behave as a {@link
 * CommPlan}'s do: every rank calls them in the same order, they do not synchronise, any number may
 * be in flight, and both regions belong to a posted one until its request completes. It belongs to
 * its rank's thread.
 */
public final class GhostExchange implements AutoCloseable {
  private static final String KIND = "ghosts";

  private final int ownedCount;
  private final Side ghosts;

  /** Which of the {@link #originals} belong to which rank. */
  private final Side copies;

  /** For each ghost that other ranks have of this one's ids, by ascending rank: the id's index. */
  private final int[] originals;

  private final Route toGhosts;
  private final Route toOwners;
  private final Lifetime lifetime = new Lifetime(null);

  private GhostExchange(
      Group group, int ownedCount, CommPlan plan, int[] originals, @Nullable Meter meter) {
    this.ownedCount = ownedCount;
    this.originals = originals;
    ghosts = plan.given().byItem();
    copies = plan.received().byItem();
    Side owners = group.agree(() -> copies.through(originals, ownedCount));
    String name = group.newName("ghost exchange");
    toGhosts =
        new Route(group, name + ", update", owners, ghosts, plan.throttles().reverse(), meter);
    toOwners =
        new Route(group, name + ", accumulate", ghosts, copies, plan.throttles().forward(), meter);
  }

  /**
   * Collective: finds the ghosts' owners, and works out the messages. It keeps neither array.
   *
   * @param ghostIds in any order; they may repeat, and be this rank's own, as on a periodic mesh
   * @throws IllegalArgumentException on every rank, naming the id, if one has two owners or a ghost
   *     has none
   */
  public static GhostExchange create(Communicator comm, long[] ownedIds, long[] ghostIds) {
    return create(comm, ownedIds, ghostIds, PlanOptions.defaults());
  }

  /** Collective: as {@link #create(Communicator, long[], long[])}, with options. */
  public static GhostExchange create(
      Communicator comm, long[] ownedIds, long[] ghostIds, PlanOptions options) {
    Group group = Group.of(comm);
    try (CollectiveCall call = group.begin("GhostExchange.create")) {
      return findOwners(group, ownedIds, ghostIds, options);
    }
  }

  private static GhostExchange findOwners(
      Group group, long[] ownedIds, long[] ghostIds, PlanOptions options) {
    group.check(
        () -> {
          Arguments.notNull("ownedIds", ownedIds);
          Arguments.notNull("ghostIds", ghostIds);
          Arguments.notNull("options", options).check(group, KIND);
        });
    PlanOptions setUp = options.forSetUpOf(KIND);
    Directory directory = Directory.builder(group).options(setUp).build();
    directory.update(ownedIds);
    Directory.Entries found = directory.find(ghostIds);
    group.check(() -> requireOwners(ghostIds, found.owners()));
    try (CommPlan plan = CommPlan.create(group, found.owners(), setUp)) {
      int[] originals = group.agree(() -> new int[plan.receiveCount()]);
      plan.doForward(found.localIndices(), 1, originals);
      return new GhostExchange(group, ownedIds.length, plan, originals, options.meter(KIND));
    }
  }

  private static void requireOwners(long[] ghostIds, int[] owners) {
    for (int ghost = 0; ghost < owners.length; ghost++) {
      if (owners[ghost] == Directory.ABSENT) {
        throw new IllegalArgumentException(
            "ghostIds[%d] is %d, which no rank owns".formatted(ghost, ghostIds[ghost]));
      }
    }
  }

  /**
   * Copies owners' values to their ghosts, in an array that holds the owned and then the ghosts.
   */
  public void update(double[] values, int width) {
    updateInPlace(Region.of(values), width);
  }

  /** As {@link #update(double[], int)}. */
  public void update(int[] values, int width) {
    updateInPlace(Region.of(values), width);
  }

  /** As {@link #update(double[], int)}. */
  public void update(long[] values, int width) {
    updateInPlace(Region.of(values), width);
  }

  /** Copies owners' values to their ghosts, and waits until this rank's have left and arrived. */
  public void update(Region owned, int width, Region ghostValues) {
    View from = holding("owned", owned, ownedCount, width);
    toGhosts.execute(from, width, target("ghostValues", ghostValues, ghostCount(), width, from));
  }

  /** Starts an {@linkplain #update(Region, int, Region) update}. */
  public Request postUpdate(Region owned, int width, Region ghostValues) {
    View from = holding("owned", owned, ownedCount, width);
    return toGhosts.post(
        from, width, target("ghostValues", ghostValues, ghostCount(), width, from));
  }

  /** Combines ghosts into their owners, in an array that holds the owned and then the ghosts. */
  public void accumulate(double[] values, int width, Reduction reduction) {
    accumulateInPlace(Region.of(values), width, reduction);
  }

  /** As {@link #accumulate(double[], int, Reduction)}. */
  public void accumulate(int[] values, int width, Reduction reduction) {
    accumulateInPlace(Region.of(values), width, reduction);
  }

  /** As {@link #accumulate(double[], int, Reduction)}. */
  public void accumulate(long[] values, int width, Reduction reduction) {
    accumulateInPlace(Region.of(values), width, reduction);
  }

  /**
   * Combines the ghosts' values into their owners', and waits. An owner's own value comes first,
   * then its ghosts by ascending rank, so a floating-point sum repeats. The ghosts do not change.
   *
   * @param owned contiguous
   */
  public void accumulate(Region ghostValues, int width, Reduction reduction, Region owned) {
    postAccumulate(ghostValues, width, reduction, owned).await();
  }

  /** Starts to {@linkplain #accumulate(Region, int, Reduction, Region) accumulate}. */
  public Request postAccumulate(Region ghostValues, int width, Reduction reduction, Region owned) {
    View from = holding("ghostValues", ghostValues, ghostCount(), width);
    View totals = target("owned", owned, ownedCount, width, from).requireContiguous("owned");
    return toOwners.postCombining(
        from, width, Arguments.notNull("reduction", reduction), originals, totals);
  }

  private void updateInPlace(Region values, int width) {
    View all = ownedThenGhosts(values, width);
    update(ownedPart(all, width), width, ghostPart(all, width));
  }

  private void accumulateInPlace(Region values, int width, Reduction reduction) {
    View all = ownedThenGhosts(values, width);
    accumulate(ghostPart(all, width), width, reduction, ownedPart(all, width));
  }

  private View ownedThenGhosts(Region values, int width) {
    return holding("values", values, ownedCount + ghosts.size(), width);
  }

  private View ownedPart(View all, int width) {
    return all.slice(0, (long) ownedCount * width);
  }

  private View ghostPart(View all, int width) {
    return all.slice((long) ownedCount * width, ghosts.size() * width);
  }

  private View holding(String argument, Region region, long items, int width) {
    lifetime.requireOpen();
    return Arguments.holding(argument, region, items, Arguments.notNegative("width", width));
  }

  private View target(String argument, Region region, long items, int width, View source) {
    View target = holding(argument, region, items, width);
    Arguments.sameType(source, target);
    return target.requireWritable(argument);
  }

  /** Returns the number of ids that this rank owns. */
  public int ownedCount() {
    return ownedCount;
  }

  /** Returns the number of this rank's ghosts. */
  public int ghostCount() {
    return (int) ghosts.size();
  }

  /** Returns a new array of each ghost's owner. */
  public int[] ghostOwners() {
    return ghosts.peerOfEach();
  }

  /** Returns the ranks that have ghosts of this one's ids, ascending, itself included if it has. */
  public int[] sendRanks() {
    return copies.peers().clone();
  }

  /** Returns how many ids an update sends to each of {@link #sendRanks}. */
  public int[] sendCounts() {
    return copies.counts();
  }

  /**
   * Returns a new array of the positions among the owned ids that an update sends: those for each
   * of {@link #sendRanks} in turn, in the order of that rank's ghosts.
   */
  public int[] sendIndices() {
    return originals.clone();
  }

  /** Lets go of the staging memory. It is local and never waits. */
  @Override
  public void close() {
    lifetime.end();
    toGhosts.release();
    toOwners.release();
  }
}
