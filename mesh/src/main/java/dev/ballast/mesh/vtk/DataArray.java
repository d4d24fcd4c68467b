package dev.ballast.mesh.vtk;

import dev.ballast.transport.Internal;
import java.nio.ByteBuffer;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;

/** A named array of a VTK file, whose values are asked for as they are written. */
@Internal
public record DataArray(
    String name, String type, int bytesEach, int components, int count, Source source) {
  /** Puts the value at an index into a buffer. */
  public interface Source {
    void put(int index, ByteBuffer buffer);
  }

  public static DataArray bytes(String name, int count, IntUnaryOperator value) {
    return new DataArray(
        name, "UInt8", Byte.BYTES, 1, count, (at, out) -> out.put((byte) value.applyAsInt(at)));
  }

  public static DataArray ints(String name, int count, IntUnaryOperator value) {
    return new DataArray(
        name, "Int32", Integer.BYTES, 1, count, (at, out) -> out.putInt(value.applyAsInt(at)));
  }

  public static DataArray longs(String name, long[] values) {
    return new DataArray(
        name, "Int64", Long.BYTES, 1, values.length, (at, out) -> out.putLong(values[at]));
  }

  /** The count is of values, not of tuples. */
  public static DataArray doubles(
      String name, int components, int count, IntToDoubleFunction value) {
    return new DataArray(
        name,
        "Float64",
        Double.BYTES,
        components,
        count,
        (at, out) -> out.putDouble(value.applyAsDouble(at)));
  }
}
