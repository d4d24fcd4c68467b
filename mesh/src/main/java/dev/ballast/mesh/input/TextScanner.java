package dev.ballast.mesh.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.transport.Internal;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Reads words and numbers from a text file, with no garbage for numbers, and knows which line it is
 * on. Every format shares it, and with it the treatment of gzip, line ends, tabs and the byte-order
 * mark.
 *
 * <p>The {@code next} methods stay on the current line. Their argument says what is expected, for
 * the error message.
 */
@Internal
public final class TextScanner implements Closeable {
  private static final int END = -1;
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int MAX_WORD = 512;
  private static final int MAX_QUOTED = 40;
  private static final int MAX_GZIP_RATIO = 1032;
  private static final int SAFE_LONG_DIGITS = 18;
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  private final Path file;
  private final InputStream in;

  /** Null unless the bytes are a plain file's. */
  private final @Nullable SeekableByteChannel channel;

  private final long maxBytes;

  /** Has a spare byte at {@link #limit}, a space, which stops any scan of a word. */
  private final byte[] buffer = new byte[BUFFER_BYTES + 1];

  private final ByteBuffer bytes = ByteBuffer.wrap(buffer);
  private final char[] number = new char[MAX_WORD];

  /** How many bytes lie before the buffer. */
  private long passed;

  private int position;
  private int limit;
  private boolean drained;
  private long line = 1;

  private TextScanner(
      Path file, InputStream in, @Nullable SeekableByteChannel channel, long maxBytes) {
    this.channel = channel;
    this.file = file;
    this.in = in;
    this.maxBytes = maxBytes;
  }

  public static TextScanner open(Path file) throws IOException {
    boolean gzipped = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    long maxBytes =
        Files.isRegularFile(file)
            ? Files.size(file) * (gzipped ? MAX_GZIP_RATIO : 1)
            : Long.MAX_VALUE;
    SeekableByteChannel channel = Files.newByteChannel(file);
    InputStream in = Channels.newInputStream(channel);
    try {
      in = gzipped ? new GZIPInputStream(in, BUFFER_BYTES) : in;
      TextScanner text =
          new TextScanner(
              file, in, gzipped || maxBytes == Long.MAX_VALUE ? null : channel, maxBytes);
      text.refill();
      int mark = BYTE_ORDER_MARK.length;
      text.position = Arrays.equals(text.buffer, 0, mark, BYTE_ORDER_MARK, 0, mark) ? mark : 0;
      return text;
    } catch (IOException e) {
      in.close();
      throw e instanceof ZipException || e instanceof EOFException
          ? new MalformedFileException(file, 1, "the name ends in .gz, but the file is not gzipped")
          : e;
    }
  }

  /** Returns a scanner of some text that lies inside this file, from a line on. */
  public TextScanner inner(InputStream text, long firstLine) {
    TextScanner inner = new TextScanner(file, text, null, maxBytes);
    inner.line = firstLine;
    return inner;
  }

  public Path file() {
    return file;
  }

  /** Tells whether the file is neither gzipped nor a pipe, so that it can be read from anywhere. */
  public boolean isPlain() {
    return channel != null;
  }

  /** Returns how many bytes lie before the current position. */
  long offset() {
    return passed + position;
  }

  /** Moves to a byte of a plain file, which is on the line given. */
  void seek(long offset, long itsLine) throws IOException {
    line = itsLine;
    if (offset >= passed && offset <= passed + limit) {
      position = (int) (offset - passed);
      return;
    }
    requireNonNull(channel).position(offset);
    passed = offset;
    position = 0;
    limit = 0;
    drained = false;
  }

  /** Returns the most text that a file of this size can hold. */
  public long maxBytes() {
    return maxBytes;
  }

  public long line() {
    return line;
  }

  /** Returns an error at the current line, for the caller to throw. */
  public MalformedFileException error(String cause) {
    return new MalformedFileException(file, line, cause);
  }

  /** Returns an error that quotes what stands at the current position. */
  public MalformedFileException expected(String what) throws IOException {
    int next = skipSpaces();
    if (next == END) {
      return cutOff(what);
    }
    String found = isLineEnd(next) ? "the end of the line" : quote(nextWord());
    return error("expected " + what + ", but found " + found);
  }

  /** Returns a word from a file in a form that is safe to put in a one-line message. */
  public static String quote(String word) {
    if (word.chars().anyMatch(c -> c == 0 || c == 0xFFFD)) {
      return "bytes that are not ASCII or UTF-8 text";
    }
    String shown = word.length() > MAX_QUOTED ? word.substring(0, MAX_QUOTED) + "..." : word;
    return "'" + shown.replaceAll("\\p{C}", "?") + "'";
  }

  /** Moves to the next word, on this line or a later one. Returns false at the end of the file. */
  public boolean skipBlankLines() throws IOException {
    int next = skipSpaces();
    while (isLineEnd(next)) {
      passLineEnd(next);
      next = skipSpaces();
    }
    return next != END;
  }

  /** As {@link #skipBlankLines}, and also passes comments. */
  public boolean skipComments() throws IOException {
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
  public boolean nextLine() throws IOException {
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
  public boolean hasWord() throws IOException {
    int next = skipSpaces();
    return next != END && !isLineEnd(next) && !isCommentStart(next);
  }

  /** Moves to the end of the current line. */
  public void skipRestOfLine() throws IOException {
    for (int next = peek(); next != END && !isLineEnd(next); next = peek()) {
      position++;
    }
  }

  /** Moves the rest of the current line into an array, and returns its length. */
  public int takeRestOfLine(byte[] into) throws IOException {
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
  public boolean startsWith(String prefix) throws IOException {
    int start = startWord();
    return new String(buffer, start, Math.min(prefix.length(), limit - start), ISO_8859_1)
        .equalsIgnoreCase(prefix);
  }

  /** Returns the next few hundred bytes as text, without taking them. */
  public String ahead() throws IOException {
    int start = startWord();
    return new String(buffer, start, Math.min(MAX_WORD, limit - start), ISO_8859_1);
  }

  /** Passes a word that must be there, but whose value does not matter. */
  public void skipWord(String what) throws IOException {
    if (!hasWord()) {
      throw expected(what);
    }
    for (int next = peek(); next != END && !isSeparator(next); next = peek()) {
      position++;
    }
  }

  /** Checks that the current line holds nothing more. */
  public void endLine() throws IOException {
    int next = skipSpaces();
    if (next != END && !isLineEnd(next)) {
      throw expected("the end of the line");
    }
  }

  /** Checks that the current line holds nothing more, unless it is a comment. */
  public void endLineOrComment() throws IOException {
    if (!isCommentStart(skipSpaces())) {
      endLine();
    }
  }

  /** Returns the next byte without taking it, or a negative number at the end of the file. */
  public int peek() throws IOException {
    if (position == limit) {
      refill();
    }
    return position == limit ? END : buffer[position] & 0xFF;
  }

  /** Takes the byte that {@link #peek} has just returned. */
  public byte nextByte() {
    return buffer[position++];
  }

  /** Returns the next word, cut short if it is very long; it is empty at the end of a line. */
  public String nextWord() throws IOException {
    int start = startWord();
    while (position - start < MAX_WORD && !isSeparator(buffer[position])) {
      position++;
    }
    return new String(buffer, start, position - start, UTF_8);
  }

  /** Returns a whole number that is not negative. */
  public long nextNatural(String what) throws IOException {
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

  /** Returns a whole number of either sign. */
  public long nextLong(String what) throws IOException {
    int start = startWord();
    boolean negative = buffer[start] == '-' && !isSeparator(buffer[start + 1]);
    position += negative ? 1 : 0;
    return negative ? -nextNatural(what) : nextNatural(what);
  }

  /** As {@link #nextNatural}, for a number that must fit an int. */
  public int nextNaturalInt(String what) throws IOException {
    long value = nextNatural(what);
    if (value > Integer.MAX_VALUE) {
      throw error("the number " + value + " is too large for " + what);
    }
    return (int) value;
  }

  /** Returns a whole number of either sign. One that no int holds keeps its low bits. */
  public int nextInteger(String what) throws IOException {
    return (int) nextLong(what);
  }

  /** Returns a decimal number that is not negative. */
  public double nextWeight(String what) throws IOException {
    double weight = nextDouble(what);
    if (weight < 0) {
      throw error("the weight " + weight + " is negative");
    }
    return weight;
  }

  /** Returns a finite decimal number, correctly rounded. */
  public double nextDouble(String what) throws IOException {
    int start = startWord();
    int length = 0;
    for (; length < MAX_WORD && !isSeparator(buffer[start + length]); length++) {
      number[length] = (char) buffer[start + length];
    }
    double value =
        isSeparator(buffer[start + length]) ? Decimals.parse(number, length) : Double.NaN;
    if (Double.isNaN(value)) {
      throw expected(what);
    }
    if (Double.isInfinite(value)) {
      throw error("the number " + quote(nextWord()) + " is too large for " + what);
    }
    position += length;
    return value;
  }

  /** Passes the end of the current line, and nothing more, since binary data follows. */
  public void startBytes() throws IOException {
    endLine();
    if (peek() != END) {
      passLineEnd(peek());
    }
  }

  /**
   * Takes a few bytes of binary data, in which lines are not counted. They are at the position of
   * the returned buffer until the next call.
   */
  public ByteBuffer nextBytes(int count, String what) throws IOException {
    if (limit - position < count) {
      refill();
      if (limit - position < count) {
        throw cutOff(what);
      }
    }
    position += count;
    return bytes.position(position - count);
  }

  /**
   * Returns the bytes from the current position on. Taking them moves the scanner, but counts no
   * lines.
   */
  public InputStream rest() {
    return new BulkInputStream() {
      @Override
      public int read(byte[] into, int at, int most) throws IOException {
        if (peek() == END) {
          return END;
        }
        int count = Math.min(most, limit - position);
        System.arraycopy(buffer, position, into, at, count);
        position += count;
        return count;
      }
    };
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  public MalformedFileException cutOff(String what) {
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
    passed += position;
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
}
