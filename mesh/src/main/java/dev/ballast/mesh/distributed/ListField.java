package dev.ballast.mesh.distributed;

import dev.ballast.plan.Schedule;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Column;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.Region;
import dev.ballast.transport.Request;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A list of items, such as particles, on each cell or node. Index i has the items from {@code
 * offsets()[i]} up to {@code offsets()[i + 1]}, and item j has {@link #width} values from {@code
 * values()[j * width]}.
 *
 * <pre>{@code
 * particles.relocate(newCells);   // each item to its new cell, which may be a ghost
 * particles.accumulate();         // and on to that cell's owner
 * }</pre>
 *
 * <p>Every exchange first swaps the lists' lengths with the neighbouring ranks, and waits for that
 * even if it is posted. Exchanges replace both arrays, so ask for them again afterwards.
 */
public final class ListField extends MeshField {
  private Lists<double[]> lists;

  /** Whether the ghosts' lists hold items that are bound for their owners, and not copies. */
  private boolean inTransit;

  ListField(FieldSet set, String name, boolean onNodes, int width) {
    super(set, name, onNodes, width);
    lists = Lists.empty(ArrayKind.DOUBLES, 0, width);
  }

  @Override
  public double[] values() {
    return lists.values();
  }

  /**
   * Returns where each list starts, counted in items, and where the last ends. Do not change it.
   */
  public int[] offsets() {
    return lists.offsets();
  }

  /**
   * Replaces all the lists, and keeps both arrays. Local.
   *
   * @param offsets ascending from 0: one for each owned index and one more, which leaves the
   *     ghosts' lists empty, or as many for all indices, where the ghosts' items then await {@link
   *     #accumulate}
   */
  public void set(int[] offsets, double[] values) {
    int given = offsets.length - 1;
    int count = entities().count();
    if (given != count && given != entities().ownedCount()) {
      throw new IllegalArgumentException(
          "offsets has length %d, but must have %d or %d"
              .formatted(offsets.length, entities().ownedCount() + 1, count + 1));
    }
    Optional<String> fault = new Lists<>(ArrayKind.DOUBLES, offsets, values, width()).fault(given);
    if (fault.isPresent()) {
      throw new IllegalArgumentException("the field " + this + " " + fault.get());
    }
    int[] all = given == count ? offsets : Arrays.copyOf(offsets, count + 1);
    Arrays.fill(all, given + 1, count + 1, offsets[given]);
    lists = new Lists<>(ArrayKind.DOUBLES, all, values, width());
    inTransit = ghostsHaveItems();
  }

  /**
   * Moves each item of the owned lists to the list of another index. Items keep their order. Those
   * that go to a ghost stay there until {@link #accumulate}, and the copies that the ghosts held
   * are dropped. Local.
   *
   * @param indices for each such item, an own or a ghost index, or -1 to delete it
   */
  public void relocate(int[] indices) {
    int owned = entities().ownedCount();
    int items = lists.start(owned);
    int count = entities().count();
    if (indices.length < items) {
      throw new IllegalArgumentException(
          "indices has length " + indices.length + ", but there are " + items + " items");
    }
    for (int item = 0; item < items; item++) {
      if (indices[item] < -1 || indices[item] >= count) {
        throw new IllegalArgumentException(
            "indices[%d] is %d, but must be -1 or from 0 to %d"
                .formatted(item, indices[item], count - 1));
      }
    }
    IntArrayList all = new IntArrayList(indices, 0, items);
    for (int ghost = owned; inTransit && ghost < count; ghost++) {
      repeat(ghost, lists.size(ghost), all);
    }
    file(values(), all.elements(), all.size());
  }

  /**
   * Sorts each list by one of its items' values, such as a particle's id. The order in which items
   * arrive depends on the distribution, and this one does not. Local.
   *
   * @param component from 0 to {@code width() - 1}
   */
  public void sortEachBy(int component) {
    Objects.checkIndex(component, width());
    double[] items = values();
    int[] order = Rows.range(0, lists.start(entities().count()));
    IntComparator ascending =
        (one, other) ->
            Double.compare(items[one * width() + component], items[other * width() + component]);
    int[] scratch = order.clone();
    for (int index = 0; index < entities().count(); index++) {
      IntArrays.mergeSort(order, lists.start(index), lists.end(index), ascending, scratch);
    }
    lists =
        new Lists<>(
            ArrayKind.DOUBLES, offsets(), ArrayKind.DOUBLES.select(items, order, width()), width());
  }

  private boolean ghostsHaveItems() {
    return lists.start(entities().count()) > lists.start(entities().ownedCount());
  }

  /** Guards whatever would overwrite the ghosts' lists or leave them out. */
  void requireNoneInTransit() {
    if (inTransit) {
      throw new IllegalStateException(
          "the field "
              + this
              + " has items in its ghosts' lists that would be lost; call its accumulate() first");
    }
  }

  private void file(double[] items, int[] indices, int count) {
    Buckets sorted = Buckets.of(indices, count, entities().count(), item -> item);
    lists =
        new Lists<>(
            ArrayKind.DOUBLES,
            sorted.starts(),
            ArrayKind.DOUBLES.select(items, sorted.values(), width()),
            width());
    inTransit = ghostsHaveItems();
  }

  @Override
  public Request postUpdateGhosts() {
    return set.postUpdateGhosts(List.of(this));
  }

  /**
   * On every rank: moves the items that were put in the ghosts' lists to the ends of their owners',
   * by ascending rank, and waits. Copies from an update are dropped. The ghosts' lists are then
   * empty.
   */
  public void accumulate() {
    postAccumulate().await();
  }

  /** On every rank: starts to {@link #accumulate}. */
  public Request postAccumulate() {
    Halo halo = entities().halo;
    int[] peers = halo.peers().sorted().distinct().toArray();
    int[][] lengths = new int[peers.length][];
    Schedule lengthSwap = Schedule.create();
    Schedule itemSwap = Schedule.create();
    for (int place = 0; place < peers.length; place++) {
      int[] ghosts = halo.receivedFrom(peers[place]);
      int[] leaving = inTransit ? ghosts : IntArrays.EMPTY_ARRAY;
      lengths[place] = new int[halo.sentTo(peers[place]).length];
      lengthSwap.appendReceive(set.channel(), peers[place], Region.of(lengths[place]));
      lengthSwap.appendSend(
          set.channel(),
          peers[place],
          Region.of(
              Arrays.stream(ghosts).map(ghost -> inTransit ? lists.size(ghost) : 0).toArray()));
      itemSwap.appendSend(set.channel(), peers[place], Region.of(lists.select(leaving).values()));
    }
    lengthSwap.execute();
    int owned = entities().ownedCount();
    IntArrayList indices = new IntArrayList();
    IntStream.range(0, owned).forEach(index -> repeat(index, lists.size(index), indices));
    int[] ends = new int[peers.length + 1];
    ends[0] = indices.size();
    for (int place = 0; place < peers.length; place++) {
      int[] originals = halo.sentTo(peers[place]);
      for (int at = 0; at < originals.length; at++) {
        repeat(originals[at], lengths[place][at], indices);
      }
      ends[place + 1] = indices.size();
    }
    double[] items = ArrayKind.DOUBLES.allocate((long) indices.size() * width());
    for (int place = 0; place < peers.length; place++) {
      itemSwap.appendReceive(
          set.channel(),
          peers[place],
          Region.of(items)
              .slice(
                  (long) ends[place] * width(), (long) (ends[place + 1] - ends[place]) * width()));
    }
    return set.track(
        ScheduleRequest.start(
            itemSwap,
            () -> {
              System.arraycopy(values(), 0, items, 0, start(owned));
              file(items, indices.elements(), indices.size());
            }));
  }

  private static void repeat(int index, int times, IntArrayList indices) {
    for (int left = times; left > 0; left--) {
      indices.add(index);
    }
  }

  /** On every rank: makes the ghosts' lists as long as their owners'. */
  void resizeGhosts() {
    requireNoneInTransit();
    Halo halo = entities().halo;
    int[] sizes = IntStream.range(0, entities().count()).map(lists::size).toArray();
    halo.exchange.update(halo.shared(Region.of(sizes), 1), 1, halo.ghosts(Region.of(sizes), 1));
    int[] offsets = Rows.offsets(sizes);
    int length = Rows.arrayLength((long) offsets[sizes.length] * width());
    lists =
        new Lists<>(
            ArrayKind.DOUBLES,
            offsets,
            length == values().length ? values() : Arrays.copyOf(values(), length),
            width());
  }

  @Override
  int start(int index) {
    return lists.start(index) * width();
  }

  @Override
  Column<double[]> column() {
    return lists;
  }

  @Override
  void adopt(Column<double[]> column) {
    lists = (Lists<double[]>) column;
  }
}
