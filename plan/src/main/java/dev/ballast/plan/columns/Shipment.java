package dev.ballast.plan.columns;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Takes rows of columns to other ranks: it picks rows, sends them by a plan, and puts those that
 * arrive in order. It is worked out once, and serves any number of columns. Every allocation is
 * agreed on, so that a rank that runs out of memory fails all of them.
 */
@Internal
public final class Shipment implements AutoCloseable {
  private final Group group;
  private final CommPlan plan;

  /** The row that each of the plan's items is; null if they are the rows themselves. */
  private final int @Nullable [] picked;

  /** The arrival that each resulting row is; null if they stay as they arrive. */
  private final int @Nullable [] order;

  private Shipment(Group group, CommPlan plan, int @Nullable [] picked, int @Nullable [] order) {
    this.group = group;
    this.plan = plan;
    this.picked = picked;
    this.order = order;
  }

  /**
   * Returns the shipment in which each row goes where a plan says. Closing it closes the plan, so
   * leave it open if the plan is another's.
   */
  public static Shipment by(Group group, CommPlan plan) {
    return new Shipment(group, plan, null, null);
  }

  /** Collective: returns the shipment in which row {@code rows[i]} goes to {@code ranks[i]}. */
  public static Shipment sending(Group group, int[] rows, int[] ranks) {
    return new Shipment(group, CommPlan.create(group, ranks), rows, null);
  }

  /**
   * Collective: returns the shipment whose i-th result is row {@code rows[i]} of {@code ranks[i]}.
   */
  public static Shipment fetching(Group group, int[] rows, int[] ranks) {
    try (CommPlan requests = CommPlan.create(group, ranks)) {
      int[] asked = ArrayKind.INTS.forward(group, requests, rows, 1);
      Shipment replies = sending(group, asked, group.agree(requests::sources));
      return replies.ordered(group.agree(() -> placesByRank(ranks)));
    }
  }

  /** Returns each request's place among the replies, which come by rank and then as asked. */
  private static int[] placesByRank(int[] ranks) {
    int[] sorted = Buckets.byKey(ranks, Arrays.stream(ranks).max().orElse(-1) + 1).values();
    int[] places = new int[ranks.length];
    for (int place = 0; place < places.length; place++) {
      places[sorted[place]] = place;
    }
    return places;
  }

  /** Returns this shipment, with {@code arrivals[i]} as its i-th result. They share the plan. */
  public Shipment ordered(int[] arrivals) {
    return new Shipment(group, plan, picked, arrivals);
  }

  public Group group() {
    return group;
  }

  /** Returns the plan, whose items are the picked rows. */
  public CommPlan plan() {
    return plan;
  }

  /** Returns the row that one of the plan's items is. */
  public int rowOf(int item) {
    return picked == null ? item : picked[item];
  }

  /** Collective: returns the rows of a column that arrive. */
  @SuppressWarnings("unchecked") // A column makes only columns of its own class.
  public <C extends Column<?>> C carry(C column) {
    return (C) select(select(column, picked).move(group, plan), order);
  }

  /** Collective: as {@link #carry(Column)}, for one value a row. */
  public long[] carry(long[] values) {
    return carry(new FixedWidth<>(ArrayKind.LONGS, values, 1)).values();
  }

  /** Collective: as {@link #carry(Column)}, for one value a row. */
  public int[] carry(int[] values) {
    return carry(new FixedWidth<>(ArrayKind.INTS, values, 1)).values();
  }

  /** Collective: as {@link #carry(Column)}, for one value a row. */
  public byte[] carry(byte[] values) {
    return carry(new FixedWidth<>(ArrayKind.BYTES, values, 1)).values();
  }

  /** Collective: as {@link #carry(Column)}, for {@code width} values a row. */
  public double[] carry(double[] values, int width) {
    return carry(new FixedWidth<>(ArrayKind.DOUBLES, values, width)).values();
  }

  /** Collective: as {@link #carry(Column)}, and quick if every list on every rank is empty. */
  public <A> Lists<A> carrySparse(Lists<A> lists) {
    if (group.allReduce(lists.isEmpty() ? 0 : 1, Reduction.MAX) > 0) {
      return carry(lists);
    }
    int count = order == null ? plan.receiveCount() : order.length;
    return group.agree(() -> Lists.empty(lists.kind(), count, lists.width()));
  }

  private Column<?> select(Column<?> column, int @Nullable [] rows) {
    return rows == null ? column : group.agree(() -> column.select(rows));
  }

  @Override
  public void close() {
    plan.close();
  }
}
