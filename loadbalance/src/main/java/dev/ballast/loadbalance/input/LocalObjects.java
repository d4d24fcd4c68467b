package dev.ballast.loadbalance.input;

import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Lists;
import dev.ballast.transport.Internal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The arrays that one rank gave, uncopied, and the checks that need no other rank. An array that
 * was left out reads as empty.
 */
@Internal
public final class LocalObjects {
  private final long[] ids;
  private final List<double[]> weights;
  private final int dimensions;
  private final double @Nullable [] coordinates;
  private final int @Nullable [] offsets;
  private final long @Nullable [] neighbourIds;
  private final double @Nullable [] edgeWeights;
  private final long @Nullable [] groups;
  private final int @Nullable [] fixedParts;
  private final int @Nullable [] migrationSizes;
  private final @Nullable LocalNets nets;

  /** Keeps the arrays; null stands for one left out. */
  public LocalObjects(
      long[] ids,
      List<double[]> weights,
      int dimensions,
      double @Nullable [] coordinates,
      int @Nullable [] offsets,
      long @Nullable [] neighbourIds,
      double @Nullable [] edgeWeights,
      long @Nullable [] groups,
      int @Nullable [] fixedParts,
      int @Nullable [] migrationSizes,
      @Nullable LocalNets nets) {
    this.nets = nets;
    this.ids = ids;
    this.weights = weights;
    this.dimensions = dimensions;
    this.coordinates = coordinates;
    this.offsets = offsets;
    this.neighbourIds = neighbourIds;
    this.edgeWeights = edgeWeights;
    this.groups = groups;
    this.fixedParts = fixedParts;
    this.migrationSizes = migrationSizes;
  }

  public int size() {
    return ids.length;
  }

  public long[] ids() {
    return ids;
  }

  public double[] coordinates() {
    return Objects.requireNonNullElse(coordinates, new double[0]);
  }

  public int[] offsets() {
    return Objects.requireNonNullElse(offsets, new int[0]);
  }

  public long[] neighbourIds() {
    return Objects.requireNonNullElse(neighbourIds, new long[0]);
  }

  public double[] edgeWeights() {
    return Objects.requireNonNullElse(edgeWeights, new double[0]);
  }

  /** Returns the part that each object must end in; any negative number leaves it free. */
  public int[] fixedParts() {
    return Objects.requireNonNullElse(fixedParts, new int[0]);
  }

  /** Returns what it costs to move an object: 1 unless sizes were given. */
  public int migrationSize(int object) {
    return migrationSizes == null ? 1 : migrationSizes[object];
  }

  public @Nullable LocalNets nets() {
    return nets;
  }

  public int[] migrationSizes() {
    return Objects.requireNonNullElse(migrationSizes, new int[0]);
  }

  public long[] groups() {
    return Objects.requireNonNullElse(groups, new long[0]);
  }

  /** Returns an array for each weight, and none if the workload gives none. */
  public List<double[]> weights() {
    return weights;
  }

  /** Returns 0 without coordinates. */
  public int dimensions() {
    return dimensions;
  }

  public boolean gives(Kind kind) {
    return switch (kind) {
      case WEIGHTS -> !weights.isEmpty();
      case NEIGHBOURS -> offsets != null;
      case EDGE_WEIGHTS -> edgeWeights != null;
      case GROUPS -> groups != null;
      case FIXED_PARTS -> fixedParts != null;
      case NETS -> nets != null;
      case NET_WEIGHTS -> nets != null && nets.weights() != null;
      case MIGRATION_SIZES -> migrationSizes != null;
    };
  }

  /** Returns the same objects, with each fixed part renamed. */
  public LocalObjects withFixedParts(IntUnaryOperator name) {
    return new LocalObjects(
        ids,
        weights,
        dimensions,
        coordinates,
        offsets,
        neighbourIds,
        edgeWeights,
        groups,
        fixedParts == null
            ? null
            : Arrays.stream(fixedParts)
                .map(part -> part < 0 ? part : name.applyAsInt(part))
                .toArray(),
        migrationSizes,
        nets);
  }

  /** Returns some of the objects. Their rows of neighbours stay whole. */
  public LocalObjects select(int[] objects) {
    Lists<long[]> rows =
        offsets == null ? null : new Lists<>(ArrayKind.LONGS, offsets, neighbourIds());
    Lists<long[]> chosen = rows == null ? null : rows.select(objects);
    return new LocalObjects(
        ArrayKind.LONGS.select(ids, objects, 1),
        weights.stream().map(column -> ArrayKind.DOUBLES.select(column, objects, 1)).toList(),
        dimensions,
        coordinates == null ? null : ArrayKind.DOUBLES.select(coordinates, objects, dimensions),
        chosen == null ? null : chosen.offsets(),
        chosen == null ? null : chosen.values(),
        rows == null || edgeWeights == null
            ? null
            : rows.with(ArrayKind.DOUBLES, edgeWeights).select(objects).values(),
        groups == null ? null : ArrayKind.LONGS.select(groups, objects, 1),
        fixedParts == null ? null : ArrayKind.INTS.select(fixedParts, objects, 1),
        migrationSizes == null ? null : ArrayKind.INTS.select(migrationSizes, objects, 1),
        nets == null ? null : nets.select(objects));
  }

  /** Throws unless there is one part, in range, for each object. */
  public void checkParts(int[] parts, int partCount) {
    checkLength("parts", parts.length, ids.length);
    for (int i = 0; i < parts.length; i++) {
      if (parts[i] < 0 || parts[i] >= partCount) {
        throw refuse(i, "has part " + parts[i] + ", but parts run from 0 to " + (partCount - 1));
      }
    }
  }

  /** Throws if an array has the wrong shape or holds a value that makes no sense. */
  public void check() {
    if (weights.size() > Weights.MOST) {
      throw new IllegalArgumentException(
          "there are " + weights.size() + " weights an object, but the most is " + Weights.MOST);
    }
    for (int weight = 0; weight < weights.size(); weight++) {
      checkWeights(
          weights.get(weight), weights.size() == 1 ? "" : " (weight number " + weight + ")");
    }
    if (coordinates != null) {
      checkCoordinates(coordinates);
    }
    if (offsets != null) {
      checkRows(offsets, neighbourIds().length);
    }
    if (edgeWeights != null) {
      checkEdgeWeights(edgeWeights);
    }
    if (nets != null) {
      nets.check(ids.length);
    }
    if (fixedParts != null) {
      checkLength("fixedParts", fixedParts.length, ids.length);
    }
    if (groups != null) {
      checkLength("groups", groups.length, ids.length);
    }
    if (migrationSizes != null) {
      checkMigrationSizes(migrationSizes);
    }
  }

  /** Returns the error for an entry of the neighbour lists that names no object. */
  public IllegalArgumentException unownedNeighbour(int entry) {
    return refuse(
        objectListing(entry), "has neighbour " + neighbourIds()[entry] + ", which no rank owns");
  }

  private int objectListing(int entry) {
    int[] starts = offsets();
    int object = 0;
    while (starts[object + 1] <= entry) {
      object++;
    }
    return object;
  }

  IllegalArgumentException refuse(int object, String fault) {
    return new IllegalArgumentException("the object with id " + ids[object] + " " + fault);
  }

  private void checkWeights(double[] values, String which) {
    checkLength("weights" + which, values.length, ids.length);
    for (int i = 0; i < values.length; i++) {
      if (!Double.isFinite(values[i]) || values[i] < 0) {
        throw refuse(
            i, "has weight " + values[i] + which + ", but weights must be finite and not negative");
      }
    }
  }

  private void checkEdgeWeights(double[] values) {
    if (offsets == null && ids.length > 0) {
      throw new IllegalArgumentException("edgeWeights are given, but no neighbours");
    }
    long[] named = neighbourIds();
    if (values.length != named.length) {
      throw new IllegalArgumentException(
          "edgeWeights has length " + values.length + ", but neighbourIds has " + named.length);
    }
    for (int entry = 0; entry < values.length; entry++) {
      if (!Double.isFinite(values[entry]) || values[entry] < 0) {
        throw refuse(
            objectListing(entry),
            "has an edge of weight "
                + values[entry]
                + " to id "
                + named[entry]
                + ", but weights must be finite and not negative");
      }
    }
  }

  private void checkMigrationSizes(int[] sizes) {
    checkLength("migrationSizes", sizes.length, ids.length);
    for (int i = 0; i < sizes.length; i++) {
      if (sizes[i] < 0) {
        throw refuse(i, "has migration size " + sizes[i] + ", but sizes must not be negative");
      }
    }
  }

  private void checkCoordinates(double[] values) {
    if (dimensions < 1 || dimensions > 3) {
      throw new IllegalArgumentException("dimensions is " + dimensions + ", but must be 1, 2 or 3");
    }
    checkLength("coordinates", values.length, (long) dimensions * ids.length);
    for (int i = 0; i < values.length; i++) {
      if (!Double.isFinite(values[i])) {
        throw refuse(
            i / dimensions, "has coordinate " + values[i] + ", but coordinates must be finite");
      }
    }
  }

  private void checkRows(int[] starts, int entries) {
    if (ids.length == 0 && starts.length == 0 && entries == 0) {
      return;
    }
    checkLength("offsets", starts.length, ids.length + 1L);
    for (int i = 0; i < ids.length; i++) {
      if (starts[i + 1] < starts[i]) {
        throw refuse(i, "has offsets that fall, from " + starts[i] + " to " + starts[i + 1]);
      }
    }
    if (starts[0] != 0 || starts[ids.length] != entries) {
      throw new IllegalArgumentException(
          "offsets run from "
              + starts[0]
              + " to "
              + starts[ids.length]
              + ", but must run from 0 to the length of neighbourIds, "
              + entries);
    }
  }

  /** Throws unless an array has the length that this rank's objects need. */
  public void checkLength(String array, int length, long needed) {
    if (length != needed) {
      throw new IllegalArgumentException(
          array + " has length " + length + ", but " + ids.length + " objects need " + needed);
    }
  }
}
