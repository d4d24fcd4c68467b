package dev.ballast.mesh.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.input.Decimals;
import dev.ballast.mesh.input.TextScanner;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The current line of a table of numbers, split into fields without garbage. Semicolons, commas or
 * blanks separate the fields, which may be in double quotes. Empty ones at the end do not count.
 */
final class Row {
  private static final int MAX_BYTES = 1 << 16;
  private static final int MAX_NUMBER = 512;
  private static final char BLANKS = ' ';

  private final TextScanner text;
  private final byte[] line = new byte[MAX_BYTES];
  private final char[] digits = new char[MAX_NUMBER];
  private final Splitter splitter = new Splitter(MAX_BYTES);
  private int length;
  private char separator;
  private boolean separatorKept;
  private long lineNumber;

  /** The one that the file's numbers have, once any has had one. Siblings share it. */
  private final char[] decimalMark;

  Row(TextScanner text) {
    this(text, new char[1]);
  }

  private Row(TextScanner text, char[] decimalMark) {
    this.text = text;
    this.decimalMark = decimalMark;
  }

  /** Returns a row that reads on as this one would, and leaves this one as it is. */
  Row sibling() {
    Row sibling = new Row(text, decimalMark);
    sibling.separator = separator;
    sibling.separatorKept = separatorKept;
    return sibling;
  }

  /** Moves to the next row that has a field, past comments. Returns false if there is none. */
  boolean next() throws IOException {
    while (text.skipBlankLines()) {
      readLine();
      if (size() > 0 && !isComment()) {
        return true;
      }
    }
    return false;
  }

  /** A spreadsheet's row may start with a cell such as #N/A or #12, and must not vanish. */
  boolean isComment() {
    boolean cell = line[0] == '#' && length > 1 && !isBlank(line[1]) && separator != BLANKS;
    return (line[0] == '#' || line[0] == '%') && !(cell && countNumbers() > 0);
  }

  /** Takes the rest of the scanner's line as the row, even if it is blank or a comment. */
  void readLine() throws IOException {
    lineNumber = text.line();
    length = text.takeRestOfLine(line);
    dropRemark();
    if (!separatorKept) {
      separator = findSeparator();
    }
    splitter.split(line, length, separator);
  }

  /** Splits all later rows as this one was, so that their text may hold the other separators. */
  void keepSeparator() {
    separatorKept = size() > 1;
  }

  int size() {
    return splitter.getFieldCount();
  }

  private int start(int field) {
    return splitter.starts.getInt(field);
  }

  long line() {
    return lineNumber;
  }

  /** Returns whether an empty field would leave no trace. */
  boolean isSplitAtBlanks() {
    return separator == BLANKS;
  }

  /**
   * Returns whether the row's two numbers could be one with a decimal comma, such as 1,5 or
   * 2,1E-03.
   */
  boolean mayHaveDecimalComma() {
    if (!isSplitAtCommas() || size() != 2) {
      return false;
    }
    // Neither a blank nor a quote may stand between the two.
    int comma = start(1);
    boolean plain = line[comma] == ',' && isDigit(line[comma + 1]);
    for (int at = 0; at < start(2); at++) {
      plain &= splitter.fields[at] != '.';
    }
    return plain;
  }

  boolean isSplitAtCommas() {
    return separator == ',';
  }

  String word(int field) {
    return new String(
        new String(splitter.fields, start(field), start(field + 1) - start(field))
            .getBytes(ISO_8859_1),
        UTF_8);
  }

  List<String> words() {
    return IntStream.range(0, size()).mapToObj(this::word).toList();
  }

  boolean isNumber(int field) {
    return field < size() && !Double.isNaN(parse(field));
  }

  int countNumbers() {
    return (int) IntStream.range(0, size()).filter(this::isNumber).count();
  }

  /** Returns whether the row is the name of a lone column, rather than a number gone wrong. */
  boolean isHeading() {
    return countNumbers() == 0
        && word(0).matches("(?i)(?!nan$|inf(inity)?$)\\p{L}[^\\x00\\uFFFD]*");
  }

  /** Returns a finite number. */
  double number(int field, String what) throws MalformedFileException {
    double value = field < size() ? parse(field) : Double.NaN;
    if (Double.isNaN(value)) {
      throw expected(field, what);
    }
    if (Double.isInfinite(value)) {
      throw error("the number " + TextScanner.quote(word(field)) + " is too large for " + what);
    }
    if (separator == ';') {
      requireOneDecimalMark(field);
    }
    return value;
  }

  double weight(int field) throws MalformedFileException {
    double weight = number(field, "a weight");
    if (weight < 0) {
      throw error("the weight " + weight + " is negative");
    }
    return weight;
  }

  /** Returns a whole number that is not negative, even if written as 2.0 or 2e+00. */
  int natural(int field, String what) throws MalformedFileException {
    double value = number(field, what);
    if (value < 0 || value != Math.rint(value)) {
      throw expected(field, what);
    }
    if (value > Integer.MAX_VALUE) {
      throw error("the number " + word(field) + " is too large for " + what);
    }
    return (int) value;
  }

  /** Returns a whole number below a limit, or -1. */
  long numberOrNone(int field, String what, long limit) throws MalformedFileException {
    double value = number(field, what);
    if (value < -1 || value >= (double) limit || value != Math.rint(value)) {
      throw expected(field, what + " from 0 to " + (limit - 1) + ", or -1 for none");
    }
    return (long) value;
  }

  MalformedFileException error(String cause) {
    boolean openQuote = IntStream.range(0, length).filter(at -> line[at] == '"').count() % 2 == 1;
    return new MalformedFileException(
        text.file(),
        lineNumber,
        openQuote ? cause + "; a field in quotes must end on its line" : cause);
  }

  /** Returns an error that quotes a field. */
  MalformedFileException expected(int field, String what) {
    String found =
        field >= size()
            ? "the end of the line"
            : word(field).isEmpty() ? "an empty field" : TextScanner.quote(word(field));
    return error("expected " + what + ", but found " + found);
  }

  /** Returns NaN for anything but a decimal number. */
  private double parse(int field) {
    int count = start(field + 1) - start(field);
    if (count > MAX_NUMBER) {
      return Double.NaN;
    }
    for (int at = 0; at < count; at++) {
      char c = splitter.fields[start(field) + at];
      digits[at] = c == ',' && separator == ';' ? '.' : c;
    }
    return Decimals.parse(digits, count);
  }

  /** Beside a decimal comma, a point would group thousands. */
  private void requireOneDecimalMark(int field) throws MalformedFileException {
    for (int at = start(field); at < start(field + 1); at++) {
      char c = splitter.fields[at];
      if (c == '.' || c == ',') {
        if (decimalMark[0] != 0 && decimalMark[0] != c) {
          throw error(
              "%s is ambiguous, since the file's numbers have both points and commas"
                  .formatted(TextScanner.quote(word(field))));
        }
        decimalMark[0] = c;
      }
    }
  }

  /** Only after a number and a blank does a comment start: labels and names may hold # or %. */
  private void dropRemark() {
    boolean quoted = false;
    byte last = 0;
    for (int at = 0; at < length; at++) {
      byte c = line[at];
      quoted ^= c == '"';
      if ((c == '#' || c == '%') && !quoted && (isDigit(last) || last == '.')) {
        length = isBlank(line[at - 1]) ? at : length;
      }
      last = isBlank(c) ? last : c;
    }
  }

  private char findSeparator() {
    char found = BLANKS;
    boolean quoted = false;
    for (int at = 0; at < length && found != ';'; at++) {
      quoted ^= line[at] == '"';
      if (!quoted && (line[at] == ';' || line[at] == ',')) {
        found = (char) line[at];
      }
    }
    return found;
  }

  private static boolean isBlank(byte c) {
    return c == ' ' || c == '\t';
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }
}
