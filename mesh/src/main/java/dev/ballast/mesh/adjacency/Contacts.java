package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.table.IdIndex;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import dev.ballast.plan.columns.Shipment;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What each element touches, by id. Every contact is listed from both ends, and a row is in no
 * fixed order.
 *
 * @param neighbours the elements that share a face, once for each such face
 * @param sides the {@link Sides} of each of those
 */
@Internal
public record Contacts(Lists<long[]> neighbours, Lists<byte[]> sides, Joins joins) {
  /**
   * Collective: finds the contacts of a {@linkplain Consistency checked} mesh.
   *
   * @param conformingOnly whether to leave out the joins
   */
  public static Contacts find(Group group, MeshTable mesh, boolean conformingOnly) {
    SharedFaces shared = FaceRendezvous.match(group, mesh);
    Joins.Builder joins = new Joins.Builder();
    if (!conformingOnly) {
      NodeClasses classes = NodeClasses.of(group, mesh);
      OpenFaces open = group.agree(() -> OpenFaces.of(mesh, shared.sides(), classes, group.rank()));
      HangingFaces.join(
          group, classes.periodic() ? PeriodicSides.join(group, open, joins) : open, joins);
      if (mesh.mixed()) {
        NodeNeighbours.joinDimensions(group, mesh, joins);
      }
    }
    return new Contacts(
        shared.neighbours(), shared.sides(), group.agree(() -> joins.build(mesh.size())));
  }

  public int size() {
    return neighbours.offsets().length - 1;
  }

  /** Returns how many contacts of any kind an element has. */
  public int count(int element) {
    return neighbours.size(element) + joins.lists().size(element);
  }

  /**
   * Returns the rows of {@link #neighbour}s as numbers in an index. One tight loop lets the
   * processor wait for many of the look-ups at once.
   */
  public Lists<int[]> neighboursIn(IdIndex index) {
    if (joins.lists().isEmpty()) {
      return neighbours.with(ArrayKind.INTS, index.findAll(neighbours.values()));
    }
    int[] offsets = Rows.offsets(IntStream.range(0, size()).map(this::count).toArray());
    long[] ids = new long[offsets[size()]];
    for (int element = 0; element < size(); element++) {
      for (int contact = 0; contact < count(element); contact++) {
        ids[offsets[element] + contact] = neighbour(element, contact);
      }
    }
    return new Lists<>(ArrayKind.INTS, offsets, index.findAll(ids));
  }

  /** Returns the id at one of an element's contacts: shared faces first, then joins. */
  public long neighbour(int element, int contact) {
    int join = contact - neighbours.size(element);
    return join < 0
        ? neighbours.values()[neighbours.start(element) + contact]
        : joins.neighbour(joins.start(element) + join);
  }

  /** Returns the {@link Sides} of one of an element's contacts. */
  public byte sides(int element, int contact) {
    int join = contact - neighbours.size(element);
    return join < 0
        ? sides.values()[sides.start(element) + contact]
        : joins.sides(joins.start(element) + join);
  }

  /** Returns the {@linkplain Joins#shift shift} at one of an element's contacts. */
  public double shift(int element, int contact, int axis) {
    int join = contact - neighbours.size(element);
    return join < 0 ? 0 : joins.shift(joins.start(element) + join, axis);
  }

  /** Tells whether one of an element's contacts has a shift other than zero. */
  public boolean isShifted(int element, int contact) {
    return contact >= neighbours.size(element)
        && (shift(element, contact, 0) != 0
            || shift(element, contact, 1) != 0
            || shift(element, contact, 2) != 0);
  }

  /** Tells whether all of an element's contacts are across shared faces. */
  public boolean isPlain(int element) {
    return joins.lists().size(element) == 0;
  }

  /** Orders two of an element's contacts by its side, then by the neighbour and its side. */
  public int compare(int element, int one, int other) {
    int order = Sides.own(sides(element, one)) - Sides.own(sides(element, other));
    order = order != 0 ? order : Long.compare(neighbour(element, one), neighbour(element, other));
    return order != 0 ? order : sides(element, one) - sides(element, other);
  }

  public Contacts select(int[] rows) {
    Lists<long[]> selected = neighbours.select(rows);
    return new Contacts(
        selected,
        selected.with(ArrayKind.BYTES, sides.select(rows).values()),
        new Joins(joins.lists().select(rows)));
  }

  /** Collective. */
  public Contacts carriedBy(Shipment shipment) {
    return new Contacts(
        shipment.carry(neighbours),
        shipment.carry(sides),
        new Joins(shipment.carrySparse(joins.lists())));
  }

  /**
   * Collective: returns each element's neighbours, ascending, without repeats and without itself.
   *
   * @param roundNodes whether elements that share a node are neighbours too
   */
  public Lists<long[]> graph(Group group, MeshTable mesh, boolean roundNodes) {
    NodeNeighbours stars =
        roundNodes ? NodeNeighbours.ofAll(group, mesh, NodeClasses.of(group, mesh)) : null;
    return group.agree(() -> rows(mesh.elements().ids(), stars));
  }

  private Lists<long[]> rows(long[] ids, @Nullable NodeNeighbours stars) {
    int[] offsets = new int[size() + 1];
    LongArrayList all = new LongArrayList(neighbours.values().length);
    LongArrayList row = new LongArrayList();
    for (int element = 0; element < size(); element++) {
      row.clear();
      for (int contact = 0; contact < count(element); contact++) {
        row.add(neighbour(element, contact));
      }
      if (stars != null) {
        stars.addRound(element, row);
      }
      long[] sorted = row.elements();
      Arrays.sort(sorted, 0, row.size());
      Rows.arrayLength((long) all.size() + row.size());
      for (int at = 0; at < row.size(); at++) {
        if (sorted[at] != ids[element] && (at == 0 || sorted[at] != sorted[at - 1])) {
          all.add(sorted[at]);
        }
      }
      offsets[element + 1] = all.size();
    }
    all.trim();
    return new Lists<>(ArrayKind.LONGS, offsets, all.elements());
  }
}
