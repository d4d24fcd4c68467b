package dev.ballast.mesh.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Where a point list's rows have their coordinates and their weight.
 *
 * @param count how many columns there are, including any that are ignored
 * @param weight a column, or {@link #NONE}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Columns(int count, int[] axes, int weight) {
  static final int NONE = -1;

  private static final int WEIGHT = 3;
  private static final Map<String, Integer> ROLES =
      Map.of("x", 0, "y", 1, "z", 2, "weight", WEIGHT, "weights", WEIGHT, "w", WEIGHT);

  /** Marks before a name, as in {@code //X}, and a unit after it, as in {@code x (mm)}. */
  private static final Pattern DECORATION = Pattern.compile("^[#%/ ]+| ?[(\\[].*");

  /** Without a header there are one to three coordinates, or three and a weight. */
  static Columns byPosition(TextScanner text, int count) throws FileFormatException {
    if (count > WEIGHT + 1) {
      throw text.error(
          "there are %d columns; add a first line that names them: x, y, z, weight and any others"
              .formatted(count));
    }
    int[] axes = Arrays.copyOf(new int[] {0, 1, 2}, Math.min(count, WEIGHT));
    return new Columns(count, axes, count > WEIGHT ? WEIGHT : NONE);
  }

  /** Each atom of a molecule has its element and then its position. */
  static Columns ofAtoms(int count) {
    return new Columns(count, new int[] {1, 2, 3}, NONE);
  }

  static Columns byName(TextScanner text, List<String> names, Consumer<String> warnings)
      throws FileFormatException {
    int[] columns = {NONE, NONE, NONE, NONE};
    List<String> ignored = new ArrayList<>();
    for (int column = 0; column < names.size(); column++) {
      int role = role(names.get(column));
      if (role == NONE) {
        ignored.add(TextScanner.quote(names.get(column)));
      } else if (columns[role] == NONE) {
        columns[role] = column;
      } else {
        throw text.error(
            "the columns %s and %s mean the same"
                .formatted(
                    TextScanner.quote(names.get(columns[role])),
                    TextScanner.quote(names.get(column))));
      }
    }
    if (columns[0] == NONE) {
      throw text.error(
          "expected numbers, or a header that names the columns x, y, z and weight, but found "
              + TextScanner.quote(String.join(" ", names)));
    }
    if (!ignored.isEmpty()) {
      warnings.accept(
          text.warning(
              "ignored what is not named x, y, z or weight: " + String.join(", ", ignored)));
    }
    int[] axes = Arrays.stream(columns, 0, WEIGHT).filter(column -> column != NONE).toArray();
    return new Columns(names.size(), axes, columns[WEIGHT]);
  }

  /** Returns whether a line that may be prose is rather a header: it names both x and y. */
  static boolean areNamedBy(List<String> words) {
    return words.stream().map(Columns::role).toList().containsAll(List.of(0, 1));
  }

  private static int role(String name) {
    return ROLES.getOrDefault(
        DECORATION.matcher(name).replaceAll("").toLowerCase(Locale.ROOT), NONE);
  }
}
