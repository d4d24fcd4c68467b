package dev.ballast.hdf5;

import static java.util.Objects.requireNonNull;

import dev.ballast.mesh.exodus.ArrayFile;
import dev.ballast.mesh.input.NumberSink;
import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.dataset.DatasetBase;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * The arrays of a netCDF-4 file, which are the datasets of its root group. They are read slice by
 * slice.
 */
final class Hdf5File implements ArrayFile {
  private static final int SLICE_VALUES = 1 << 16;

  /** Deflate expands no further. */
  private static final long MOST_RATIO = 1032;

  private final long mostBytes;
  private final HdfFile hdf;

  Hdf5File(Path file) throws IOException {
    mostBytes = MOST_RATIO * Files.size(file);
    ByteBuffer mapped = Files.size(file) > Integer.MAX_VALUE ? null : map(file);
    hdf = guarded(() -> mapped == null ? new HdfFile(file) : HdfFile.fromByteBuffer(mapped));
  }

  /** From a file, the library would allocate whatever length a damaged header names. */
  private static ByteBuffer map(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
    }
  }

  /** The library meets a damaged file with exceptions of many kinds. */
  private static <T> T guarded(Supplier<T> call) {
    try {
      return call.get();
    } catch (RuntimeException | StackOverflowError e) {
      throw new IllegalArgumentException(
          "the HDF5 data is damaged, cut off or of a kind that is not read: "
              + String.valueOf(e.getMessage()).replaceAll("[\\p{C}\\s]+", " "),
          e);
    }
  }

  private Dataset dataset(String array) {
    return (Dataset) requireNonNull(hdf.getChild(array));
  }

  /** An array that was declared but never written holds nothing. */
  @Override
  public boolean has(String array) {
    return guarded(
        () ->
            hdf.getChildren().get(array) instanceof Dataset dataset
                && !dataset.isEmpty()
                && dataset.getSize() > 0);
  }

  @Override
  public boolean isUnwritten(String array) {
    return guarded(
        () ->
            hdf.getChildren().get(array) instanceof Dataset dataset
                && dataset.isEmpty()
                && dataset.getSize() > 0);
  }

  @Override
  public long[] shape(String array) {
    return guarded(() -> dataset(array).getDimensionsAsLong());
  }

  @Override
  public String attribute(String array, String name) {
    return guarded(
        () -> {
          Attribute attribute = dataset(array).getAttribute(name);
          Object value = attribute == null ? "" : attribute.getData();
          return value instanceof String[] texts
              ? String.join("", texts)
              : value instanceof String text ? text : "";
        });
  }

  @Override
  public void read(String array, NumberSink sink) {
    Dataset dataset = guarded(() -> dataset(array));
    long[] shape = shape(array);
    int[] chunk =
        guarded(
            () ->
                dataset instanceof ChunkedDataset chunked
                    ? chunked.getChunkDimensions()
                    : new int[shape.length]);
    int each = guarded(() -> dataset.getDataType().getSize());
    if (shape.length < 1
        || shape.length > 2
        || chunk.length != shape.length
        || Math.max(
                bytes(Arrays.stream(shape), each), bytes(Arrays.stream(chunk).asLongStream(), each))
            > (double) mostBytes) {
      throw new IllegalArgumentException(
          "the header promises more of " + array + " than a file of this size can hold");
    }
    if (guarded(dataset::getJavaType) == String.class) {
      pass(guarded(() -> ((DatasetBase) dataset).getDataBuffer()), sink);
      return;
    }
    // Whole chunks at a time, or each would be expanded again and again. A long row is cut up too.
    long width = shape.length == 2 ? shape[1] : 1;
    long columns = Math.min(width, Math.max(SLICE_VALUES, chunk[shape.length - 1]));
    long rows = columns < width ? 1 : Math.max(SLICE_VALUES / width, chunk[0]);
    for (long row = 0; row < shape[0]; row += rows) {
      for (long column = 0; column < width; column += columns) {
        long[] start = Arrays.copyOf(new long[] {row, column}, shape.length);
        int[] size =
            Arrays.copyOf(
                new int[] {
                  (int) Math.min(rows, shape[0] - row), (int) Math.min(columns, width - column)
                },
                shape.length);
        pass(guarded(() -> slice(dataset, start, size)), sink);
      }
    }
  }

  private static double bytes(LongStream lengths, int each) {
    return lengths.asDoubleStream().reduce(each, (one, other) -> one * other);
  }

  /** A compact dataset lies in its header, and has no slices. */
  private static Object slice(Dataset dataset, long[] start, int[] size) {
    return Arrays.equals(size, dataset.getDimensions())
        ? dataset.getData()
        : dataset.getData(start, size);
  }

  private static void pass(Object values, NumberSink sink) {
    if (values instanceof int[] ints) {
      for (int value : ints) {
        sink.addWhole(value);
      }
    } else if (values instanceof long[] longs) {
      for (long value : longs) {
        sink.addWhole(value);
      }
    } else if (values instanceof double[] doubles) {
      for (double value : doubles) {
        sink.addReal(value);
      }
    } else if (values instanceof float[] floats) {
      for (float value : floats) {
        sink.addReal(value);
      }
    } else if (values instanceof Object[] rows) {
      for (Object row : rows) {
        pass(row, sink);
      }
    } else if (values instanceof Number unsigned) {
      sink.addWhole(unsigned.longValue());
    } else if (values instanceof ByteBuffer bytes) {
      while (bytes.hasRemaining()) {
        sink.addWhole(bytes.get());
      }
    } else {
      throw new IllegalArgumentException(
          "an array holds something else than numbers of 32 or 64 bits");
    }
  }

  @Override
  public void close() {
    hdf.close();
  }
}
