package dev.ballast.mesh.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.CRC32C;

/**
 * Writes one file of a checkpoint: a magic word, a version, arrays that each follow their length,
 * and the CRC-32C of all that. Numbers are little-endian.
 */
final class ArrayWriter implements Closeable {
  /** "BALLASTC". */
  static final long MAGIC = 0x4354_5341_4c4c_4142L;

  static final int VERSION = 1;
  static final int BUFFER_BYTES = 1 << 16;

  /** Copies a run of an array's values at a buffer's position, in one direction or the other. */
  interface Run {
    void copy(int from, int count);
  }

  private final FileChannel channel;
  private final ByteBuffer buffer =
      ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
  private final CRC32C checksum = new CRC32C();

  ArrayWriter(Path file) throws IOException {
    channel =
        FileChannel.open(
            file,
            StandardOpenOption.CREATE,
            StandardOpenOption.TRUNCATE_EXISTING,
            StandardOpenOption.WRITE);
    buffer.putLong(MAGIC).putInt(VERSION);
  }

  void write(byte[] values) throws IOException {
    write(
        values.length,
        Byte.BYTES,
        (from, count) -> buffer.put(buffer.position(), values, from, count));
  }

  void write(int... values) throws IOException {
    write(
        values.length,
        Integer.BYTES,
        (from, count) -> buffer.asIntBuffer().put(values, from, count));
  }

  void write(long[] values) throws IOException {
    write(
        values.length, Long.BYTES, (from, count) -> buffer.asLongBuffer().put(values, from, count));
  }

  void write(double[] values) throws IOException {
    write(
        values.length,
        Double.BYTES,
        (from, count) -> buffer.asDoubleBuffer().put(values, from, count));
  }

  void write(String text) throws IOException {
    write(text.getBytes(UTF_8));
  }

  private void write(int length, int bytesEach, Run run) throws IOException {
    drain();
    buffer.putInt(length);
    for (int from = 0; from < length; ) {
      int count = Math.min(length - from, buffer.remaining() / bytesEach);
      run.copy(from, count);
      buffer.position(buffer.position() + count * bytesEach);
      from += count;
      drain();
    }
  }

  /** Ends the file, waits until it is on the disk, and returns its checksum. */
  int finish() throws IOException {
    drain();
    int sum = (int) checksum.getValue();
    buffer.putInt(sum);
    drain();
    channel.force(true);
    return sum;
  }

  private void drain() throws IOException {
    checksum.update(buffer.array(), 0, buffer.position());
    for (buffer.flip(); buffer.hasRemaining(); ) {
      channel.write(buffer);
    }
    buffer.clear();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
