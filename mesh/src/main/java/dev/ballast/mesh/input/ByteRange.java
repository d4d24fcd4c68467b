package dev.ballast.mesh.input;

import dev.ballast.mesh.files.SharedFiles;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * One rank's bytes of a plain file that all ranks can see. Every rank follows the file's headers,
 * but reads only its own of the records between them, and jumps over the others. For that, all know
 * where every few thousandth line ends.
 */
final class ByteRange {
  private static final int LINES_A_MARK = 1 << 12;
  private static final int BUFFER_BYTES = 1 << 16;

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private final long from;
  private final long to;

  /** The lines that end in this rank's bytes. A last one without an end is the last rank's. */
  private final long firstLine;

  private final long endLine;

  /** Some lines, ascending, and the offset at which each ends. */
  private final long[] markedLines;

  private final long[] markedEnds;

  /** The line ends in some bytes: how many, and the offsets of a few, from the first on. */
  private record Census(long count, LongArrayList marks) {}

  /** Collective. */
  ByteRange(Group group, Path file, long size) throws IOException {
    from = size / group.size() * group.rank();
    boolean last = group.rank() == group.size() - 1;
    to = last ? size : from + size / group.size();
    Census census = SharedFiles.agree(group, () -> count(file, from, to));
    firstLine = 1 + group.exclusiveScan(census.count, Reduction.SUM);
    endLine = last ? Long.MAX_VALUE : firstLine + census.count;
    markedLines =
        group.allGather(
            LongStream.range(0, census.marks.size())
                .map(mark -> firstLine + mark * LINES_A_MARK)
                .toArray());
    markedEnds = group.allGather(census.marks.toLongArray());
  }

  /** Counts as the scanner does: a line feed after a carriage return ends no line of its own. */
  private static Census count(Path file, long from, long to) throws IOException {
    LongArrayList marks = new LongArrayList();
    long count = 0;
    try (InputStream in =
        Channels.newInputStream(Files.newByteChannel(file).position(Math.max(0, from - 1)))) {
      byte[] bytes = new byte[1 + BUFFER_BYTES];
      bytes[0] = from == 0 ? 0 : (byte) in.read();
      for (long offset = from; offset < to; offset += BUFFER_BYTES) {
        int length = in.readNBytes(bytes, 1, (int) Math.min(BUFFER_BYTES, to - offset));
        count = countIn(bytes, length, offset, count, marks);
        bytes[0] = bytes[length];
      }
    }
    return new Census(count, marks);
  }

  /** The array starts with the byte before the first. */
  private static long countIn(
      byte[] bytes, int length, long offset, long before, LongArrayList marks) {
    long count = before;
    for (int at = 1; at <= length; at++) {
      // Eight bytes at a time, while no return is in sight and no mark can be due.
      for (;
          at + Long.BYTES <= length
              && bytes[at - 1] != '\r'
              && (-count & (LINES_A_MARK - 1)) >= Long.BYTES;
          at += Long.BYTES) {
        long word = (long) WORD.get(bytes, at);
        if (occurrences(word, '\r') > 0) {
          break;
        }
        count += occurrences(word, '\n');
      }
      byte c = bytes[at];
      if (c <= '\r'
          && (c == '\r' || (c == '\n' && bytes[at - 1] != '\r'))
          && count++ % LINES_A_MARK == 0) {
        marks.add(offset + at - 1);
      }
    }
    return count;
  }

  /** Counts the bytes that become zero, without a branch (Warren, "Hacker's Delight", 6-1). */
  private static int occurrences(long word, char c) {
    long lowBits = 0x7F7F7F7F7F7F7F7FL;
    long differences = word ^ (0x0101010101010101L * c);
    return Long.bitCount(~(((differences & lowBits) + lowBits) | differences | lowBits));
  }

  /** Fails unless this rank's records turn out to be one on each line. */
  void lines(TextScanner text, long count, Reading.Run run) throws IOException {
    text.endLineOrComment();
    long header = text.line();
    long first = Math.max(firstLine, header + 1);
    long end = Math.min(endLine, header + 1 + count);
    if (first < end) {
      moveToEndOf(first - 1, text);
      run.read(first - header - 1, end - first);
      text.endLineOrComment();
      if (text.line() != end - 1) {
        throw text.error("the records are not one on each line");
      }
    }
    moveToEndOf(header + count, text);
  }

  private void moveToEndOf(long line, TextScanner text) throws IOException {
    int found = Arrays.binarySearch(markedLines, line);
    int mark = found < 0 ? -found - 2 : found;
    if (mark >= 0 && markedLines[mark] > text.line()) {
      text.seek(markedEnds[mark], markedLines[mark]);
    }
    for (text.skipRestOfLine(); text.line() < line; text.skipRestOfLine()) {
      if (text.peek() < 0) {
        throw text.error("the file has too few lines");
      }
      text.startBytes();
    }
  }

  void records(TextScanner text, long count, int bytesEach, Reading.Run run) throws IOException {
    long start = text.offset();
    long first = Math.max(0, -Math.floorDiv(start - from, bytesEach));
    long end = Math.min(count, -Math.floorDiv(start - to, bytesEach));
    if (first < end) {
      text.seek(start + first * bytesEach, text.line());
      run.read(first, end - first);
    }
    text.seek(start + count * bytesEach, text.line());
  }
}
