package dev.ballast.mesh.gmsh;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.files.SharedFiles;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.TextScanner;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The numbers of a binary Gmsh file, in the byte order of the machine that wrote it. */
final class GmshBinaryFields implements GmshFields {
  private final TextScanner text;
  private final ByteOrder order;
  private final int sizeBytes;

  private GmshBinaryFields(TextScanner text, ByteOrder order, int sizeBytes) {
    this.text = text;
    this.order = order;
    this.sizeBytes = sizeBytes;
  }

  /** Learns the byte order from the integer 1 that follows the format's line. */
  static GmshBinaryFields afterFormatLine(TextScanner text, int sizeBytes) throws IOException {
    text.startBytes();
    int one = text.nextBytes(Integer.BYTES, "a binary 1").order(ByteOrder.BIG_ENDIAN).getInt();
    if (one != 1 && Integer.reverseBytes(one) != 1) {
      throw text.error("the header says binary, but no binary 1 follows it; was it saved as text?");
    }
    ByteOrder order = one == 1 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    return new GmshBinaryFields(text, order, sizeBytes);
  }

  @Override
  public void startData() throws IOException {
    text.startBytes();
  }

  @Override
  public void startRecord() {}

  @Override
  public void startRecordInSection() {}

  @Override
  public void endRecord() {}

  @Override
  public void forEachRecord(Reading reading, long count, int bytesEach, SharedFiles.Step record)
      throws IOException {
    reading.records(text, count, bytesEach, GmshFields.repeating(record));
  }

  @Override
  public long nextSize(String what) throws IOException {
    ByteBuffer bytes = next(sizeBytes, what);
    return notNegative(
        sizeBytes == Long.BYTES ? bytes.getLong() : Integer.toUnsignedLong(bytes.getInt()), what);
  }

  @Override
  public int nextNatural(String what) throws IOException {
    return (int) notNegative(next(Integer.BYTES, what).getInt(), what);
  }

  @Override
  public int nextInteger(String what) throws IOException {
    return next(Integer.BYTES, what).getInt();
  }

  @Override
  public void skipReal(String what) throws IOException {
    nextReal(what);
  }

  @Override
  public double nextReal(String what) throws IOException {
    return next(Double.BYTES, what).getDouble();
  }

  @Override
  public int leastBytes(int sizes, int reals) {
    return sizeBytes * sizes + Double.BYTES * reals;
  }

  private ByteBuffer next(int count, String what) throws IOException {
    return text.nextBytes(count, what).order(order);
  }

  private long notNegative(long value, String what) throws MalformedFileException {
    if (value < 0) {
      throw text.error("expected " + what + ", but the binary data has " + value);
    }
    return value;
  }
}
