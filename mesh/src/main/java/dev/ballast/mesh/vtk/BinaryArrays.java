package dev.ballast.mesh.vtk;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.input.BoundedInputStream;
import dev.ballast.mesh.input.BulkInputStream;
import dev.ballast.mesh.input.NumberSink;
import dev.ballast.mesh.input.NumberType;
import dev.ballast.mesh.input.TextScanner;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongIterator;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.util.ServiceLoader;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * How an XML file stores its binary arrays. Each starts with its size or, if compressed, with those
 * of its blocks. Sizes are held against what the grid needs before anything is expanded, and
 * nothing is allocated for them. A fault is an {@link IllegalArgumentException}.
 *
 * @param header the type of those sizes
 */
record BinaryArrays(ByteOrder order, NumberType header, @Nullable Decompressor decompressor) {
  private static final Decompressor ZLIB =
      new Decompressor() {
        @Override
        public String name() {
          return "vtkZLibDataCompressor";
        }

        @Override
        public InputStream expand(InputStream block, long expandedBytes) {
          return new InflaterInputStream(block);
        }
      };

  static Decompressor decompressor(String name) {
    return name.equals(ZLIB.name())
        ? ZLIB
        : ServiceLoader.load(Decompressor.class, Decompressor.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .filter(known -> known.name().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "the compressor %s is unknown; for LZ4 and LZMA, add the artifact dev.ballast:ballast-compression"
                            .formatted(TextScanner.quote(name))));
  }

  void read(InputStream in, NumberType type, String name, VtkContents.Target target)
      throws IOException {
    LongArrayList sizes = sizes(in, decompressor == null ? 1 : 3, name);
    long bytes =
        decompressor == null
            ? sizes.getLong(0)
            : expanded(sizes.getLong(0), sizes.getLong(1), sizes.getLong(2));
    if (bytes < 0 || bytes % type.bytes != 0) {
      throw new IllegalArgumentException(
          "the size of the array " + TextScanner.quote(name) + " is no whole number of values");
    }
    target.requireFit(bytes / type.bytes, name);
    try (InputStream data =
        decompressor == null
            ? new BoundedInputStream(in, bytes)
            : new Blocks(
                in, decompressor, sizes(in, sizes.getLong(0), name), sizes.getLong(1), bytes)) {
      if (!type.read(data, order, bytes / type.bytes, target.sink()) || data.read() >= 0) {
        throw cutOff(name);
      }
    }
  }

  /** Returns -1 for sizes that make no sense. The last block's is 0 if it is full. */
  private static long expanded(long blocks, long each, long last) {
    if (blocks == 0) {
      return 0;
    }
    return blocks < 0 || each <= 0 || last < 0 || last > each || blocks > Long.MAX_VALUE / each
        ? -1
        : (blocks - 1) * each + (last == 0 ? each : last);
  }

  private LongArrayList sizes(InputStream in, long count, String name) throws IOException {
    LongArrayList sizes = new LongArrayList();
    if (!header.read(in, order, count, NumberSink.ofWholes("sizes", sizes::add))) {
      throw cutOff(name);
    }
    return sizes;
  }

  private static IllegalArgumentException cutOff(String name) {
    return new IllegalArgumentException(
        "the array "
            + TextScanner.quote(name)
            + " is not as long as its header says; is the file cut off?");
  }

  /** What the blocks expand to, one after another. */
  private static final class Blocks extends BulkInputStream {
    private final InputStream in;
    private final Decompressor decompressor;
    private final LongIterator compressedSizes;
    private final long each;
    private long unopened;
    private long leftInBlock;
    private BoundedInputStream compressed;
    private InputStream expanded = nullInputStream();

    Blocks(
        InputStream in,
        Decompressor decompressor,
        LongArrayList compressedSizes,
        long each,
        long total) {
      this.in = in;
      this.decompressor = decompressor;
      this.compressedSizes = compressedSizes.iterator();
      this.each = each;
      unopened = total;
      compressed = new BoundedInputStream(in, 0);
    }

    @Override
    public int read(byte[] into, int at, int most) throws IOException {
      try {
        if (leftInBlock == 0 && !nextBlock()) {
          return -1;
        }
        int count = expanded.read(into, at, (int) Math.min(most, leftInBlock));
        leftInBlock -= Math.max(count, 0);
        return count;
      } catch (MalformedFileException e) {
        throw e;
      } catch (IOException e) {
        throw new IllegalArgumentException("the compressed data is damaged: " + e.getMessage(), e);
      }
    }

    /** Reading past a block's end also has its checksum tested. */
    private boolean nextBlock() throws IOException {
      if (expanded.read() >= 0) {
        throw new IOException("a block is longer than its header says");
      }
      close();
      if (!compressed.finish() || !compressedSizes.hasNext()) {
        return false;
      }
      compressed = new BoundedInputStream(in, Math.max(0, compressedSizes.nextLong()));
      leftInBlock = Math.min(each, unopened);
      unopened -= leftInBlock;
      expanded = decompressor.expand(compressed, leftInBlock);
      return true;
    }

    @Override
    public void close() throws IOException {
      expanded.close();
      expanded = nullInputStream();
    }
  }
}
