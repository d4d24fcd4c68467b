package dev.ballast.plan;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.Request;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import dev.ballast.transport.engine.SparseCounts;
import dev.ballast.transport.memory.View;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends each of a rank's items to a rank of its choice, and back again, as often as needed.
 *
 * <p>Items arrive by ascending source rank, a rank's own in their sorted place, each sender's order
 * kept. An item holds {@code width} values, times its size if the plan has been {@link #resize
 * resized}. An item that is not sent keeps its slot in the array, and a reverse leaves it alone.
 *
 * <p>Making a plan is collective, and a bad argument on one rank throws on all. Exchanges are
 * called by every rank in the same order, but do not synchronise: they check their own arguments
 * and throw locally, before anything moves. Ranks that disagree on width or type get a {@link
 * dev.ballast.transport.CommunicationException}. Arrays may be longer than needed, and may overlap.
 * A {@code do} call only reads what it sends, and is done with both buffers when it returns.
 *
 * <p>A plan never changes, and belongs to its rank's thread. It keeps no array that it was made
 * from. Its queries are local, and the arrays that they return are new.
 */
public final class CommPlan implements AutoCloseable {
  private static final String KIND = "plan";

  private final Group group;
  private final String name;
  private final Items given;
  private final Items received;
  private final Throttles throttles;
  private final @Nullable Meter meter;
  private final Lifetime lifetime;
  private final Route forward;
  private final Route reverse;

  private CommPlan(
      Group group,
      Items given,
      Items received,
      Throttles throttles,
      @Nullable Meter meter,
      @Nullable Lifetime parent) {
    this.group = group;
    this.given = given;
    this.received = received;
    this.throttles = throttles;
    this.meter = meter;
    name = group.newName(KIND);
    lifetime = new Lifetime(parent);
    forward =
        new Route(
            group,
            name + ", forward",
            given.byUnit(),
            received.byUnit(),
            throttles.forward(),
            meter);
    reverse =
        new Route(
            group,
            name + ", reverse",
            received.byUnit(),
            given.byUnit(),
            throttles.reverse(),
            meter);
  }

  /**
   * Collective: makes a plan, in time linear in the items and with O(log P) messages a rank.
   *
   * @param destinations a rank for each item, or a negative number for one that is not sent; the
   *     plan does not keep the array
   */
  public static CommPlan create(Communicator comm, int[] destinations) {
    return create(comm, destinations, PlanOptions.defaults());
  }

  /** Collective: as {@link #create(Communicator, int[])}, with options. */
  public static CommPlan create(Communicator comm, int[] destinations, PlanOptions options) {
    Group group = Group.of(comm);
    try (CollectiveCall call = group.begin("CommPlan.create")) {
      Side sending =
          group.agree(
              () -> {
                Arguments.notNull("options", options).check(group, KIND);
                Arguments.notNull("destinations", destinations);
                return Grouping.byDestination(destinations, group.size());
              });
      SparseCounts arriving = group.exchangeCounts(sending.peers(), sending.counts());
      Items received = group.agree(() -> Items.arriving(arriving.sources(), arriving.counts()));
      Throttles throttles =
          Throttles.agree(group, options.receiveLimit(group), sending, received.byItem());
      return new CommPlan(
          group, new Items(sending), received, throttles, options.meter(KIND), null);
    }
  }

  /**
   * Collective: returns a plan in which item i holds {@code sizes[i] * width} values, both ways.
   * Zero is a legal size. The receivers learn each item's size and offset.
   */
  public CommPlan resize(int[] sizes) {
    try (CollectiveCall call = begin("CommPlan.resize")) {
      Items resized = group.agree(() -> open(given).resized(sizes));
      return derive(resized, tellSizes(sizes, given, received, throttles.forward()), throttles);
    }
  }

  /**
   * Collective: as {@link #resize}, but with a size for each <em>received</em> item, for replies.
   * Items that were not sent keep the size that they have in this plan.
   */
  public CommPlan resizeReverse(int[] sizes) {
    try (CollectiveCall call = begin("CommPlan.resizeReverse")) {
      Items resized = group.agree(() -> open(received).resized(sizes));
      return derive(tellSizes(sizes, received, given, throttles.reverse()), resized, throttles);
    }
  }

  /**
   * Collective: returns a plan whose items are this one's received items, sent back with their
   * sizes. They arrive compactly by ascending rank, not in their first slots.
   */
  public CommPlan inverse() {
    try (CollectiveCall call = begin("CommPlan.inverse")) {
      return derive(received, group.agree(() -> open(given).compacted()), throttles.swapped());
    }
  }

  private CollectiveCall begin(String method) {
    return group.begin(method, "plans", name);
  }

  private Items tellSizes(int[] sizes, Items from, Items to, int throttle) {
    int[] told = group.agree(to::sizes);
    new Route(group, name + ", sizes", from.byItem(), to.byItem(), throttle, meter)
        .execute((View) Region.of(sizes), 1, (View) Region.of(told));
    return group.agree(() -> to.resized(told));
  }

  private CommPlan derive(Items newGiven, Items newReceived, Throttles newThrottles) {
    return new CommPlan(group, newGiven, newReceived, newThrottles, meter, lifetime);
  }

  /** On every rank: sends the items, and waits until this rank's have left and arrived. */
  public void doForward(byte[] items, int width, byte[] arrived) {
    doForward(Region.of(items), width, Region.of(arrived));
  }

  /** On every rank: sends the items, and waits until this rank's have left and arrived. */
  public void doForward(int[] items, int width, int[] arrived) {
    doForward(Region.of(items), width, Region.of(arrived));
  }

  /** On every rank: sends the items, and waits until this rank's have left and arrived. */
  public void doForward(long[] items, int width, long[] arrived) {
    doForward(Region.of(items), width, Region.of(arrived));
  }

  /** On every rank: sends the items, and waits until this rank's have left and arrived. */
  public void doForward(float[] items, int width, float[] arrived) {
    doForward(Region.of(items), width, Region.of(arrived));
  }

  /** On every rank: sends the items, and waits until this rank's have left and arrived. */
  public void doForward(double[] items, int width, double[] arrived) {
    doForward(Region.of(items), width, Region.of(arrived));
  }

  /** On every rank: sends the items, and waits until this rank's have left and arrived. */
  public void doForward(Region items, int width, Region arrived) {
    View from = source("items", items, given, width);
    forward.execute(from, width, target("arrived", arrived, received, width, from));
  }

  /**
   * Collective: moves objects, and returns a new list of those that arrived. The plan's sizes play
   * no part. What the codec throws on one rank is thrown on all.
   */
  public <T> List<T> doForward(List<? extends T> items, Codec<T> codec) {
    try (CollectiveCall call = begin("CommPlan.doForward")) {
      return ObjectExchange.forward(group, this, items, codec);
    }
  }

  /**
   * On every rank: starts a forward exchange. Both regions belong to it until the request
   * completes.
   */
  public Request postForward(Region items, int width, Region arrived) {
    View from = source("items", items, given, width);
    return forward.post(from, width, target("arrived", arrived, received, width, from));
  }

  /**
   * On every rank: starts a forward exchange that combines received item i into item {@code
   * slots[i]} of {@code totals}, which is contiguous. Items are applied in their order of {@link
   * #sources}, never as they happen to come in, so a floating-point sum repeats. The regions and
   * the slots belong to the exchange until the request completes. The plan must not have been
   * resized.
   */
  public Request postForward(
      Region items, int width, Reduction reduction, int[] slots, Region totals) {
    View from = source("items", items, given, width);
    if (received.hasSizes()) {
      throw new IllegalStateException("items of a resized plan cannot be combined");
    }
    Arguments.oneForEach("slots", slots.length, received.count());
    View into = Arguments.totals(totals, slots, width);
    Arguments.sameType(from, into);
    return forward.postCombining(
        from, width, Arguments.notNull("reduction", reduction), slots, into);
  }

  /** On every rank: sends each received item back to the slot that it came from, and waits. */
  public void doReverse(byte[] arrived, int width, byte[] items) {
    doReverse(Region.of(arrived), width, Region.of(items));
  }

  /** On every rank: sends each received item back to the slot that it came from, and waits. */
  public void doReverse(int[] arrived, int width, int[] items) {
    doReverse(Region.of(arrived), width, Region.of(items));
  }

  /** On every rank: sends each received item back to the slot that it came from, and waits. */
  public void doReverse(long[] arrived, int width, long[] items) {
    doReverse(Region.of(arrived), width, Region.of(items));
  }

  /** On every rank: sends each received item back to the slot that it came from, and waits. */
  public void doReverse(float[] arrived, int width, float[] items) {
    doReverse(Region.of(arrived), width, Region.of(items));
  }

  /** On every rank: sends each received item back to the slot that it came from, and waits. */
  public void doReverse(double[] arrived, int width, double[] items) {
    doReverse(Region.of(arrived), width, Region.of(items));
  }

  /** On every rank: sends each received item back to the slot that it came from, and waits. */
  public void doReverse(Region arrived, int width, Region items) {
    View from = source("arrived", arrived, received, width);
    reverse.execute(from, width, target("items", items, given, width, from));
  }

  /** Collective: sends an object back for each received item, and sets it in {@code items}. */
  public <T> void doReverse(List<? extends T> arrived, Codec<T> codec, List<T> items) {
    try (CollectiveCall call = begin("CommPlan.doReverse")) {
      ObjectExchange.reverse(group, this, arrived, codec, items);
    }
  }

  /**
   * On every rank: starts a reverse exchange. Both regions belong to it until the request
   * completes.
   */
  public Request postReverse(Region arrived, int width, Region items) {
    View from = source("arrived", arrived, received, width);
    return reverse.post(from, width, target("items", items, given, width, from));
  }

  private View source(String argument, Region region, Items items, int width) {
    Arguments.notNegative("width", width);
    return Arguments.holding(argument, region, open(items).byUnit().needed(), width);
  }

  private static View target(String argument, Region region, Items items, int width, View source) {
    View target = Arguments.holding(argument, region, items.byUnit().needed(), width);
    Arguments.sameType(source, target);
    return target.requireWritable(argument);
  }

  private Items open(Items items) {
    lifetime.requireOpen();
    return items;
  }

  /** Returns the number of items given, sent or not. */
  public int itemCount() {
    return given.count();
  }

  /** Returns the number of items that arrive. */
  public int receiveCount() {
    return received.count();
  }

  /** Returns the sizes of all items given, sent or not, added up. */
  public long sendSize() {
    return given.byUnit().size();
  }

  /** Returns the sizes of the items that arrive, added up. */
  public long receiveSize() {
    return received.byUnit().size();
  }

  /** Returns a given item's size. */
  public int itemSize(int item) {
    return given.size(item);
  }

  /**
   * Returns the sizes of the given items before this one, added up; {@link #itemCount} is legal.
   */
  public long itemOffset(int item) {
    return given.offset(item);
  }

  /** Returns a received item's size. */
  public int receivedItemSize(int item) {
    return received.size(item);
  }

  /** Returns the sizes of the items received before this one; {@link #receiveCount} is legal. */
  public long receivedItemOffset(int item) {
    return received.offset(item);
  }

  /** Returns the ranks that this one sends to, ascending, itself included if it does. */
  public int[] sendRanks() {
    return given.byItem().peers().clone();
  }

  /** Returns the number of items for each of {@link #sendRanks}. */
  public int[] sendCounts() {
    return given.byItem().counts();
  }

  /** Returns the ranks that this one receives from, ascending, itself included if it does. */
  public int[] receiveRanks() {
    return received.byItem().peers().clone();
  }

  /** Returns the number of items from each of {@link #receiveRanks}. */
  public int[] receiveCounts() {
    return received.byItem().counts();
  }

  /** Returns each given item's destination, or -1 if it is not sent. */
  public int[] destinations() {
    return given.byItem().peerOfEach();
  }

  /** Returns each received item's source. */
  public int[] sources() {
    return received.byItem().peerOfEach();
  }

  /** Tells whether any item stays on this rank. */
  public boolean sendsToSelf() {
    return given.byItem().placeOf(group.rank()) >= 0;
  }

  /** Returns the size of the largest message that a forward exchange sends to another rank. */
  public long largestMessage() {
    return given.byUnit().largestOtherThan(group.rank());
  }

  /** Tells whether forward exchanges use the throttled all-to-all. The same on every rank. */
  public boolean forwardFallsBack() {
    return throttles.forward() > 0;
  }

  /** Tells whether reverse exchanges use the throttled all-to-all. The same on every rank. */
  public boolean reverseFallsBack() {
    return throttles.reverse() > 0;
  }

  Throttles throttles() {
    return throttles;
  }

  Items given() {
    return given;
  }

  Items received() {
    return received;
  }

  /** Returns the name that errors and warnings use, such as "plan 3". All ranks have the same. */
  @Override
  public String toString() {
    return name;
  }

  /**
   * Closes this plan and those made from it, and lets go of its staging memory. It is local and
   * never waits. Exchanges in flight may still be awaited, and the queries still answer.
   */
  @Override
  public void close() {
    lifetime.end();
    forward.release();
    reverse.release();
  }
}
