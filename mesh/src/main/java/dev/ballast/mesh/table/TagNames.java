package dev.ballast.mesh.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A mesh's tags. Each has a key that packs its dimension and its number, and a name that is empty
 * if it was given none.
 */
@Internal
public record TagNames(SortedMap<Long, String> byKey) {
  public TagNames {
    byKey = Collections.unmodifiableSortedMap(new TreeMap<>(byKey));
  }

  public static long key(int dimension, int number) {
    return (long) dimension << Integer.SIZE | number;
  }

  public static int dimension(long key) {
    return (int) (key >>> Integer.SIZE);
  }

  public static int number(long key) {
    return (int) key;
  }

  /** Returns a line for each tag. */
  public String toText() {
    return byKey.entrySet().stream()
        .map(tag -> tag.getKey() + " " + tag.getValue() + "\n")
        .collect(joining());
  }

  /** Reads {@link #toText}s, one or several joined. */
  public static TagNames parse(String text) {
    SortedMap<Long, String> byKey = new TreeMap<>();
    for (String line : text.lines().toList()) {
      String[] keyAndName = line.split(" ", 2);
      put(byKey, Long.parseLong(keyAndName[0]), keyAndName[1]);
    }
    return new TagNames(byKey);
  }

  /** Adds a tag, or names one that had no name. */
  public static void put(SortedMap<Long, String> byKey, long key, String name) {
    String known = byKey.getOrDefault(key, "");
    if (!known.isEmpty() && !name.isEmpty() && !known.equals(name)) {
      throw new IllegalArgumentException(
          "tag %d of dimension %d is named both \"%s\" and \"%s\""
              .formatted(number(key), dimension(key), known, name));
    }
    byKey.put(key, known.isEmpty() ? name : known);
  }

  /** Collective: returns the tags of all ranks. Only those that rank 0 lacks are gathered. */
  public TagNames ofAllRanks(Group group) {
    String first = group.broadcast(0, toText());
    SortedMap<Long, String> news = new TreeMap<>(byKey);
    news.entrySet().removeAll(parse(first).byKey.entrySet());
    String others = new String(group.allGather(new TagNames(news).toText().getBytes(UTF_8)), UTF_8);
    return group.agree(() -> parse(first + others));
  }
}
