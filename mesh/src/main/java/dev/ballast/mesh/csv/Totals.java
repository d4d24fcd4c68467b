package dev.ballast.mesh.csv;

import dev.ballast.mesh.files.MalformedFileException;
import java.util.regex.Pattern;

/**
 * Tells a spreadsheet's last row of totals from a point, by its label and by the sums of the rows
 * above it.
 */
final class Totals {
  private static final Pattern LABEL =
      Pattern.compile("(?i)((grand|sub)[ -]?)?(totals?|sums?)\\b.*");

  /** A total may be rounded for show. */
  private static final double TOLERANCE = 1e-3;

  /** With fewer points above it, one that is their sum may be chance. */
  private static final int LEAST_ROWS_IF_UNLABELLED = 4;

  private final int[] columns;
  private final double[] sums;
  private long rows;

  /** Takes the columns that are read. */
  Totals(int[] columns) {
    this.columns = columns;
    sums = new double[columns.length];
  }

  /** Takes a value for each of those columns. */
  void add(double[] values) {
    rows++;
    for (int at = 0; at < sums.length; at++) {
      sums[at] += values[at];
    }
  }

  static boolean isLabelled(Row row) {
    return row.words().stream().anyMatch(word -> LABEL.matcher(word).matches());
  }

  /** Tells whether the row has a number where one is read, and each such is its column's sum. */
  boolean areIn(Row row) throws MalformedFileException {
    boolean any = false;
    for (int at = 0; at < sums.length; at++) {
      if (row.isNumber(columns[at])) {
        if (Math.abs(row.number(columns[at], "a total") - sums[at])
            > TOLERANCE * Math.abs(sums[at])) {
          return false;
        }
        any |= sums[at] != 0;
      }
    }
    return any;
  }

  boolean areUnlikelyByChance() {
    return rows >= LEAST_ROWS_IF_UNLABELLED;
  }
}
