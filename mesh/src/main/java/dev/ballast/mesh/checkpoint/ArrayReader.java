package dev.ballast.mesh.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** Reads what an {@link ArrayWriter} wrote, once its checksum has been found to hold. */
final class ArrayReader implements Closeable {
  private final Path file;
  private final FileChannel channel;
  private final ByteBuffer buffer =
      ByteBuffer.allocate(ArrayWriter.BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
  private int checksum;

  private ArrayReader(Path file) throws IOException {
    this.file = file;
    channel = FileChannel.open(file);
  }

  static ArrayReader open(Path file) throws IOException {
    ArrayReader reader = new ArrayReader(file);
    try {
      reader.verify();
      return reader;
    } catch (IOException e) {
      reader.close();
      throw e;
    }
  }

  private void verify() throws IOException {
    CRC32C actual = new CRC32C();
    for (long left = channel.size() - Integer.BYTES; left > 0; left -= buffer.limit()) {
      actual.update(fill((int) Math.min(left, buffer.capacity())));
    }
    checksum = fill(Integer.BYTES).getInt();
    channel.position(0);
    if (checksum != (int) actual.getValue()) {
      throw damaged("its checksum does not match");
    }
    if (fill(Long.BYTES).getLong() != ArrayWriter.MAGIC) {
      throw damaged("it does not start as a checkpoint's files do");
    }
    int version = fill(Integer.BYTES).getInt();
    if (version != ArrayWriter.VERSION) {
      throw new IOException(
          "%s is of format version %d, but this release reads version %d"
              .formatted(file, version, ArrayWriter.VERSION));
    }
  }

  int checksum() {
    return checksum;
  }

  IOException damaged(String cause) {
    return new IOException(file + " is damaged: " + cause);
  }

  byte[] bytes() throws IOException {
    byte[] values = new byte[length(Byte.BYTES)];
    read(values.length, Byte.BYTES, (from, count) -> buffer.get(values, from, count));
    return values;
  }

  int[] ints() throws IOException {
    int[] values = new int[length(Integer.BYTES)];
    read(
        values.length,
        Integer.BYTES,
        (from, count) -> buffer.asIntBuffer().get(values, from, count));
    return values;
  }

  long[] longs() throws IOException {
    long[] values = new long[length(Long.BYTES)];
    read(
        values.length, Long.BYTES, (from, count) -> buffer.asLongBuffer().get(values, from, count));
    return values;
  }

  double[] doubles() throws IOException {
    double[] values = new double[length(Double.BYTES)];
    read(
        values.length,
        Double.BYTES,
        (from, count) -> buffer.asDoubleBuffer().get(values, from, count));
    return values;
  }

  String text() throws IOException {
    return new String(bytes(), UTF_8);
  }

  private int length(int bytesEach) throws IOException {
    int length = fill(Integer.BYTES).getInt();
    if (length < 0 || (long) length * bytesEach > channel.size() - channel.position()) {
      throw damaged("an array is longer than the file");
    }
    return length;
  }

  private void read(int length, int bytesEach, ArrayWriter.Run run) throws IOException {
    for (int from = 0; from < length; ) {
      int count = Math.min(length - from, buffer.capacity() / bytesEach);
      fill(count * bytesEach);
      run.copy(from, count);
      from += count;
    }
  }

  private ByteBuffer fill(int bytes) throws IOException {
    for (buffer.clear().limit(bytes); buffer.hasRemaining(); ) {
      if (channel.read(buffer) < 0) {
        throw damaged("it is cut off");
      }
    }
    return buffer.flip();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
