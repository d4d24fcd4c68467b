package dev.ballast.loadbalance;

import dev.ballast.plan.columns.Column;
import dev.ballast.plan.columns.Lists;
import java.util.IdentityHashMap;

/**
 * One rank's objects after {@link Partition#migrate}, those that stayed included. They come by
 * ascending former rank, each rank's in their former order. The arrays and lists are the caller's:
 * Ballast makes them once and never touches them again. Every method is local.
 */
public final class Arrivals {
  private final long[] ids;
  private final int[] parts;
  private final IdentityHashMap<Column<?>, Column<?>> deliveries;

  Arrivals(long[] ids, int[] parts, IdentityHashMap<Column<?>, Column<?>> deliveries) {
    this.ids = ids;
    this.parts = parts;
    this.deliveries = deliveries;
  }

  /** Returns the number of objects. */
  public int size() {
    return ids.length;
  }

  /** Returns each object's id. */
  public long[] ids() {
    return ids;
  }

  /** Returns each object's part. */
  public int[] parts() {
    return parts;
  }

  /** Returns a field's values, for all the objects. */
  @SuppressWarnings("unchecked") // Each delivery is filed under the column that made it.
  public <T> T get(Field<T> field) {
    return (T) delivery(field).values();
  }

  /** Returns where each object's list starts in {@link #get}'s array, and where the last ends. */
  public int[] offsets(Field<?> lists) {
    if (!(delivery(lists) instanceof Lists<?> arrived)) {
      throw new IllegalArgumentException("the field (" + lists + ") was not added as lists");
    }
    return arrived.offsets();
  }

  private Column<?> delivery(Field<?> field) {
    Column<?> delivery = deliveries.get(field.column());
    if (delivery == null) {
      throw new IllegalArgumentException("the field (" + field + ") was not in this migration");
    }
    return delivery;
  }
}
