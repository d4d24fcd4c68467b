package dev.ballast.plan;

import dev.ballast.transport.Region;
import dev.ballast.transport.memory.View;
import org.jspecify.annotations.Nullable;

/** Checks of arguments, whose errors name the argument and the value. */
final class Arguments {
  private Arguments() {}

  static <T> T notNull(String argument, @Nullable T value) {
    if (value == null) {
      throw new IllegalArgumentException(argument + " is null");
    }
    return value;
  }

  static int notNegative(String argument, int value) {
    if (value < 0) {
      throw new IllegalArgumentException(argument + " is " + value + ", below 0");
    }
    return value;
  }

  static void oneForEach(String argument, int length, int items) {
    if (length != items) {
      throw new IllegalArgumentException(
          argument + " has " + length + " entries for " + items + " items");
    }
  }

  /** Returns a region that has room for {@code units * width} elements. */
  static View holding(String argument, Region region, long units, int width) {
    View view = View.of(region, argument);
    boolean overflows = Math.multiplyHigh(units, width) != 0 || units * width < 0;
    if (overflows || units * width > view.length()) {
      throw new IllegalArgumentException(
          "%s holds %s, but the exchange needs %d x %d"
              .formatted(argument, View.describe(view.type(), view.length()), units, width));
    }
    return view;
  }

  /** Returns a contiguous region that has an item for each of the slots. */
  static View totals(Region region, int[] slots, int width) {
    int highest = -1;
    for (int slot : slots) {
      highest = Math.max(highest, notNegative("a slot", slot));
    }
    return holding("totals", region, highest + 1L, width)
        .requireContiguous("totals")
        .requireWritable("totals");
  }

  static void sameType(View sent, View received) {
    if (sent.type() != received.type()) {
      throw new IllegalArgumentException("cannot send " + sent + " and receive " + received);
    }
  }
}
