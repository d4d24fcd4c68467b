package dev.ballast.mesh.csv;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.input.FormatReader;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.Spool;
import dev.ballast.mesh.input.TextScanner;
import dev.ballast.transport.Internal;
import java.io.IOException;
import java.util.List;

/**
 * Reads a file with a line for each object, such as its weights or its part, for objects that the
 * ranks hold in runs. Headings may come first. It returns an array for each column.
 */
@Internal
public final class ValueReader implements FormatReader<List<double[]>> {
  /** As many weights as a balancer takes. */
  public static final int MOST_WEIGHTS = 16;

  private interface Field {
    double read(Row row, int field) throws MalformedFileException;
  }

  private final Reading reading;
  private final Ownership run;
  private final String things;
  private final int mostColumns;
  private final Field field;
  private final Spool values;
  private int columns = 1;

  private ValueReader(Reading reading, Ownership run, String things, int mostColumns, Field field) {
    this.reading = reading;
    this.run = run;
    this.things = things;
    this.mostColumns = mostColumns;
    this.field = field;
    values = reading.newSpool();
  }

  public static ValueReader ofWeights(Reading reading, Ownership run, int mostColumns) {
    return new ValueReader(reading, run, "weights", mostColumns, Row::weight);
  }

  public static ValueReader ofParts(Reading reading, Ownership run, int partCount) {
    return new ValueReader(
        reading,
        run,
        "parts",
        1,
        (row, at) -> {
          int part = row.natural(at, "a part");
          if (part >= partCount) {
            throw row.error("part " + part + " is not from 0 to " + (partCount - 1));
          }
          return part;
        });
  }

  /** Takes whole numbers below a limit, which is at most 2^53, and -1 for none. */
  public static ValueReader ofNumbersOrNone(
      Reading reading, Ownership run, String thing, long limit) {
    return new ValueReader(
        reading,
        run,
        thing + "s",
        1,
        (row, at) -> (double) row.numberOrNone(at, "a " + thing, limit));
  }

  @Override
  public void parse(TextScanner text) throws IOException {
    Row row = new Row(text);
    boolean more = row.next();
    boolean likeDecimals = true;
    int headings = 0;
    for (; more && row.isHeading(); headings++, more = row.next()) {
      likeDecimals = !row.isSplitAtCommas() || row.size() == 1;
    }
    if (more && headings > 1) {
      reading.warn("took what stands above line " + row.line() + " as a title, names or units");
    }
    if (more && !row.isNumber(0) && !row.word(0).isEmpty() && (headings > 0 || row.size() > 1)) {
      throw row.error(
          "expected %s, but found %s; if that is a title or a row of units, start it with #"
              .formatted(things, TextScanner.quote(row.word(0))));
    }
    columns = more && mostColumns > 1 ? row.size() : 1;
    if (columns > mostColumns) {
      throw row.error(
          "there are " + columns + " " + things + " on this line, but the most is " + mostColumns);
    }
    boolean likeRowNumbers = columns > 1 && run.total() > 2;
    double first = likeRowNumbers ? field.read(row, 0) : 0;
    for (long object = 0; object < run.total(); object++, more = row.next()) {
      if (!more) {
        throw text.error("the file ends after " + object + " of " + run.total() + " " + things);
      }
      readLine(row);
      likeDecimals = likeDecimals && row.mayHaveDecimalComma();
      likeRowNumbers = likeRowNumbers && field.read(row, 0) == first + (double) object;
    }
    if (more) {
      throw text.error(
          "there are more "
              + things
              + " than the "
              + run.total()
              + " objects"
              + (Totals.isLabelled(row) ? "; remove this row of totals" : ""));
    }
    if (likeDecimals && columns == 2) {
      throw reading.error(
          "a line such as 1,5 may be two weights, or one with a decimal comma; write 1.5 for one, and for two put a blank after the comma, or name both in a heading such as a,b that is no comment");
    }
    if (likeRowNumbers) {
      reading.warn("the first column looks like row numbers, but is taken as a weight");
    }
  }

  private void readLine(Row row) throws MalformedFileException {
    for (int column = 0; column < columns; column++) {
      values.addDouble(field.read(row, column));
    }
    if (row.size() > columns) {
      throw row.expected(columns, "the end of the line");
    }
  }

  @Override
  public List<double[]> collect() {
    return values.takeColumns(run, (int) reading.fromRoot(columns));
  }
}
