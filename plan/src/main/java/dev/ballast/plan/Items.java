package dev.ballast.plan;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The items at one end of a {@link CommPlan}: each one's peer, size and place in the array. */
final class Items {
  private final Side byItem;
  private final Side byUnit;

  /** Null while every item has size 1. */
  private final long @Nullable [] offsets;

  Items(Side byItem) {
    this(byItem, byItem, null);
  }

  private Items(Side byItem, Side byUnit, long @Nullable [] offsets) {
    this.byItem = byItem;
    this.byUnit = byUnit;
    this.offsets = offsets;
  }

  /** Returns items that arrive one peer after another. */
  static Items arriving(int[] peers, int[] counts) {
    Side side = Side.compact(peers, counts);
    if (side.size() >= Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          side.size() + " items would arrive, more than an int counts");
    }
    return new Items(side);
  }

  /** Returns the same items with other sizes. */
  Items resized(int[] sizes) {
    Arguments.oneForEach("sizes", Arguments.notNull("sizes", sizes).length, count());
    long[] starts = new long[sizes.length + 1];
    for (int item = 0; item < sizes.length; item++) {
      if (sizes[item] < 0) {
        throw new IllegalArgumentException("sizes[" + item + "] is " + sizes[item] + ", below 0");
      }
      starts[item + 1] = starts[item] + sizes[item];
    }
    return new Items(byItem, byItem.stretched(starts), starts);
  }

  /** Returns the items that travel, with their sizes, packed together by ascending peer. */
  Items compacted() {
    Items compact = arriving(byItem.peers(), byItem.counts());
    return offsets == null
        ? compact
        : compact.resized(Arrays.stream(byItem.inTravelOrder()).map(this::size).toArray());
  }

  /** Returns the side in which each item counts one. */
  Side byItem() {
    return byItem;
  }

  /** Returns the side in which each item counts its size. */
  Side byUnit() {
    return byUnit;
  }

  boolean hasSizes() {
    return offsets != null;
  }

  int count() {
    return (int) byItem.size();
  }

  int size(int item) {
    Objects.checkIndex(item, count());
    return offsets == null ? 1 : (int) (offsets[item + 1] - offsets[item]);
  }

  long offset(int item) {
    Objects.checkIndex(item, count() + 1);
    return offsets == null ? item : offsets[item];
  }

  int[] sizes() {
    int[] sizes = new int[count()];
    Arrays.setAll(sizes, this::size);
    return sizes;
  }
}
