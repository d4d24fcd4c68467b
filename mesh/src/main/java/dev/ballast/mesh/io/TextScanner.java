package dev.ballast.mesh.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberInput;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Reads words and numbers from a text file, with no garbage for numbers, and knows which line it is
 * on. Every format shares it, and with it the treatment of gzip, line ends, tabs and the byte-order
 * mark.
 *
 * <p>The {@code next} methods stay on the current line. Their argument says what is expected, for
 * the error message.
 */
final class TextScanner implements Closeable {
  private static final int END = -1;
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int MAX_WORD = 512;
  private static final int MAX_QUOTED = 40;
  private static final int MAX_GZIP_RATIO = 1032;
  private static final int SAFE_LONG_DIGITS = 18;
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  private final Path file;
  private final InputStream in;
  private final long maxBytes;

  /** Has a spare byte at {@link #limit}, a space, which stops any scan of a word. */
  private final byte[] buffer = new byte[BUFFER_BYTES + 1];

  private final ByteBuffer bytes = ByteBuffer.wrap(buffer);
  private final char[] number = new char[MAX_WORD];
  private int position;
  private int limit;
  private boolean drained;
  private long line = 1;

  private TextScanner(Path file, InputStream in, long maxBytes) {
    this.file = file;
    this.in = in;
    this.maxBytes = maxBytes;
  }

  static TextScanner open(Path file) throws IOException {
    boolean gzipped = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    long maxBytes =
        Files.isRegularFile(file)
            ? Files.size(file) * (gzipped ? MAX_GZIP_RATIO : 1)
            : Long.MAX_VALUE;
    InputStream in = Files.newInputStream(file);
    try {
      in = gzipped ? new GZIPInputStream(in, BUFFER_BYTES) : in;
      TextScanner text = new TextScanner(file, in, maxBytes);
      text.refill();
      int mark = BYTE_ORDER_MARK.length;
      text.position = Arrays.equals(text.buffer, 0, mark, BYTE_ORDER_MARK, 0, mark) ? mark : 0;
      return text;
    } catch (IOException e) {
      in.close();
      throw e instanceof ZipException || e instanceof EOFException
          ? new FileFormatException(file, 1, "the name ends in .gz, but the file is not gzipped")
          : e;
    }
  }

  /** Returns the most text that a file of this size can hold. */
  long maxBytes() {
    return maxBytes;
  }

  long line() {
    return line;
  }

  /** Returns an error at the current line, for the caller to throw. */
  FileFormatException error(String cause) {
    return new FileFormatException(file, line, cause);
  }

  /** Returns a warning about the file as a whole. */
  String warning(String cause) {
    return file + ": " + cause;
  }

  /** Returns an error that quotes what stands at the current position. */
  FileFormatException expected(String what) throws IOException {
    int next = skipSpaces();
    if (next == END) {
      return cutOff(what);
    }
    String found = isLineEnd(next) ? "the end of the line" : quote(nextWord());
    return error("expected " + what + ", but found " + found);
  }

  /** Returns a word from a file in a form that is safe to put in a one-line message. */
  static String quote(String word) {
    if (word.chars().anyMatch(c -> c == 0 || c == 0xFFFD)) {
      return "bytes that are not ASCII or UTF-8 text";
    }
    String shown = word.length() > MAX_QUOTED ? word.substring(0, MAX_QUOTED) + "..." : word;
    return "'" + shown.replaceAll("\\p{C}", "?") + "'";
  }

  /** Moves to the next word, on this line or a later one. Returns false at the end of the file. */
  boolean skipBlankLines() throws IOException {
    int next = skipSpaces();
    while (isLineEnd(next)) {
      passLineEnd(next);
      next = skipSpaces();
    }
    return next != END;
  }

  /** As {@link #skipBlankLines}, and also passes comments. */
  boolean skipComments() throws IOException {
    while (skipBlankLines()) {
      if (!isCommentStart(peek())) {
        return true;
      }
      skipRestOfLine();
    }
    return false;
  }

  /**
   * Moves to the next line that is not a comment, even a blank one. Returns false if there is none.
   */
  boolean nextLine() throws IOException {
    do {
      skipRestOfLine();
      if (peek() != END) {
        passLineEnd(peek());
      }
      if (peek() == END) {
        return false;
      }
    } while (isCommentStart(skipSpaces()));
    return true;
  }

  /** Returns whether the current line holds anything more than a comment. */
  boolean hasWord() throws IOException {
    int next = skipSpaces();
    return next != END && !isLineEnd(next) && !isCommentStart(next);
  }

  /** Moves to the end of the current line. */
  void skipRestOfLine() throws IOException {
    for (int next = peek(); next != END && !isLineEnd(next); next = peek()) {
      position++;
    }
  }

  /** Moves the rest of the current line into an array, and returns its length. */
  int takeRestOfLine(byte[] into) throws IOException {
    int length = 0;
    for (int next = peek(); next != END && !isLineEnd(next); next = peek()) {
      if (length == into.length) {
        throw error("the line is longer than the limit of " + into.length + " bytes");
      }
      into[length++] = buffer[position++];
    }
    return length;
  }

  /** Returns whether the next word starts with a prefix, in either case, without taking it. */
  boolean startsWith(String prefix) throws IOException {
    int start = startWord();
    return new String(buffer, start, Math.min(prefix.length(), limit - start), UTF_8)
        .equalsIgnoreCase(prefix);
  }

  /** Passes a word that must be there, but whose value does not matter. */
  void skipWord(String what) throws IOException {
    if (!hasWord()) {
      throw expected(what);
    }
    for (int next = peek(); next != END && !isSeparator(next); next = peek()) {
      position++;
    }
  }

  /** Checks that the current line holds nothing more. */
  void endLine() throws IOException {
    int next = skipSpaces();
    if (next != END && !isLineEnd(next)) {
      throw expected("the end of the line");
    }
  }

  /** Checks that the current line holds nothing more, unless it is a comment. */
  void endLineOrComment() throws IOException {
    if (!isCommentStart(skipSpaces())) {
      endLine();
    }
  }

  /** Returns the next byte without taking it, or a negative number at the end of the file. */
  int peek() throws IOException {
    if (position == limit) {
      refill();
    }
    return position == limit ? END : buffer[position] & 0xFF;
  }

  /** Returns the next word, cut short if it is very long; it is empty at the end of a line. */
  String nextWord() throws IOException {
    int start = startWord();
    while (position - start < MAX_WORD && !isSeparator(buffer[position])) {
      position++;
    }
    return new String(buffer, start, position - start, UTF_8);
  }

  /** Returns a whole number that is not negative. */
  long nextNatural(String what) throws IOException {
    int start = startWord();
    int at = start;
    long value = 0;
    for (int digit = buffer[at] - '0'; digit >= 0 && digit <= 9; digit = buffer[++at] - '0') {
      if (at - start >= SAFE_LONG_DIGITS
          && (value > (Long.MAX_VALUE - digit) / 10 || at - start >= MAX_WORD)) {
        throw error("the number " + quote(nextWord()) + " is too large for " + what);
      }
      value = 10 * value + digit;
    }
    if (at == start || !isSeparator(buffer[at])) {
      throw expected(what);
    }
    position = at;
    return value;
  }

  /** As {@link #nextNatural}, for a number that must fit an int. */
  int nextNaturalInt(String what) throws IOException {
    long value = nextNatural(what);
    if (value > Integer.MAX_VALUE) {
      throw error("the number " + value + " is too large for " + what);
    }
    return (int) value;
  }

  /** Returns a whole number of either sign. One that no int holds keeps its low bits. */
  int nextInteger(String what) throws IOException {
    int start = startWord();
    boolean negative = buffer[start] == '-' && !isSeparator(buffer[start + 1]);
    position += negative ? 1 : 0;
    int magnitude = (int) nextNatural(what);
    return negative ? -magnitude : magnitude;
  }

  /** Returns a decimal number that is not negative. */
  double nextWeight(String what) throws IOException {
    double weight = nextDouble(what);
    if (weight < 0) {
      throw error("the weight " + weight + " is negative");
    }
    return weight;
  }

  /** Returns a finite decimal number, correctly rounded. */
  double nextDouble(String what) throws IOException {
    int start = startWord();
    int length = 0;
    while (length < MAX_WORD && isInDecimal(buffer[start + length])) {
      number[length] = (char) buffer[start + length];
      length++;
    }
    if (length == 0 || !isSeparator(buffer[start + length])) {
      throw expected(what);
    }
    double value;
    try {
      value = NumberInput.parseDouble(number, 0, length, /* useFastParser= */ true);
    } catch (NumberFormatException e) {
      throw expected(what);
    }
    if (Double.isInfinite(value)) {
      throw error("the number " + quote(nextWord()) + " is too large for " + what);
    }
    position += length;
    return value;
  }

  /** Passes the end of the current line, and nothing more, since binary data follows. */
  void startBytes() throws IOException {
    endLine();
    if (peek() != END) {
      passLineEnd(peek());
    }
  }

  /**
   * Takes a few bytes of binary data, in which lines are not counted. They are at the position of
   * the returned buffer until the next call.
   */
  ByteBuffer nextBytes(int count, String what) throws IOException {
    if (limit - position < count) {
      refill();
      if (limit - position < count) {
        throw cutOff(what);
      }
    }
    position += count;
    return bytes.position(position - count);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private FileFormatException cutOff(String what) {
    return error("the file ends where " + what + " should be; is it cut off?");
  }

  /** Moves to the next word, makes sure that all of it is in the buffer, and returns its start. */
  private int startWord() throws IOException {
    skipSpaces();
    if (limit - position <= MAX_WORD) {
      refill();
    }
    return position;
  }

  private void passLineEnd(int first) throws IOException {
    position++;
    if (first == '\r' && peek() == '\n') {
      position++;
    }
    line++;
  }

  private int skipSpaces() throws IOException {
    int next = peek();
    while (next == ' ' || next == '\t') {
      position++;
      next = peek();
    }
    return next;
  }

  /** Reads no more than it must, so that damage to a gzipped file is reported near its line. */
  private void refill() throws IOException {
    if (drained) {
      return;
    }
    System.arraycopy(buffer, position, buffer, 0, limit - position);
    limit -= position;
    position = 0;
    try {
      while (limit <= MAX_WORD && !drained) {
        int read = in.read(buffer, limit, BUFFER_BYTES - limit);
        drained = read < 0;
        limit += Math.max(read, 0);
      }
    } catch (EOFException e) {
      throw error("the gzipped data ends early; is the file cut off?");
    } catch (ZipException e) {
      throw error("the gzipped data is damaged: " + e.getMessage());
    }
    buffer[limit] = ' ';
  }

  private static boolean isLineEnd(int c) {
    return c == '\n' || c == '\r';
  }

  private static boolean isSeparator(int c) {
    return c == ' ' || c == '\t' || isLineEnd(c);
  }

  private static boolean isCommentStart(int c) {
    return c == '#' || c == '%';
  }

  private static boolean isInDecimal(int c) {
    return (c >= '0' && c <= '9') || c == '.' || c == '-' || c == '+' || c == 'e' || c == 'E';
  }
}
