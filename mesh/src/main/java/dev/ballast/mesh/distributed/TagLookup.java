package dev.ballast.mesh.distributed;

import static java.util.stream.Collectors.joining;

import dev.ballast.mesh.table.TagNames;
import dev.ballast.transport.engine.CollectiveCall;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.function.LongPredicate;

/** Finds the tags that a name or a number stands for, and refuses one that stands for none. */
record TagLookup(TagNames tags) {
  boolean has(String name) {
    return !name.isEmpty() && tags.byKey().containsValue(name);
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
      String known =
          tags.byKey().entrySet().stream()
              .map(
                  tag ->
                      tag.getValue().isEmpty()
                          ? String.valueOf(TagNames.number(tag.getKey()))
                          : CollectiveCall.quote(tag.getValue())
                              + " ("
                              + TagNames.number(tag.getKey())
                              + ")")
              .collect(joining(", "));
      throw new IllegalArgumentException(
          "the mesh has no tag " + wanted + "; it has " + (known.isEmpty() ? "none" : known));
    }
    return keys::contains;
  }
}
