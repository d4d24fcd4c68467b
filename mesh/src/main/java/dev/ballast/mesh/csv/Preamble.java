package dev.ballast.mesh.csv;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.input.Limits;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.TextScanner;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What stands above a list's first point: comments, a count, a title, the names of the {@link
 * Columns}, and their units.
 */
final class Preamble {
  static final int UNCOUNTED = -1;

  private static final int ATOM_COLUMNS = 4;
  private static final int MOST_TITLE_ROWS = 20;
  private static final Pattern NO_VALUE =
      Pattern.compile("(?i)[-+]?(nan?|n/a|null|none|inf(inity)?)|#.*|.*\\d.*");

  private final TextScanner text;
  private final Row row;
  private final Reading reading;

  /** The points that a first line counts. */
  int promised = UNCOUNTED;

  boolean unnamed;

  Preamble(TextScanner text, Row row, Reading reading) {
    this.text = text;
    this.row = row;
    this.reading = reading;
  }

  /**
   * Leaves the row at the first point. With {@code xyz}, a number alone on the first line counts
   * the points, as chemists write it.
   */
  Columns read(boolean xyz) throws IOException {
    List<String> commented = readComments();
    if (xyz && row.size() == 1 && row.countNumbers() == 1) {
      return readCountAndTitle();
    }
    if (row.word(0).equalsIgnoreCase("sep=")) { // A hint for spreadsheets.
      nextRow();
    }
    // A comment may be prose, so over columns that can do without names only x and y make it a
    // header.
    boolean namedAbove =
        commented.size() == row.size()
            && row.countNumbers() > 0
            && (Columns.arePlainlyNamedBy(commented)
                || row.size() > Columns.MOST_UNNAMED
                || row.countNumbers() < row.size());
    if (namedAbove || row.countNumbers() == row.size()) {
      row.keepSeparator();
      return namedAbove ? Columns.byName(text, commented, reading) : unnamedColumns();
    }
    skipTitle();
    return readNames();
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
      names =
          Columns.arePlainlyNamedBy(words)
                  || (Columns.areNamedBy(words) && !Columns.arePlainlyNamedBy(names))
              ? words
              : names;
    }
    throw text.error("the file has no points");
  }

  /**
   * Moves to the header. Without one, nothing tells a title from names that are unknown, or from a
   * point gone wrong.
   */
  private void skipTitle() throws IOException {
    int bad =
        IntStream.range(0, row.size())
            .filter(field -> !row.isNumber(field))
            .findFirst()
            .orElseThrow();
    MalformedFileException fault =
        2 * row.countNumbers() >= row.size()
            ? row.expected(bad, "a coordinate")
            : text.error(
                "expected numbers, or a header that names the columns x, y, z and weight, or lat and lon, but found %s; if that is a title, start it with #"
                    .formatted(TextScanner.quote(String.join(" ", row.words()))));
    long first = row.line();
    for (int skipped = 0; !isHeader(); skipped++) {
      if (skipped == MOST_TITLE_ROWS || row.countNumbers() == row.size() || !row.next()) {
        throw fault;
      }
    }
    if (row.line() > first) {
      reading.warn("took what stands above the header in line " + row.line() + " as a title");
    }
  }

  private boolean isHeader() {
    return row.countNumbers() == 0 && Columns.isHeader(row.words());
  }

  private Columns readNames() throws IOException {
    Columns columns = Columns.byName(text, row.words(), reading);
    nextRow();
    if (row.countNumbers() == 0
        && Arrays.stream(columns.axes())
            .noneMatch(axis -> axis < row.size() && NO_VALUE.matcher(row.word(axis)).matches())) {
      reading.warn("took line " + row.line() + " as a row of units");
      nextRow();
    }
    row.keepSeparator();
    return columns;
  }

  private Columns readCountAndTitle() throws IOException {
    promised = row.natural(0, "the number of points");
    Limits.requireWithin(text, promised, reading.limit(Limits.MAX_OBJECTS), "points");
    Limits.requireRoom(text, (long) promised * Limits.MIN_NUMBER_BYTES, promised + " points");
    long titleLine = text.line() + 1;
    text.nextLine();
    row.readLine();
    if (text.line() > titleLine && isAtom()) { // The title looked like a comment.
      return Columns.ofAtoms(row.size());
    }
    if (Columns.arePlainlyNamedBy(row.words())) {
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

  private Columns unnamedColumns() throws MalformedFileException {
    unnamed = true;
    return Columns.byPosition(text, row.size());
  }

  private void nextRow() throws IOException {
    if (!row.next()) {
      throw text.error("the file has no points");
    }
  }
}
