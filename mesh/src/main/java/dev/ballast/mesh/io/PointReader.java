package dev.ballast.mesh.io;

import dev.ballast.mesh.ObjectSet;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads a list of points, one a row, after any header that names the {@link Columns}. */
final class PointReader {
  private static final int UNCOUNTED = -1;
  private static final int ATOM_COLUMNS = 4;

  private final TextScanner text;
  private final Row row;
  private final Consumer<String> warnings;
  private int promised = UNCOUNTED;
  private boolean unnamed;

  private PointReader(TextScanner text, Consumer<String> warnings) {
    this.text = text;
    this.row = new Row(text);
    this.warnings = warnings;
  }

  /** With {@code xyz}, a number alone on the first line counts the points, as chemists write it. */
  static ObjectSet read(TextScanner text, boolean xyz, Consumer<String> warnings)
      throws IOException {
    PointReader reader = new PointReader(text, warnings);
    return reader.readPoints(reader.readHeader(xyz));
  }

  /** Leaves the row at the first point. */
  private Columns readHeader(boolean xyz) throws IOException {
    List<String> commented = readComments();
    if (xyz && row.size() == 1 && row.countNumbers() == 1) {
      return readCountAndTitle();
    }
    if (row.word(0).equalsIgnoreCase("sep=")) { // A hint for spreadsheets.
      nextRow();
    }
    if (row.countNumbers() == 0) {
      return readNames();
    }
    row.keepSeparator();
    return commented.size() == row.size()
        ? Columns.byName(text, commented, warnings)
        : unnamedColumns();
  }

  /** Moves to the first row. Returns any names in the comments before it, as NumPy writes them. */
  private List<String> readComments() throws IOException {
    List<String> names = List.of();
    while (text.skipBlankLines()) {
      row.readLine();
      if (row.size() > 0 && !row.isComment()) {
        return names;
      }
      List<String> words = row.words().stream().filter(word -> !word.matches("[#%]+")).toList();
      names = Columns.areNamedBy(words) ? words : names;
    }
    throw text.error("the file has no points");
  }

  private Columns readNames() throws IOException {
    Columns columns = Columns.byName(text, row.words(), warnings);
    nextRow();
    row.keepSeparator();
    return columns;
  }

  private Columns readCountAndTitle() throws IOException {
    promised = row.natural(0, "the number of points");
    Limits.requireWithin(text, promised, Limits.MAX_OBJECTS, "points");
    Limits.requireRoom(text, (long) promised * Limits.MIN_NUMBER_BYTES, promised + " points");
    long titleLine = text.line() + 1;
    text.nextLine();
    row.readLine();
    if (text.line() > titleLine && isAtom()) { // The title looked like a comment.
      return Columns.ofAtoms(row.size());
    }
    if (Columns.areNamedBy(row.words())) {
      return readNames();
    }
    boolean titled = row.size() < 3 || row.countNumbers() < row.size();
    if (titled) {
      nextRow();
    }
    if (row.size() < 3) {
      throw text.error("after a first line that counts the points, each needs three coordinates");
    }
    return titled && row.size() >= ATOM_COLUMNS ? Columns.ofAtoms(row.size()) : unnamedColumns();
  }

  private boolean isAtom() {
    return row.size() >= ATOM_COLUMNS && !row.isNumber(0) && row.countNumbers() >= 3;
  }

  private Columns unnamedColumns() throws FileFormatException {
    unnamed = true;
    return Columns.byPosition(text, row.size());
  }

  private void nextRow() throws IOException {
    if (!row.next()) {
      throw text.error("the file has no points");
    }
  }

  private ObjectSet readPoints(Columns columns) throws IOException {
    DoubleArrayList coordinates = new DoubleArrayList();
    DoubleArrayList[] weights = FileObjects.weightLists(columns.weight() == Columns.NONE ? 0 : 1);
    int count = 0;
    do {
      if (count == promised) {
        throw text.error("there are more points than the first line's " + promised);
      }
      Limits.requireBelow(text, count++, Limits.MAX_OBJECTS, "points");
      if (row.size() > columns.count() || (row.size() < columns.count() && row.isSplitAtBlanks())) {
        throw text.error(
            "expected %d columns, but found %d".formatted(columns.count(), row.size()));
      }
      for (int axis : columns.axes()) {
        coordinates.add(row.number(axis, "a coordinate"));
      }
      for (DoubleArrayList kind : weights) {
        kind.add(row.weight(columns.weight()));
      }
    } while (row.next());
    if (count < promised) {
      throw text.error(
          "the file ends after %d of %d points; is it cut off?".formatted(count, promised));
    }
    if (unnamed && columns.axes().length == 3 && startsWithRowNumbers(coordinates, count)) {
      warnings.accept(
          text.warning(
              "the first column counts the rows, but is taken as x;"
                  + " if it is an id, add a first line such as 'id,x,y,z'"));
    }
    return FileObjects.builder(count, weights)
        .coordinates(columns.axes().length, coordinates.toDoubleArray())
        .build();
  }

  private static boolean startsWithRowNumbers(DoubleArrayList xyz, int count) {
    double first = xyz.getDouble(0);
    return count > 2
        && (first == 0 || first == 1)
        && IntStream.range(0, count).allMatch(point -> xyz.getDouble(3 * point) == first + point);
  }
}
