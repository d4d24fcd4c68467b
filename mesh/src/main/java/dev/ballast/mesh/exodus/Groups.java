package dev.ballast.mesh.exodus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ballast.mesh.input.Limits;
import dev.ballast.mesh.input.NumberSink;
import dev.ballast.mesh.input.Reading;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The numbers and names of a file's element blocks, side sets or node sets, in the file's order.
 */
record Groups(String kind, List<Integer> numbers, List<String> names) {
  private static final int LONGEST_NAME = 4096;
  private static final int MOST_NAMED = 5;

  /** Returns no groups. */
  static Groups none(String kind) {
    return new Groups(kind, List.of(), List.of());
  }

  /**
   * Reads those whose arrays start with a prefix, such as eb. Members name the array that each has,
   * up to its position.
   */
  static Groups read(ArrayFile file, String kind, String prefix, String members, Reading reading)
      throws IOException {
    LongArrayList ids = new LongArrayList();
    if (file.has(prefix + "_prop1")) {
      file.read(
          prefix + "_prop1",
          NumberSink.ofWholes(
              "ids",
              id -> {
                Limits.requireWithin(ids.size() + 1L, Limits.MAX_UNNAMED, kind);
                ids.add(id);
              }));
    }
    int count = ids.size();
    while (file.has(members + (count + 1))) {
      count++;
    }
    return new Groups(
        kind, numbers(ids, count, kind, reading), names(file, prefix + "_names", count));
  }

  /**
   * A group keeps its id if that can be a tag, and otherwise gets the least number that none has.
   */
  private static List<Integer> numbers(LongArrayList ids, int count, String kind, Reading reading) {
    LongOpenHashSet given = new LongOpenHashSet(ids);
    LongOpenHashSet taken = new LongOpenHashSet();
    List<Integer> numbers = new ArrayList<>();
    List<String> changes = new ArrayList<>();
    for (int group = 0, spare = 0; group < count; group++) {
      long id = group < ids.size() ? ids.getLong(group) : 0;
      if (id > 0 && id == (int) id && taken.add(id)) {
        numbers.add((int) id);
        continue;
      }
      do {
        spare++;
      } while (given.contains(spare));
      numbers.add(spare);
      if (changes.size() < MOST_NAMED) {
        changes.add(
            (group < ids.size() ? String.valueOf(id) : "one without") + " becomes " + spare);
      }
    }
    if (!changes.isEmpty()) {
      reading.warn(
          "the ids of "
              + kind
              + " must be distinct and from 1 up, so "
              + String.join(", ", changes)
              + (changes.size() == MOST_NAMED ? " and so on" : ""));
    }
    return numbers;
  }

  private static List<String> names(ArrayFile file, String array, int count) throws IOException {
    long[] shape = file.has(array) ? file.shape(array) : new long[0];
    if (shape.length != 2 || shape[0] != count || shape[1] > LONGEST_NAME) {
      return Collections.nCopies(count, "");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    file.read(array, NumberSink.ofWholes("names", letter -> bytes.write((int) letter)));
    byte[] all = bytes.toByteArray();
    int width = (int) shape[1];
    return IntStream.range(0, count)
        .mapToObj(group -> ExodusFile.text(new String(all, width * group, width, UTF_8)))
        .toList();
  }

  int count() {
    return numbers.size();
  }

  /** Collective: returns rank 0's. */
  Groups fromRoot(Group group) {
    List<String> lines =
        group
            .broadcast(
                0,
                IntStream.range(0, count())
                    .mapToObj(at -> numbers.get(at) + " " + names.get(at) + "\n")
                    .collect(joining()))
            .lines()
            .toList();
    return new Groups(
        kind,
        lines.stream().map(line -> Integer.valueOf(line.split(" ", 2)[0])).toList(),
        lines.stream().map(line -> line.split(" ", 2)[1]).toList());
  }
}
