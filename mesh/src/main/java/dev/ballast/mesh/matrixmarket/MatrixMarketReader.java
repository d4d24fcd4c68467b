package dev.ballast.mesh.matrixmarket;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.input.FormatReader;
import dev.ballast.mesh.input.Limits;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.Runs;
import dev.ballast.mesh.input.Spool;
import dev.ballast.mesh.input.TextScanner;
import dev.ballast.transport.Internal;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Reads where a matrix in Matrix Market's coordinate format has its entries. */
@Internal
public final class MatrixMarketReader implements FormatReader<Dataset> {
  public static final String BANNER = "%%MatrixMarket";

  private final Reading reading;

  /** Each entry's row, followed by its column. */
  private final Spool places;

  private boolean mirrored;
  private int valuesAnEntry;
  private int rows;
  private int columns;
  private long entries;

  public MatrixMarketReader(Reading reading) {
    this.reading = reading;
    places = reading.newSpool();
  }

  @Override
  public void parse(TextScanner text) throws IOException {
    readBanner(text);
    readSize(text);
    readEntries(text);
  }

  @Override
  public ObjectSet collect() {
    Ownership run = Runs.equal(reading.group, reading.fromRoot(rows));
    return new MatrixPattern(run, places.takeShare(2))
        .rows(reading.fromRoot(rows == columns), reading.fromRoot(mirrored));
  }

  private void readBanner(TextScanner text) throws IOException {
    while (text.skipBlankLines() && !text.startsWith(BANNER) && !text.hasWord()) {
      text.skipRestOfLine();
    }
    if (!text.startsWith(BANNER)) {
      throw text.expected("a first line such as '" + BANNER + " matrix coordinate real general'");
    }
    text.nextWord();
    keyword(text, "matrix");
    if (keyword(text, "coordinate", "array").equals("array")) {
      throw text.error("the matrix is a dense array, but only the coordinate format is read");
    }
    valuesAnEntry =
        switch (keyword(
            text, "real", "double", "integer", "unsigned-integer", "complex", "pattern")) {
          case "pattern" -> 0;
          case "complex" -> 2;
          default -> 1;
        };
    mirrored =
        !keyword(text, "general", "symmetric", "skew-symmetric", "hermitian").equals("general");
    text.endLineOrComment();
  }

  private static String keyword(TextScanner text, String... choices) throws IOException {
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

  private void readSize(TextScanner text) throws IOException {
    text.skipComments();
    long height = text.nextNatural("the number of rows");
    long width = text.nextNatural("the number of columns");
    entries = text.nextNatural("the number of entries");
    text.endLineOrComment();
    if (mirrored && height != width) {
      throw text.error(
          "the matrix has %d rows and %d columns, but only a square one can be symmetric"
              .formatted(height, width));
    }
    if (height == 0) {
      throw text.error("the matrix has no rows");
    }
    Limits.requireWithin(text, height, Limits.MAX_OBJECTS, "rows");
    Limits.requireWithin(text, width, Limits.MAX_OBJECTS, "columns");
    Limits.requireWithin(text, entries, Limits.MAX_EDGES, "entries");
    Limits.requireRoom(
        text, entries * (2 + valuesAnEntry) * Limits.MIN_NUMBER_BYTES, entries + " entries");
    if (height - 2 * entries > Limits.MAX_UNNAMED) {
      throw text.error(
          "the header promises %d rows, but %d entries leave more than the limit of %d unused"
              .formatted(height, entries, Limits.MAX_UNNAMED));
    }
    rows = (int) height;
    columns = (int) width;
  }

  private void readEntries(TextScanner text) throws IOException {
    for (long entry = 0; entry < entries; entry++) {
      if (!text.skipComments()) {
        throw text.error(
            "the file ends after %d of %d entries; is it cut off?".formatted(entry, entries));
      }
      int row = index(text, "a row", rows);
      int column = index(text, "a column", columns);
      for (int value = 0; value < valuesAnEntry; value++) {
        text.skipWord("a value");
      }
      text.endLineOrComment();
      places.add(row);
      places.add(column);
    }
    if (text.skipComments()) {
      throw text.error("there are more entries than the header's " + entries);
    }
  }

  private static int index(TextScanner text, String what, int count) throws IOException {
    long number = text.nextNatural(what);
    if (number < 1 || number > count) {
      throw text.error(
          "an entry has %s of %d, but they run from 1 to %d".formatted(what, number, count));
    }
    return (int) number - 1;
  }
}
