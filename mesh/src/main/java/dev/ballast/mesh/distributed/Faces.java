package dev.ballast.mesh.distributed;

import dev.ballast.mesh.Shape;
import dev.ballast.mesh.adjacency.Contacts;
import dev.ballast.mesh.adjacency.OutwardOrder;
import dev.ballast.mesh.adjacency.Sides;
import dev.ballast.mesh.overlap.Piece;
import dev.ballast.mesh.table.ElementTable;
import dev.ballast.mesh.table.IdIndex;
import dev.ballast.mesh.table.Marks;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Objects;
import java.util.function.LongPredicate;

/**
 * The faces of one rank's cells, ghosts included, each as its cell sees it: a face between two
 * cells is here twice. A cell has a face for each of its sides, in order. Where a side meets
 * several cells, as at a hanging node, it has one for each, by ascending id.
 *
 * <pre>{@code
 * for (int face = faces.offsets()[cell]; face < faces.offsets()[cell + 1]; face++) {
 *   int other = faces.neighbours()[face];
 *   flux += other == Faces.BOUNDARY ? wall(faces.tag(face)) : q[other] - q[cell];
 * }
 * }</pre>
 *
 * <p>It describes the mesh until a rebalance moves something. Its arrays are the mesh's own, and
 * must not be changed.
 */
public final class Faces {
  /** In place of a neighbour: no cell of the same dimension is across the face. */
  public static final int BOUNDARY = -1;

  /** In place of a neighbour: the cell across the face lies beyond this rank's ghost layers. */
  public static final int REMOTE = -2;

  private final MeshTable mesh;
  private final ElementTable cells;
  private final int[] offsets;
  private final int[] neighbours;
  private final byte[] sides;

  /** The few faces that have a shift, or a tag, and what it is. */
  private final Int2IntOpenHashMap shiftAt = new Int2IntOpenHashMap();

  private final DoubleArrayList shifts = DoubleArrayList.of(0, 0, 0);
  private final Int2IntOpenHashMap tags = new Int2IntOpenHashMap();

  Faces(Piece piece, IdIndex index) {
    mesh = piece.mesh();
    cells = mesh.elements();
    Contacts contacts = piece.contacts();
    Lists<int[]> met = contacts.neighboursIn(index);
    offsets = new int[cells.size() + 1];
    for (int cell = 0; cell < cells.size(); cell++) {
      offsets[cell + 1] = Rows.arrayLength((long) offsets[cell] + count(contacts, cell));
    }
    neighbours = new int[count()];
    sides = new byte[count()];
    for (int cell = 0; cell < cells.size(); cell++) {
      if (contacts.isPlain(cell)
          && offsets[cell + 1] - offsets[cell] == cells.shape(cell).sides().length) {
        fillPlainly(cell, contacts, met);
      } else {
        fill(cell, contacts, met);
      }
      if (cells.marks().end(cell) > cells.marks().start(cell)) {
        noteTags(cell);
      }
    }
  }

  /** Nearly every cell has one face a side, and no shift. */
  private void fillPlainly(int cell, Contacts contacts, Lists<int[]> met) {
    int first = offsets[cell];
    for (int face = first; face < offsets[cell + 1]; face++) {
      setBoundary(face, face - first);
    }
    byte[] packed = contacts.sides().values();
    int from = contacts.sides().start(cell);
    for (int at = met.start(cell), end = met.end(cell); at < end; at++, from++) {
      set(first + Sides.own(packed[from]), met.values()[at], packed[from]);
    }
  }

  private void fill(int cell, Contacts contacts, Lists<int[]> met) {
    int[] order = Rows.range(0, contacts.count(cell));
    IntArrays.quickSort(order, (one, other) -> contacts.compare(cell, one, other));
    int face = offsets[cell];
    for (int side = 0, next = 0; side < cells.shape(cell).sides().length; side++) {
      int first = next;
      for (; next < order.length && Sides.own(contacts.sides(cell, order[next])) == side; next++) {
        noteShift(face, contacts, cell, order[next]);
        set(face++, met.values()[met.start(cell) + order[next]], contacts.sides(cell, order[next]));
      }
      if (next == first) {
        setBoundary(face++, side);
      }
    }
  }

  private int count(Contacts contacts, int cell) {
    int covered = 0;
    int met = 0;
    for (int contact = 0, count = contacts.count(cell); contact < count; contact++) {
      int side = Sides.own(contacts.sides(cell, contact));
      met += side == Sides.NONE ? 0 : 1;
      covered |= 1 << side;
    }
    return met + Integer.bitCount(((1 << cells.shape(cell).sides().length) - 1) & ~covered);
  }

  private void setBoundary(int face, int side) {
    neighbours[face] = BOUNDARY;
    sides[face] = Sides.of(side, Sides.NONE);
  }

  private void set(int face, int neighbour, byte packed) {
    neighbours[face] = neighbour == IdIndex.ABSENT ? REMOTE : neighbour;
    sides[face] = packed;
  }

  private void noteShift(int face, Contacts contacts, int cell, int contact) {
    if (contacts.isShifted(cell, contact)) {
      shiftAt.put(face, shifts.size());
      for (int axis = 0; axis < 3; axis++) {
        shifts.add(contacts.shift(cell, contact, axis));
      }
    }
  }

  private void noteTags(int cell) {
    for (int face = offsets[cell]; face < offsets[cell + 1]; face++) {
      int tag = cells.marks().leastTag(cell, Marks.SIDE_TAG, side(face));
      if (tag != 0) {
        tags.put(face, tag);
      }
    }
  }

  /** Returns the number of faces. */
  public int count() {
    return offsets[cells.size()];
  }

  /** Returns where each cell's faces start and, last, where they end. */
  public int[] offsets() {
    return offsets;
  }

  /** Returns the index of the cell across each face, or {@link #BOUNDARY}, or {@link #REMOTE}. */
  public int[] neighbours() {
    return neighbours;
  }

  /** Returns the index of the cell that a face belongs to, by a binary search. */
  public int cell(int face) {
    return Rows.rowOf(offsets, Objects.checkIndex(face, count()));
  }

  /** Returns which side of its cell a face is, as {@link Shape#faceCorners} numbers them. */
  public int side(int face) {
    return Sides.own(sides[face]);
  }

  /** Returns which side of the neighbour a face is, or -1 on the boundary. */
  public int oppositeSide(int face) {
    return neighbours[face] == BOUNDARY ? -1 : Sides.opposite(sides[face]);
  }

  /**
   * Returns a new array of the indices of the corner nodes of a face's side. A polygon's run
   * anticlockwise, seen from outside the cell. An edge has the cell on its left, seen from the
   * positive z axis.
   */
  public int[] corners(int face) {
    return OutwardOrder.corners(mesh, cell(face), side(face));
  }

  /**
   * Returns what to add to the neighbour's x, y or z, for axis 0, 1 or 2, to bring it beside the
   * cell. It is 0 except across a periodic side. Where that side is turned, as in a sector, it is
   * the step between the middles of the two faces.
   */
  public double shift(int face, int axis) {
    return shifts.getDouble(
        shiftAt.get(Objects.checkIndex(face, count())) + Objects.checkIndex(axis, 3));
  }

  /** Returns the number of a face's tag: the least if it has several, and 0 if it has none. */
  public int tag(int face) {
    return tags.get(Objects.checkIndex(face, count()));
  }

  /** Returns the faces, ascending, that have a tag whose key passes a test. */
  int[] tagged(LongPredicate wanted) {
    return tags.keySet()
        .intStream()
        .filter(face -> cells.marks().has(cell(face), Marks.SIDE_TAG, side(face), wanted))
        .sorted()
        .toArray();
  }
}
