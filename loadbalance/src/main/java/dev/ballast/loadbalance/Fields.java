package dev.ballast.loadbalance;

import static java.util.Objects.requireNonNull;

import dev.ballast.plan.Codec;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Column;
import dev.ballast.plan.columns.Encodable;
import dev.ballast.plan.columns.FixedWidth;
import dev.ballast.plan.columns.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The data that {@link Partition#migrate} moves with one rank's objects, each in the order of the
 * workload that was partitioned.
 *
 * <pre>{@code
 * Fields fields = new Fields();
 * Field<double[]> velocity = fields.add(uvw, 3);
 * Field<long[]> nodes = fields.addLists(nodeOffsets, nodeIds);
 * Arrivals arrived = partition.migrate(fields);
 * uvw = arrived.get(velocity);
 * nodeIds = arrived.get(nodes);
 * nodeOffsets = arrived.offsets(nodes);
 * }</pre>
 *
 * <p>Every rank adds the same kinds of field in the same order. Adding is local and keeps the
 * caller's arrays, which are checked and read, never written, by the migration.
 */
public final class Fields {
  private final List<Column<?>> columns = new ArrayList<>();

  /** Starts with no fields. */
  public Fields() {}

  /** Adds {@code width} values for each object. What lies beyond them, such as ghosts, stays. */
  public Field<byte[]> add(byte[] values, int width) {
    return add(new FixedWidth<>(ArrayKind.BYTES, requireNonNull(values, "values"), width));
  }

  /** Adds {@code width} values for each object. What lies beyond them, such as ghosts, stays. */
  public Field<int[]> add(int[] values, int width) {
    return add(new FixedWidth<>(ArrayKind.INTS, requireNonNull(values, "values"), width));
  }

  /** Adds {@code width} values for each object. What lies beyond them, such as ghosts, stays. */
  public Field<long[]> add(long[] values, int width) {
    return add(new FixedWidth<>(ArrayKind.LONGS, requireNonNull(values, "values"), width));
  }

  /** Adds {@code width} values for each object. What lies beyond them, such as ghosts, stays. */
  public Field<float[]> add(float[] values, int width) {
    return add(new FixedWidth<>(ArrayKind.FLOATS, requireNonNull(values, "values"), width));
  }

  /** Adds {@code width} values for each object. What lies beyond them, such as ghosts, stays. */
  public Field<double[]> add(double[] values, int width) {
    return add(new FixedWidth<>(ArrayKind.DOUBLES, requireNonNull(values, "values"), width));
  }

  /** Adds an item for each object, which travels as the bytes that the codec writes. */
  public <T> Field<List<T>> add(List<? extends T> items, Codec<T> codec) {
    return add(
        new Encodable<>(
            Collections.<T>unmodifiableList(requireNonNull(items, "items")),
            requireNonNull(codec, "codec")));
  }

  private <T> Field<T> add(Column<T> column) {
    columns.add(column);
    return new Field<>(column);
  }

  /** Adds a list for each object i: the values from {@code offsets[i]} up to the next offset. */
  public Field<byte[]> addLists(int[] offsets, byte[] values) {
    return add(new Lists<>(ArrayKind.BYTES, offsets, values));
  }

  /** Adds a list for each object i: the values from {@code offsets[i]} up to the next offset. */
  public Field<int[]> addLists(int[] offsets, int[] values) {
    return add(new Lists<>(ArrayKind.INTS, offsets, values));
  }

  /** Adds a list for each object i: the values from {@code offsets[i]} up to the next offset. */
  public Field<long[]> addLists(int[] offsets, long[] values) {
    return add(new Lists<>(ArrayKind.LONGS, offsets, values));
  }

  /** Adds a list for each object i: the values from {@code offsets[i]} up to the next offset. */
  public Field<float[]> addLists(int[] offsets, float[] values) {
    return add(new Lists<>(ArrayKind.FLOATS, offsets, values));
  }

  /** Adds a list for each object i: the values from {@code offsets[i]} up to the next offset. */
  public Field<double[]> addLists(int[] offsets, double[] values) {
    return add(new Lists<>(ArrayKind.DOUBLES, offsets, values));
  }

  List<Column<?>> columns() {
    return columns;
  }
}
