package dev.ballast.mesh.csv;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.TextScanner;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a point list's rows have their coordinates and their weight.
 *
 * @param count how many columns there are, including any that are ignored
 * @param axes of x, y and z; or on a sphere, of the latitude and the longitude
 * @param weight a column, or {@link #NONE}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Columns(int count, int[] axes, int weight, Space space) {
  static final int NONE = -1;
  static final int MOST_UNNAMED = 4;

  /** What the coordinates are. */
  enum Space {
    FLAT,
    DEGREES,
    RADIANS
  }

  /** What a column holds, by its name. */
  private enum Role {
    X(axis('x', 0)),
    Y(axis('y', 1)),
    Z(axis('z', 2)),
    WEIGHT("w|weights?"),
    LATITUDE("lat(itude)?"),
    LONGITUDE("lon(g(itude)?)?|lng"),
    OTHER(".*");

    private final Pattern names;

    Role(String names) {
      this.names = Pattern.compile(names, Pattern.DOTALL);
    }

    /** As in x, X coordinate, pos_x, and ParaView's Points:0. */
    private static String axis(char letter, int number) {
      return "%2$s|%1$s[ _.:-]?%2$s|%2$s[ _.-]?%1$s|%1$s[:_]%3$s"
          .formatted("(points|coord(inate)?s?|pos(ition)?)", letter, number);
    }

    static Role of(String name) {
      return Stream.of(values())
          .filter(role -> role.names.matcher(bare(name)).matches())
          .findFirst()
          .orElseThrow();
    }
  }

  /** Marks before a name, as in {@code //X}, and a unit after it, as in {@code x (mm)}. */
  private static final Pattern DECORATION = Pattern.compile("^[#%/ ]+| ?[(\\[].*");

  /** Without a header there are one to three coordinates, or three and a weight. */
  static Columns byPosition(TextScanner text, int count) throws MalformedFileException {
    if (count > MOST_UNNAMED) {
      throw text.error(
          "there are %d columns; add a first line that names them: x, y, z, weight and any others"
              .formatted(count));
    }
    return new Columns(
        count, IntStream.range(0, Math.min(count, 3)).toArray(), count == 4 ? 3 : NONE, Space.FLAT);
  }

  /** Each atom of a molecule has its element and then its position. */
  static Columns ofAtoms(int count) {
    return new Columns(count, new int[] {1, 2, 3}, NONE, Space.FLAT);
  }

  /** Takes a {@linkplain #isHeader header}. */
  static Columns byName(TextScanner text, List<String> names, Reading reading)
      throws MalformedFileException {
    Map<Role, Integer> columns = roles(text, names);
    boolean flat = columns.containsKey(Role.X);
    int[] axes =
        (flat ? Stream.of(Role.X, Role.Y, Role.Z) : Stream.of(Role.LATITUDE, Role.LONGITUDE))
            .filter(columns::containsKey)
            .mapToInt(role -> columns.getOrDefault(role, NONE))
            .toArray();
    int weight = columns.getOrDefault(Role.WEIGHT, NONE);
    List<String> ignored =
        IntStream.range(0, names.size())
            .filter(column -> column != weight && !IntList.of(axes).contains(column))
            .mapToObj(column -> TextScanner.quote(names.get(column)))
            .toList();
    if (!ignored.isEmpty()) {
      reading.warn("ignored what is not named x, y, z or weight: " + String.join(", ", ignored));
    }
    return new Columns(
        names.size(),
        axes,
        weight,
        flat
            ? Space.FLAT
            : names.get(axes[0]).matches("(?i).*[(\\[]rad.*") ? Space.RADIANS : Space.DEGREES);
  }

  /**
   * A plain x outranks a longer name for it, such as that of some other position. Beside u and v, w
   * is a velocity.
   */
  private static Map<Role, Integer> roles(TextScanner text, List<String> names)
      throws MalformedFileException {
    List<String> bare = names.stream().map(Columns::bare).toList();
    Map<Role, Integer> columns = new EnumMap<>(Role.class);
    for (int column = 0; column < names.size(); column++) {
      Role role = Role.of(names.get(column));
      boolean spherical = role == Role.LATITUDE || role == Role.LONGITUDE;
      boolean outranked =
          bare.contains("x") && role != Role.WEIGHT && (spherical || bare.get(column).length() > 1);
      if (role == Role.OTHER
          || outranked
          || (bare.get(column).equals("w") && bare.containsAll(List.of("u", "v")))) {
        continue;
      }
      Integer earlier = columns.put(role, column);
      if (earlier != null) {
        throw text.error(
            "the columns %s and %s mean the same"
                .formatted(
                    TextScanner.quote(names.get(earlier)), TextScanner.quote(names.get(column))));
      }
    }
    return columns;
  }

  /** Tells whether a row names the column x, or a latitude and a longitude. */
  static boolean isHeader(List<String> words) {
    return names(words, Role.X) || names(words, Role.LATITUDE, Role.LONGITUDE);
  }

  /** Returns whether a line that may be prose is rather a header: it names two coordinates. */
  static boolean areNamedBy(List<String> words) {
    return names(words, Role.X, Role.Y) || names(words, Role.LATITUDE, Role.LONGITUDE);
  }

  static boolean arePlainlyNamedBy(List<String> words) {
    return words.stream().map(Columns::bare).toList().containsAll(List.of("x", "y"));
  }

  private static boolean names(List<String> words, Role... roles) {
    return words.stream().map(Role::of).toList().containsAll(List.of(roles));
  }

  private static String bare(String name) {
    return DECORATION.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  int dimensions() {
    return space == Space.FLAT ? axes.length : 3;
  }
}
