package dev.ballast.loadbalance.geometric;

import dev.ballast.loadbalance.input.Targets;
import dev.ballast.loadbalance.input.Units;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * RCB, RIB and HSFC, which differ only in how they order points. Each is collective, needs
 * coordinates, and keeps the directions or the curve of {@code kept}, which the same method made
 * for as many dimensions and leaves. On a line, all three are the same.
 */
@Internal
public final class GeometricMethods {
  private GeometricMethods() {}

  /** Recursive coordinate bisection. */
  public static Division alongAxes(Units units, Targets targets, @Nullable Territories kept) {
    Planes planes = planes(units, targets, kept);
    Points points = Group.of(units.comm()).agree(() -> Points.ofCoordinates(units));
    return divide(
        units, targets, points, planes, (comm, some) -> new LongestSide(comm, some, planes));
  }

  /** Recursive inertial bisection. */
  public static Division byInertia(Units units, Targets targets, @Nullable Territories kept) {
    if (units.dimensions() == 1) {
      return alongAxes(units, targets, kept);
    }
    Planes planes = planes(units, targets, kept);
    Points points = Group.of(units.comm()).agree(() -> Points.ofCoordinates(units));
    return divide(units, targets, points, planes, (comm, some) -> new Inertia(comm, some, planes));
  }

  /** Stretches of a Hilbert curve. */
  public static Division alongCurve(Units units, Targets targets, @Nullable Territories kept) {
    if (units.dimensions() == 1 || units.total() == 0) {
      return alongAxes(units, targets, null);
    }
    Curve curve = Curve.over(units, kept != null && kept.ruler() instanceof Curve old ? old : null);
    Points points = Group.of(units.comm()).agree(() -> Points.ofKeys(units, keys(units, curve)));
    return divide(units, targets, points, curve, AlongKeys::new);
  }

  /** Stretches of the order that a key of each id gives. It needs no coordinates. */
  public static Division alongKeys(Units units, Targets targets, LongUnaryOperator key) {
    Points points =
        Group.of(units.comm())
            .agree(() -> Points.ofKeys(units, Arrays.stream(units.ids()).map(key).toArray()));
    return divide(units, targets, points, null, AlongKeys::new);
  }

  private static long[] keys(Units units, Curve curve) {
    long[] keys = new long[units.size()];
    Arrays.setAll(keys, unit -> curve.key(units.coordinates(), unit * units.dimensions()));
    return keys;
  }

  private static Planes planes(Units units, Targets targets, @Nullable Territories kept) {
    return Group.of(units.comm())
        .agree(
            () ->
                kept != null && kept.ruler() instanceof Planes old
                    ? old.copy()
                    : new Planes(units.dimensions(), targets.leaves()));
  }

  private static Division divide(
      Units units,
      Targets targets,
      Points points,
      @Nullable Ruler ruler,
      Ordering.Factory orderings) {
    Group group = Group.of(units.comm());
    CutTree tree = new CutTree(targets.tree());
    int[] leaves =
        group
            .agree(() -> new RecursiveBisection(group, targets, points, orderings, tree))
            .run(units.total());
    return new Division(leaves, ruler == null ? null : new Territories(ruler, tree));
  }
}
