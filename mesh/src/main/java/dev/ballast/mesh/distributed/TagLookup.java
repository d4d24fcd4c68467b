package dev.ballast.mesh.distributed;

import static java.util.stream.Collectors.joining;

import dev.ballast.mesh.table.TagNames;
import dev.ballast.transport.engine.CollectiveCall;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.function.LongPredicate;

/** Finds the tags that a name or a number stands for, and refuses one that stands for none. */
record TagLookup(TagNames tags) {
  boolean has(String name) {
    return !name.isEmpty() && tags.byKey().containsValue(name);
  }

  /**
   * Returns a test as it is, unless it passes no tag that cells, or faces, can have.
   *
   * @param dimensions a bit for each dimension that those entities have
   */
  LongPredicate onlyOf(String entities, int dimensions, LongPredicate wanted) {
    long[] keys =
        tags.byKey().keySet().stream().mapToLong(Long::longValue).filter(wanted).toArray();
    if (dimensions != 0
        && Arrays.stream(keys).noneMatch(key -> (dimensions >> TagNames.dimension(key) & 1) != 0)) {
      throw new IllegalArgumentException(
          "the tag %s is of dimension %d, and none of the mesh's %s is"
              .formatted(describe(keys[0]), TagNames.dimension(keys[0]), entities));
    }
    return wanted;
  }

  private String describe(long key) {
    String name = tags.byKey().getOrDefault(key, "");
    return name.isEmpty()
        ? String.valueOf(TagNames.number(key))
        : CollectiveCall.quote(name) + " (" + TagNames.number(key) + ")";
  }

  /** Returns a test for the keys of the tags, of any dimension, that have a name. */
  LongPredicate named(String name) {
    return matching(
        "named " + CollectiveCall.quote(name),
        key -> !name.isEmpty() && name.equals(tags.byKey().get(key)));
  }

  LongPredicate numbered(int number) {
    return matching("numbered " + number, key -> TagNames.number(key) == number);
  }

  LongPredicate exactly(int dimension, int number) {
    return matching(
        "numbered " + number + " in dimension " + dimension,
        key -> key == TagNames.key(dimension, number));
  }

  private LongPredicate matching(String wanted, LongPredicate test) {
    LongSet keys =
        LongOpenHashSet.toSet(
            tags.byKey().keySet().stream().mapToLong(Long::longValue).filter(test));
    if (keys.isEmpty()) {
      String known = tags.byKey().keySet().stream().map(this::describe).collect(joining(", "));
      throw new IllegalArgumentException(
          "the mesh has no tag " + wanted + "; it has " + (known.isEmpty() ? "none" : known));
    }
    return keys::contains;
  }
}
