package dev.ballast.loadbalance.geometric;

import dev.ballast.loadbalance.input.Keys;
import dev.ballast.loadbalance.input.Units;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A Hilbert curve laid over a bounding box. A point outside it counts as the nearest inside. Points
 * on a plane of two axes get the flat curve, which the solid one's face would follow only in
 * pieces.
 */
final class Curve implements Ruler {
  /** How far, in lengths of the box, points may stray before a kept curve no longer suits them. */
  private static final double STRAY = 0.25;

  /** How many times shorter the box may become before a kept curve is too coarse for it. */
  private static final double SHRINK = 64;

  final double[] low;
  final double[] high;
  final Hilbert hilbert;

  /** The side of space for each side of the curve. */
  final int[] sides;

  /** Grid steps in two units of length, since coordinates are halved against overflow. */
  final double[] scales;

  /** Collective: returns the kept curve if it still suits the units, or else one over their box. */
  static Curve over(Units units, @Nullable Curve kept) {
    long[] ends = ends(units.dimensions(), units.coordinates());
    units.comm().allReduce(Region.of(ends), Reduction.MIN);
    Curve fresh = over(ends);
    return kept != null && kept.suits(fresh.low, fresh.high) ? kept : fresh;
  }

  /** Returns a curve over one rank's points, of which there is at least one. */
  static Curve over(int dimensions, double[] coordinates) {
    return over(ends(dimensions, coordinates));
  }

  /**
   * Returns the keys of the low ends, then the complements of the high ends': one minimum reduces
   * both.
   */
  private static long[] ends(int dimensions, double[] coordinates) {
    long[] ends = new long[2 * dimensions];
    for (int side = 0; side < dimensions; side++) {
      long least = Long.MAX_VALUE;
      long greatest = Long.MIN_VALUE;
      for (int at = side; at < coordinates.length; at += dimensions) {
        long key = Keys.of(coordinates[at]);
        least = Math.min(least, key);
        greatest = Math.max(greatest, key);
      }
      ends[side] = least;
      ends[dimensions + side] = ~greatest;
    }
    return ends;
  }

  private static Curve over(long[] ends) {
    int dimensions = ends.length / 2;
    double[] low = Arrays.stream(ends, 0, dimensions).mapToDouble(Keys::value).toArray();
    double[] high =
        Arrays.stream(ends, dimensions, ends.length).mapToDouble(end -> Keys.value(~end)).toArray();
    return new Curve(low, high);
  }

  /** Lays a curve over a box of two or three dimensions. */
  Curve(double[] low, double[] high) {
    this.low = low;
    this.high = high;
    int[] longestFirst =
        IntStream.range(0, low.length)
            .boxed()
            .sorted((a, b) -> Double.compare(halfLength(b), halfLength(a)))
            .mapToInt(side -> side)
            .toArray();
    hilbert = low.length == 3 && halfLength(longestFirst[2]) > 0 ? Hilbert.CUBE : Hilbert.SQUARE;
    sides = Arrays.copyOf(longestFirst, hilbert.dimensions);
    scales =
        Arrays.stream(sides)
            .mapToDouble(side -> scale(halfLength(side), halfLength(sides[0])))
            .toArray();
  }

  /**
   * Takes what a curve once derived from its box, so that it means the same whatever is derived
   * now.
   */
  Curve(double[] low, double[] high, int[] sides, double[] scales) {
    this.low = low;
    this.high = high;
    this.sides = sides;
    this.scales = scales;
    hilbert = sides.length == 3 ? Hilbert.CUBE : Hilbert.SQUARE;
  }

  /**
   * Stretches a side over the grid divided by a power of two. The grid's cells then stay nearly
   * square, and the box is made of whole stretches of the curve.
   */
  private double scale(double halfLength, double longest) {
    int halvings =
        Math.min(hilbert.levels, Math.getExponent(Math.sqrt(2) * (longest / halfLength)));
    double steps = Math.nextDown(Math.scalb(1.0, hilbert.levels - halvings));
    return halfLength == 0 ? 0 : Math.min(steps / halfLength, Double.MAX_VALUE);
  }

  private double halfLength(int side) {
    return high[side] / 2 - low[side] / 2;
  }

  /** Tells whether points in this box still lie about where the curve does. */
  private boolean suits(double[] newLow, double[] newHigh) {
    boolean fineEnough =
        IntStream.range(0, low.length)
            .anyMatch(
                side -> newHigh[side] / 2 - newLow[side] / 2 >= halfLength(sides[0]) / SHRINK);
    return fineEnough
        && IntStream.range(0, low.length)
            .allMatch(
                side ->
                    Math.max(low[side] - newLow[side], newHigh[side] - high[side])
                        <= 2 * STRAY * halfLength(side));
  }

  @Override
  public int dimensions() {
    return low.length;
  }

  long[] keysOfAll(double[] coordinates) {
    long[] keys = new long[coordinates.length / dimensions()];
    Arrays.setAll(keys, point -> key(coordinates, point * dimensions()));
    return keys;
  }

  long key(double[] coordinates, int at) {
    return hilbert.key(
        onGrid(coordinates, at, 0),
        onGrid(coordinates, at, 1),
        sides.length == 3 ? onGrid(coordinates, at, 2) : 0);
  }

  private int onGrid(double[] coordinates, int at, int side) {
    int steps = (int) ((coordinates[at + sides[side]] / 2 - low[sides[side]] / 2) * scales[side]);
    return Math.max(0, Math.min(steps, (1 << hilbert.levels) - 1));
  }

  @Override
  public IntToLongFunction keys(double[] coordinates, int at) {
    long key = key(coordinates, at);
    return cut -> key;
  }

  @Override
  public void meet(CutTree tree, double[] boxLow, double[] boxHigh, IntConsumer leaves) {
    new BoxSearch(tree, onGrid(boxLow), onGrid(boxHigh), leaves)
        .search(0, 0, hilbert.levels, new int[sides.length]);
  }

  private int[] onGrid(double[] point) {
    return IntStream.range(0, sides.length).map(side -> onGrid(point, 0, side)).toArray();
  }

  /** Divides cubes of the grid only where both the box's surface and a cut pass through them. */
  private final class BoxSearch {
    private final CutTree tree;
    private final int[] first;
    private final int[] last;
    private final IntConsumer leaves;

    BoxSearch(CutTree tree, int[] first, int[] last, IntConsumer leaves) {
      this.tree = tree;
      this.first = first;
      this.last = last;
      this.leaves = leaves;
    }

    void search(int state, long firstKey, int level, int[] origin) {
      boolean inside = true;
      for (int side = 0; side < origin.length; side++) {
        int end = origin[side] + ((1 << level) - 1);
        if (end < first[side] || origin[side] > last[side]) {
          return;
        }
        inside &= origin[side] >= first[side] && end <= last[side];
      }
      long lastKey = firstKey + ((1L << (level * origin.length)) - 1);
      if (inside || tree.isOneLeaf(firstKey, lastKey)) {
        tree.visit(cut -> firstKey, cut -> lastKey, leaves);
        return;
      }
      for (int corner = 0; corner < 1 << origin.length; corner++) {
        int[] inner = origin.clone();
        for (int side = 0; side < inner.length; side++) {
          inner[side] += ((corner >>> side) & 1) << (level - 1);
        }
        int digit = hilbert.digit(state, corner);
        search(
            hilbert.next(state, digit),
            firstKey + ((long) digit << ((level - 1) * origin.length)),
            level - 1,
            inner);
      }
    }
  }
}
