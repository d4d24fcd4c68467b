package dev.ballast.loadbalance;

import dev.ballast.loadbalance.geometric.Periods;
import dev.ballast.loadbalance.rebalance.Layout;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Arrays;

/**
 * How a geometric method has divided all of space among the parts. Every rank has the same cuts,
 * and no query communicates. It is immutable, and neither keeps nor changes the caller's arrays.
 *
 * <p>An object's position lies in the object's part, unless it is tied with others on a cut or the
 * object is in a keep-together group.
 */
public final class Cuts {
  private final Layout layout;
  private final Periods periods;

  Cuts(Layout layout, Periods periods) {
    this.layout = layout;
    this.periods = periods;
  }

  /** Returns the number of coordinates in a point. */
  public int dimensions() {
    return layout.territories().dimensions();
  }

  /**
   * Returns the same cuts for a domain that wraps round: queries then take points and boxes to
   * their images between these corners, where the objects should have been when they were divided.
   * A side whose low or high end is infinite does not wrap.
   */
  public Cuts periodic(double[] low, double[] high) {
    requireBox(low, high);
    for (int side = 0; side < low.length; side++) {
      if (low[side] == high[side]) {
        throw new IllegalArgumentException(
            "low[%d] and high[%d] are both %s, so there is no period"
                .formatted(side, side, low[side]));
      }
    }
    return new Cuts(layout, new Periods(low, high));
  }

  /** Returns the part that holds a finite point, in O(log parts) time. */
  public int partAt(double... point) {
    requireLength("point", point);
    return partAt(point, 0, new double[point.length]);
  }

  /** Returns a new array of the part that holds each point, given as x0, y0, x1, y1... */
  public int[] partsAt(double[] coordinates) {
    double[] image = new double[dimensions()];
    if (coordinates.length % image.length != 0) {
      throw new IllegalArgumentException(
          "coordinates has length " + coordinates.length + ", not a multiple of " + image.length);
    }
    int[] parts = new int[coordinates.length / image.length];
    Arrays.setAll(parts, point -> partAt(coordinates, point * image.length, image));
    return parts;
  }

  private int partAt(double[] coordinates, int at, double[] image) {
    for (int side = 0; side < image.length; side++) {
      if (!Double.isFinite(coordinates[at + side])) {
        throw new IllegalArgumentException(
            "coordinate " + (at + side) + " is " + coordinates[at + side] + ", but must be finite");
      }
      image[side] = periods.wrap(side, coordinates[at + side]);
    }
    return layout.partOf(image);
  }

  /**
   * Returns the parts that meet a closed box, ascending. It never misses one. Under {@link
   * Method#RIB} it may add a part that only comes close. Corners may be infinite.
   */
  public int[] partsMeeting(double[] low, double[] high) {
    requireBox(low, high);
    IntOpenHashSet found = new IntOpenHashSet();
    periods.split(
        low,
        high,
        (from, to) ->
            layout.territories().meet(from, to, leaf -> found.add(layout.partOfLeaf()[leaf])));
    int[] parts = found.toIntArray();
    Arrays.sort(parts);
    return parts;
  }

  private void requireBox(double[] low, double[] high) {
    requireLength("low", low);
    requireLength("high", high);
    for (int side = 0; side < low.length; side++) {
      if (Double.isNaN(low[side]) || Double.isNaN(high[side]) || low[side] > high[side]) {
        throw new IllegalArgumentException(
            "side %d runs from %s to %s, but low must be at most high"
                .formatted(side, low[side], high[side]));
      }
    }
  }

  private void requireLength(String argument, double[] point) {
    if (point.length != dimensions()) {
      throw new IllegalArgumentException(
          argument
              + " has length "
              + point.length
              + ", but the cuts have "
              + dimensions()
              + " dimensions");
    }
  }
}
