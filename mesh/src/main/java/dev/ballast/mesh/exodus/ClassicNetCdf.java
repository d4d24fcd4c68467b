package dev.ballast.mesh.exodus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ballast.mesh.input.NumberSink;
import dev.ballast.mesh.input.NumberType;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Classic netCDF in its three versions, as Unidata's "NetCDF File Format Specifications" have them:
 * big-endian, with a header that says where each array starts. Arrays that grow with time are
 * passed over.
 */
final class ClassicNetCdf implements ArrayFile {
  static final String MAGIC = "CDF";

  private static final int DIMENSIONS = 10;
  private static final int VARIABLES = 11;
  private static final int ATTRIBUTES = 12;
  private static final int TEXT = 2;

  /** By their numbers, from 1. */
  private static final List<NumberType> TYPES =
      List.of(
          NumberType.INT8,
          NumberType.UINT8,
          NumberType.INT16,
          NumberType.INT32,
          NumberType.FLOAT32,
          NumberType.FLOAT64,
          NumberType.UINT8,
          NumberType.UINT16,
          NumberType.UINT32,
          NumberType.INT64,
          NumberType.UINT64);

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Variable(
      long[] shape, Map<String, String> attributes, NumberType type, long start) {}

  private final SeekableByteChannel channel;
  private final long size;
  private final DataInputStream header;
  private final Map<String, Variable> variables = new HashMap<>();
  private int version;

  private ClassicNetCdf(SeekableByteChannel channel) throws IOException {
    this.channel = channel;
    size = channel.size();
    header = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
  }

  static ClassicNetCdf open(Path file) throws IOException {
    ClassicNetCdf opened = new ClassicNetCdf(Files.newByteChannel(file));
    try {
      opened.readHeader();
      return opened;
    } catch (IOException | IllegalArgumentException e) {
      opened.close();
      if (e instanceof EOFException) {
        throw new IllegalArgumentException("the file ends within its header; is it cut off?", e);
      }
      throw e;
    }
  }

  private void readHeader() throws IOException {
    header.skipNBytes(MAGIC.length());
    version = header.readUnsignedByte();
    if (version != 1 && version != 2 && version != 5) {
      throw new IllegalArgumentException("netCDF's version " + version + " is none of 1, 2 and 5");
    }
    number(); // The time steps.
    LongArrayList lengths = new LongArrayList();
    for (long left = listOf(DIMENSIONS); left > 0; left--) {
      name();
      lengths.add(number());
    }
    attributes();
    for (long left = listOf(VARIABLES); left > 0; left--) {
      readVariable(lengths);
    }
  }

  private void readVariable(LongArrayList lengths) throws IOException {
    String name = name();
    LongArrayList shape = new LongArrayList();
    for (long left = count(); left > 0; left--) {
      long dimension = number();
      if (dimension < 0 || dimension >= lengths.size() || lengths.getLong((int) dimension) < 0) {
        throw damaged();
      }
      shape.add(lengths.getLong((int) dimension));
    }
    Map<String, String> attributes = attributes();
    NumberType type = type(header.readInt());
    number(); // The size, which the shape gives too.
    long start = version == 1 ? Integer.toUnsignedLong(header.readInt()) : header.readLong();
    if (!shape.contains(0)) {
      variables.put(name, new Variable(shape.toLongArray(), attributes, type, start));
    }
  }

  private Map<String, String> attributes() throws IOException {
    Map<String, String> texts = new HashMap<>();
    for (long left = listOf(ATTRIBUTES); left > 0; left--) {
      String name = name();
      int type = header.readInt();
      String value = padded(count() * type(type).bytes);
      if (type == TEXT) {
        texts.put(name, value);
      }
    }
    return texts;
  }

  private long listOf(int kind) throws IOException {
    int found = header.readInt();
    long count = count();
    if (found != kind && (found != 0 || count != 0)) {
      throw damaged();
    }
    return count;
  }

  private String name() throws IOException {
    return padded(count());
  }

  private String padded(long bytes) throws IOException {
    String text = new String(header.readNBytes((int) Math.min(bytes, Short.MAX_VALUE)), UTF_8);
    header.skipNBytes(Math.max(0, bytes - Short.MAX_VALUE) + (-bytes & 3));
    return text;
  }

  /** Returns a number of things that the header goes on to list. */
  private long count() throws IOException {
    long count = number();
    if (count < 0 || count > size) {
      throw damaged();
    }
    return count;
  }

  private long number() throws IOException {
    return version == 5 ? header.readLong() : Integer.toUnsignedLong(header.readInt());
  }

  private static NumberType type(int number) {
    if (number < 1 || number > TYPES.size()) {
      throw damaged();
    }
    return TYPES.get(number - 1);
  }

  private static IllegalArgumentException damaged() {
    return new IllegalArgumentException("the netCDF header is damaged");
  }

  @Override
  public boolean has(String array) {
    return variables.containsKey(array);
  }

  @Override
  public long[] shape(String array) {
    return variable(array).shape;
  }

  @Override
  public String attribute(String array, String name) {
    return variable(array).attributes.getOrDefault(name, "");
  }

  @Override
  public void read(String array, NumberSink sink) throws IOException {
    Variable variable = variable(array);
    double count =
        Arrays.stream(variable.shape).asDoubleStream().reduce(1, (one, other) -> one * other);
    if (variable.start < 0
        || (double) variable.start + count * variable.type.bytes > (double) size
        || !variable.type.read(
            Channels.newInputStream(channel.position(variable.start)),
            ByteOrder.BIG_ENDIAN,
            (long) count,
            sink)) {
      throw new IllegalArgumentException(
          "the header promises more of " + array + " than the file holds; is it cut off?");
    }
  }

  private Variable variable(String name) {
    return requireNonNull(variables.get(name));
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
