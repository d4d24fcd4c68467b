package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.stream.IntStream;

/** What a home tells an open face of another that overlaps it: a row for each such pair. */
final class Sightings {
  private static final int FACE = 0;
  private static final int OTHER = 1;
  private static final int OTHER_ID = 2;
  private static final int SIDES = 3;
  private static final int VERDICT = 4;
  private static final int CORNERS = 5;
  private static final int CLASSES = 6;
  private static final int WIDTH = CLASSES + ReferenceCell.MAX_SIDE_CORNERS;

  private final LongArrayList numbers;
  private final DoubleArrayList shifts;

  Sightings() {
    this(new long[0], new double[0]);
  }

  private Sightings(long[] numbers, double[] shifts) {
    this.numbers = LongArrayList.wrap(numbers);
    this.shifts = DoubleArrayList.wrap(shifts);
  }

  void add(OpenFaces faces, int face, OpenFaces others, int other, int verdict, Vector shift) {
    numbers.add(faces.address(face));
    numbers.add(others.address(other));
    numbers.add(others.elementId(other));
    numbers.add(Sides.of(faces.side(face), others.side(other)));
    numbers.add(verdict);
    numbers.add(others.corners(other));
    for (int corner = 0; corner < ReferenceCell.MAX_SIDE_CORNERS; corner++) {
      numbers.add(others.nodeClass(other, corner));
    }
    shift.addTo(shifts);
  }

  /** Adds a copy of a row of others. */
  void add(Sightings others, int row) {
    numbers.addElements(numbers.size(), others.numbers.elements(), WIDTH * row, WIDTH);
    others.shift(row).addTo(shifts);
  }

  /** Collective: takes each row to the rank of its face. */
  Sightings deliver(Group group) {
    int[] ranks =
        group.agree(
            () -> IntStream.range(0, size()).map(row -> OpenFaces.rankAt(face(row))).toArray());
    try (CommPlan plan = CommPlan.create(group, ranks)) {
      return new Sightings(
          ArrayKind.LONGS.forward(group, plan, numbers.elements(), WIDTH),
          ArrayKind.DOUBLES.forward(group, plan, shifts.elements(), 3));
    }
  }

  int size() {
    return numbers.size() / WIDTH;
  }

  /** Returns the {@linkplain OpenFaces#address address} of the face that is told. */
  long face(int row) {
    return get(row, FACE);
  }

  /** Returns the address of the face that was seen. */
  long other(int row) {
    return get(row, OTHER);
  }

  /** Returns {@link FaceOverlap}'s flags. */
  int verdict(int row) {
    return (int) get(row, VERDICT);
  }

  int otherCorners(int row) {
    return (int) get(row, CORNERS);
  }

  long otherClass(int row, int corner) {
    return get(row, CLASSES + corner);
  }

  Vector shift(int row) {
    return Vector.at(shifts.elements(), 3 * row);
  }

  void addAsJoin(int row, int element, Joins.Builder joins) {
    joins.add(element, get(row, OTHER_ID), (byte) get(row, SIDES), shifts.elements(), 3 * row);
  }

  private long get(int row, int field) {
    return numbers.getLong(WIDTH * row + field);
  }
}
