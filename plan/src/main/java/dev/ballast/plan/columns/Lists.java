package dev.ballast.plan.columns;

import static java.util.Objects.requireNonNull;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToLongFunction;

/**
 * A list of items for each object, as compressed rows.
 *
 * @param offsets count items, each of {@code width} values
 * @param <A> the array's type
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record Lists<A>(ArrayKind<A> kind, int[] offsets, A values, int width) implements Column<A> {
  public Lists {
    requireNonNull(offsets, "offsets");
    requireNonNull(values, "values");
  }

  public Lists(ArrayKind<A> kind, int[] offsets, A values) {
    this(kind, offsets, values, 1);
  }

  /** Returns an empty list for each of so many objects. */
  public static <A> Lists<A> empty(ArrayKind<A> kind, int objects, int width) {
    return new Lists<>(kind, new int[objects + 1], kind.allocate(0), width);
  }

  /** Returns lists of the same sizes with other values, one an item. */
  public <B> Lists<B> with(ArrayKind<B> otherKind, B otherValues) {
    return new Lists<>(otherKind, offsets, otherValues);
  }

  public int start(int row) {
    return offsets[row];
  }

  public int end(int row) {
    return offsets[row + 1];
  }

  public int size(int row) {
    return offsets[row + 1] - offsets[row];
  }

  public boolean isEmpty() {
    return offsets[offsets.length - 1] == 0;
  }

  @Override
  public String describe() {
    return "lists of " + kind.name() + (width == 1 ? "" : " x " + width);
  }

  @Override
  public Optional<String> fault(int objects) {
    if (objects == 0) {
      return Optional.empty();
    }
    if (offsets.length <= objects) {
      return Optional.of(
          "has %d offsets, but %d objects need %d".formatted(offsets.length, objects, objects + 1));
    }
    for (int object = 0; object < objects; object++) {
      if (offsets[object + 1] < offsets[object]) {
        return Optional.of(
            "has offsets that fall, from %d to %d, at index %d"
                .formatted(offsets[object], offsets[object + 1], object + 1));
      }
    }
    return offsets[0] == 0 && (long) offsets[objects] * width <= kind.length(values)
        ? Optional.empty()
        : Optional.of(
            "has offsets from %d to %d, but they must start at 0 and stay within its %d values"
                .formatted(offsets[0], offsets[objects], kind.length(values)));
  }

  @Override
  public Lists<A> select(int[] rows) {
    int[] starts = new int[rows.length + 1];
    for (int at = 0; at < rows.length; at++) {
      starts[at + 1] = Rows.arrayLength((long) starts[at] + size(rows[at]));
    }
    A selected = kind.allocate((long) starts[rows.length] * width);
    for (int at = 0, next = 1; at < rows.length; at = next++) {
      while (next < rows.length && rows[next] == rows[next - 1] + 1) {
        next++;
      }
      System.arraycopy(
          values,
          start(rows[at]) * width,
          selected,
          starts[at] * width,
          (starts[next] - starts[at]) * width);
    }
    return new Lists<>(kind, starts, selected, width);
  }

  /** Returns a list for each bucket, made of the lists of the rows in it. */
  public Lists<A> joinedBy(Buckets buckets) {
    Lists<A> sorted = select(buckets.values());
    return new Lists<>(
        kind, ArrayKind.INTS.select(sorted.offsets, buckets.starts(), 1), sorted.values, width);
  }

  @Override
  public Lists<A> move(Group group, CommPlan plan) {
    try (CommPlan sized = plan.resize(group.agree(() -> sizes(plan.itemCount())))) {
      A arrived = kind.forward(group, sized, values, width);
      return new Lists<>(
          kind, offsets(group, plan.receiveCount(), sized::receivedItemOffset), arrived, width);
    }
  }

  /**
   * Collective: sends a list back for each item that a plan delivered, and returns those that come.
   */
  public Lists<A> moveBack(Group group, CommPlan plan) {
    try (CommPlan sized = plan.resizeReverse(group.agree(() -> sizes(plan.receiveCount())))) {
      A returned = kind.reverse(group, sized, values, width);
      return new Lists<>(
          kind, offsets(group, plan.itemCount(), sized::itemOffset), returned, width);
    }
  }

  private int[] sizes(int objects) {
    int[] sizes = new int[objects];
    Arrays.setAll(sizes, this::size);
    return sizes;
  }

  private static int[] offsets(Group group, int objects, IntToLongFunction offset) {
    int[] offsets = group.agree(() -> new int[objects + 1]);
    Arrays.setAll(offsets, object -> (int) offset.applyAsLong(object));
    return offsets;
  }
}
