package dev.ballast.mesh.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import it.unimi.dsi.fastutil.ints.Int2ObjectArrayMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.Iterator;
import java.util.function.IntFunction;

/**
 * Splits one line at a time into its fields, by FastCSV. A field may be in double quotes, which end
 * with the line at the latest. Each character stands for one byte.
 */
final class Splitter extends CsvCallbackHandler<Splitter> {
  private static final String CLOSING_QUOTE = "\"\n";

  /**
   * The fields, one after another, without the blanks and quotes round them. Empty ones at the end
   * do not count.
   */
  final char[] fields;

  /** Where each starts and, last, where they end. */
  final IntArrayList starts = new IntArrayList();

  private final CharBuffer line;
  private final Int2ObjectMap<Iterator<Splitter>> parsers = new Int2ObjectArrayMap<>();
  private final IntFunction<Iterator<Splitter>> newParser = this::newParser;

  Splitter(int mostBytes) {
    fields = new char[mostBytes + 1];
    line = CharBuffer.allocate(mostBytes + CLOSING_QUOTE.length());
  }

  void split(byte[] bytes, int length, char separator) {
    char[] chars = line.array();
    int kept = 0;
    for (int at = 0; at < length; at++) {
      char c = bytes[at] == '\t' ? ' ' : (char) Byte.toUnsignedInt(bytes[at]);
      // Blanks may stand before a field's quote, and several are one separator.
      if (c != ' ' || (kept > 0 && chars[kept - 1] != separator)) {
        chars[kept++] = c;
      }
    }
    chars[kept] = '\n';
    line.limit(kept + 1).position(0);
    parsers.computeIfAbsent(separator, newParser).next();
  }

  @SuppressWarnings("removal") // A label such as "5" pipe must not make its file unreadable.
  private Iterator<Splitter> newParser(int separator) {
    Reader lines =
        new Reader() {
          @Override
          public int read(char[] into, int at, int most) {
            if (!line.hasRemaining()) {
              line.clear().put(CLOSING_QUOTE).flip();
            }
            int count = Math.min(most, line.remaining());
            line.get(into, at, count);
            return count;
          }

          @Override
          public void close() {}
        };
    return CsvReader.builder()
        .fieldSeparator((char) separator)
        .skipEmptyLines(false)
        .allowExtraCharsAfterClosingQuote(true)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .build(this, lines)
        .iterator();
  }

  @Override
  protected void beginRecord(long lineNumber) {
    starts.clear();
    starts.add(0);
  }

  @Override
  protected void addField(char[] buffer, int offset, int length, boolean quoted) {
    int start = offset;
    int end = offset + length;
    while (end > start && (buffer[end - 1] == ' ' || buffer[end - 1] == '\n')) {
      end--;
    }
    while (start < end && buffer[start] == ' ') {
      start++;
    }
    System.arraycopy(buffer, start, fields, starts.topInt(), end - start);
    starts.add(starts.topInt() + end - start);
  }

  @Override
  protected Splitter buildRecord() {
    while (starts.size() > 1 && starts.peekInt(0) == starts.peekInt(1)) {
      starts.popInt();
    }
    return this;
  }

  @Override
  protected int getFieldCount() {
    return starts.size() - 1;
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected void setComment(char[] buffer, int offset, int length) {}

  @Override
  protected void setEmpty() {}
}
