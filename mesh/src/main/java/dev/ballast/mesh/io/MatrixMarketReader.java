package dev.ballast.mesh.io;

import dev.ballast.mesh.ObjectSet;
import dev.ballast.plan.columns.Buckets;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Reads a square matrix in Matrix Market's coordinate format as a graph: a vertex for each row, and
 * an edge wherever either of two mirrored places off the diagonal has an entry.
 */
final class MatrixMarketReader {
  static final String BANNER = "%%MatrixMarket";

  /** Rows without entries take no room in the file, so its size cannot vouch for them. */
  private static final int MAX_SPARE_ROWS = 1_000_000;

  private final TextScanner text;
  private final IntArrayList ends = new IntArrayList();
  private int valuesAnEntry;
  private int rows;
  private long entries;

  private MatrixMarketReader(TextScanner text) {
    this.text = text;
  }

  static ObjectSet read(TextScanner text) throws IOException {
    MatrixMarketReader reader = new MatrixMarketReader(text);
    reader.readBanner();
    reader.readSize();
    reader.readEntries();
    return reader.build();
  }

  private void readBanner() throws IOException {
    while (text.skipBlankLines() && !text.startsWith(BANNER) && !text.hasWord()) {
      text.skipRestOfLine();
    }
    if (!text.startsWith(BANNER)) {
      throw text.expected("a first line such as '" + BANNER + " matrix coordinate real general'");
    }
    text.nextWord();
    keyword("matrix");
    if (keyword("coordinate", "array").equals("array")) {
      throw text.error("the matrix is a dense array, but only the coordinate format is read");
    }
    valuesAnEntry =
        switch (keyword("real", "double", "integer", "complex", "pattern")) {
          case "pattern" -> 0;
          case "complex" -> 2;
          default -> 1;
        };
    keyword("general", "symmetric", "skew-symmetric", "hermitian");
    text.endLineOrComment();
  }

  private String keyword(String... choices) throws IOException {
    String word = text.nextWord().toLowerCase(Locale.ROOT);
    if (!List.of(choices).contains(word)) {
      throw text.error(
          "expected %s in the banner, but found %s"
              .formatted(
                  String.join(" or ", choices),
                  word.isEmpty() ? "the end of the line" : TextScanner.quote(word)));
    }
    return word;
  }

  private void readSize() throws IOException {
    text.skipComments();
    long height = text.nextNatural("the number of rows");
    long width = text.nextNatural("the number of columns");
    entries = text.nextNatural("the number of entries");
    text.endLineOrComment();
    if (height != width) {
      throw text.error(
          "the matrix has %d rows and %d columns, but only a square one is a graph"
              .formatted(height, width));
    }
    if (height == 0) {
      throw text.error("the matrix has no rows");
    }
    Limits.requireWithin(text, height, Limits.MAX_OBJECTS, "rows");
    Limits.requireWithin(text, entries, Limits.MAX_EDGES, "entries");
    Limits.requireRoom(
        text, entries * (2 + valuesAnEntry) * Limits.MIN_NUMBER_BYTES, entries + " entries");
    if (height - 2 * entries > MAX_SPARE_ROWS) {
      throw text.error(
          "the header promises %d rows, but %d entries leave more than the limit of %d unused"
              .formatted(height, entries, MAX_SPARE_ROWS));
    }
    rows = (int) height;
  }

  private void readEntries() throws IOException {
    for (long entry = 0; entry < entries; entry++) {
      if (!text.skipComments()) {
        throw text.error(
            "the file ends after %d of %d entries; is it cut off?".formatted(entry, entries));
      }
      int row = index("a row");
      int column = index("a column");
      for (int value = 0; value < valuesAnEntry; value++) {
        text.skipWord("a value");
      }
      text.endLineOrComment();
      if (row != column) {
        ends.add(row);
        ends.add(column);
      }
    }
    if (text.skipComments()) {
      throw text.error("there are more entries than the header's " + entries);
    }
  }

  private int index(String what) throws IOException {
    long number = text.nextNatural(what);
    if (number < 1 || number > rows) {
      throw text.error(
          "an entry has %s of %d, but they run from 1 to %d".formatted(what, number, rows));
    }
    return (int) number - 1;
  }

  /** The two ends of an entry lie side by side, so each one's partner is at {@code at ^ 1}. */
  private ObjectSet build() {
    Buckets byRow = Buckets.of(ends.elements(), ends.size(), rows, at -> ends.getInt(at ^ 1));
    int[] listed = byRow.values();
    int[] offsets = new int[rows + 1];
    int kept = 0;
    for (int row = 0; row < rows; row++) {
      Arrays.sort(listed, byRow.start(row), byRow.end(row));
      for (int at = byRow.start(row); at < byRow.end(row); at++) {
        if (kept == offsets[row] || listed[at] != listed[kept - 1]) {
          listed[kept++] = listed[at];
        }
      }
      offsets[row + 1] = kept;
    }
    return FileObjects.graph(offsets, IntArrayList.wrap(listed, kept)).build();
  }
}
