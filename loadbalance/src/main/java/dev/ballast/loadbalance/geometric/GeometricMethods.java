package dev.ballast.loadbalance.geometric;

import dev.ballast.loadbalance.input.Keys;
import dev.ballast.loadbalance.input.Targets;
import dev.ballast.loadbalance.input.Units;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * RCB, RIB and HSFC, which differ only in how they order points. Each is collective, and needs
 * coordinates. On a line, all three are the same.
 */
@Internal
public final class GeometricMethods {
  private GeometricMethods() {}

  /** Recursive coordinate bisection. */
  public static Division alongAxes(Units units, Targets targets, Guidance guidance) {
    Planes planes = planes(units, targets, guidance.kept());
    Points points =
        Group.of(units.comm()).agree(() -> Points.ofCoordinates(units, guidance.several()));
    Room room =
        guidance.leastWidth() == 0 || units.total() == 0
            ? null
            : room(units, points, targets, guidance.leastWidth());
    Division division =
        divide(
            units,
            targets,
            points,
            planes,
            room,
            (comm, some) -> new LongestSide(comm, some, planes, guidance));
    return room == null || room.capacity() >= targets.leaves()
        ? division
        : new Division(
            division.leaves(),
            division.territories(),
            List.of(
                "the objects' bounding box has room for only %d of the %d parts at a least width of %s; the others are empty"
                    .formatted(room.capacity(), targets.leaves(), guidance.leastWidth())));
  }

  /** Recursive inertial bisection. */
  public static Division byInertia(Units units, Targets targets, Guidance guidance) {
    if (units.dimensions() == 1) {
      return alongAxes(units, targets, guidance);
    }
    Planes planes = planes(units, targets, guidance.kept());
    Points points =
        Group.of(units.comm()).agree(() -> Points.ofCoordinates(units, guidance.several()));
    return divide(
        units,
        targets,
        points,
        planes,
        null,
        (comm, some) -> new Inertia(comm, some, planes, guidance));
  }

  /** Stretches of a Hilbert curve. */
  public static Division alongCurve(Units units, Targets targets, Guidance guidance) {
    if (units.dimensions() == 1 || units.total() == 0) {
      return alongAxes(units, targets, Guidance.NONE);
    }
    Territories kept = guidance.kept();
    Curve curve = Curve.over(units, kept != null && kept.ruler() instanceof Curve old ? old : null);
    Points points =
        Group.of(units.comm())
            .agree(() -> Points.ofKeys(units, curve.keysOfAll(units.coordinates())));
    return divide(units, targets, points, curve, null, AlongKeys::new);
  }

  /** Stretches of the order that a key of each id gives. It needs no coordinates. */
  public static Division alongKeys(Units units, Targets targets, LongUnaryOperator key) {
    Points points =
        Group.of(units.comm())
            .agree(() -> Points.ofKeys(units, Arrays.stream(units.ids()).map(key).toArray()));
    return divide(units, targets, points, null, null, AlongKeys::new);
  }

  /** Local: returns numbers that ascend along a Hilbert curve through these points alone. */
  public static long[] curveKeys(int dimensions, double[] coordinates) {
    return dimensions == 1 || coordinates.length == 0
        ? Arrays.stream(coordinates).mapToLong(Keys::of).toArray()
        : Curve.over(dimensions, coordinates).keysOfAll(coordinates);
  }

  private static Planes planes(Units units, Targets targets, @Nullable Territories kept) {
    return Group.of(units.comm())
        .agree(
            () ->
                kept != null && kept.ruler() instanceof Planes old
                    ? old.copy()
                    : new Planes(units.dimensions(), targets.leaves()));
  }

  private static Room room(Units units, Points points, Targets targets, double width) {
    Cell all = Cell.of(targets.tree(), 0, 1, 0, points.size(), units.total(), 0, null);
    BoundingBoxes box = new BoundingBoxes(units.comm(), points.columns(), List.of(all));
    return Room.of(width, box.low(0), box.high(0));
  }

  private static Division divide(
      Units units,
      Targets targets,
      Points points,
      @Nullable Ruler ruler,
      @Nullable Room room,
      Ordering.Factory orderings) {
    Group group = Group.of(units.comm());
    CutTree tree = new CutTree(targets.leaves());
    int[] leaves =
        group
            .agree(() -> new RecursiveBisection(group, targets, points, orderings, tree))
            .run(units.total(), room);
    return new Division(leaves, ruler == null ? null : new Territories(ruler, tree));
  }
}
