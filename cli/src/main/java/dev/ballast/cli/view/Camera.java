package dev.ballast.cli.view;

import java.util.DoubleSummaryStatistics;
import java.util.function.IntToDoubleFunction;

/**
 * A parallel projection that fits its subject to the canvas. It faces a subject that is flat along
 * an axis, and sees any other from above a corner, with z up.
 */
final class Camera {
  private static final int MAX_WIDTH = 1600 * Canvas.SAMPLES;
  private static final int MAX_HEIGHT = 1200 * Canvas.SAMPLES;
  private static final int MARGIN = 24 * Canvas.SAMPLES;

  /** A thickness below this share of the subject's size is rounding. */
  private static final double FLAT = 1e-6;

  private static final double TURN = Math.toRadians(48);
  private static final double TILT = Math.toRadians(30);

  /** Each view is the directions right, down and towards the eye. */
  private static final double[][] OBLIQUE = {
    {Math.cos(TURN), Math.sin(TURN), 0},
    {Math.sin(TILT) * Math.sin(TURN), -Math.sin(TILT) * Math.cos(TURN), -Math.cos(TILT)},
    {Math.cos(TILT) * Math.sin(TURN), -Math.cos(TILT) * Math.cos(TURN), Math.sin(TILT)}
  };

  private static final double[][][] ALONG_AXIS = {
    {{0, 1, 0}, {0, 0, -1}, {0, 0, 0}},
    {{1, 0, 0}, {0, 0, -1}, {0, 0, 0}},
    {{1, 0, 0}, {0, -1, 0}, {0, 0, 0}}
  };

  private final float[] projected;
  private final boolean flat;
  private final int width;
  private final int height;

  /** Projects those of {@code count} positions that are {@code shown}. */
  Camera(Positions positions, int count, int[] shown) {
    double[] centre = new double[3];
    double[] radii = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      int along = axis;
      DoubleSummaryStatistics range = range(shown, index -> positions.coordinate(index, along));
      centre[axis] = range.getMax() / 2 + range.getMin() / 2;
      radii[axis] = range.getMax() / 2 - range.getMin() / 2;
    }
    double radius = Math.max(Math.max(radii[0], radii[1]), Math.max(radii[2], Double.MIN_NORMAL));
    int thinnest = 2;
    while (thinnest >= 0 && radii[thinnest] > FLAT * radius) {
      thinnest--;
    }
    flat = thinnest >= 0;
    double[][] view = flat ? ALONG_AXIS[thinnest] : OBLIQUE;

    // Floats suffice once the subject is centred and of size 1.
    float[] unit = new float[3 * count];
    for (int index : shown) {
      double x = (positions.coordinate(index, 0) - centre[0]) / radius;
      double y = (positions.coordinate(index, 1) - centre[1]) / radius;
      double z = (positions.coordinate(index, 2) - centre[2]) / radius;
      for (int axis = 0; axis < 3; axis++) {
        unit[3 * index + axis] =
            (float) (view[axis][0] * x + view[axis][1] * y + view[axis][2] * z);
      }
    }
    DoubleSummaryStatistics across = range(shown, index -> unit[3 * index]);
    DoubleSummaryStatistics down = range(shown, index -> unit[3 * index + 1]);
    double wide = Math.max(across.getMax() - across.getMin(), FLAT);
    double high = Math.max(down.getMax() - down.getMin(), FLAT);
    double scale = Math.min((MAX_WIDTH - 2 * MARGIN) / wide, (MAX_HEIGHT - 2 * MARGIN) / high);
    width = withMargins(wide * scale);
    height = withMargins(high * scale);
    for (int at = 0; at < unit.length; at += 3) {
      unit[at] = (float) (MARGIN + (unit[at] - across.getMin()) * scale);
      unit[at + 1] = (float) (MARGIN + (unit[at + 1] - down.getMin()) * scale);
      unit[at + 2] *= (float) scale;
    }
    projected = unit;
  }

  Canvas newCanvas(boolean withDots) {
    return new Canvas(width, height, /* hasDepth= */ withDots || !flat);
  }

  boolean isFlat() {
    return flat;
  }

  float x(int index) {
    return projected[3 * index];
  }

  float y(int index) {
    return projected[3 * index + 1];
  }

  /** Grows towards the eye, in the unit of x and y. */
  float z(int index) {
    return projected[3 * index + 2];
  }

  /** Returns how far apart two positions are on the canvas. */
  double distance(int a, int b) {
    double across = x(a) - x(b);
    double down = y(a) - y(b);
    return Math.sqrt(across * across + down * down);
  }

  private static int withMargins(double samples) {
    return (int) Math.round(samples / Canvas.SAMPLES) * Canvas.SAMPLES + 2 * MARGIN;
  }

  private static DoubleSummaryStatistics range(int[] indices, IntToDoubleFunction value) {
    DoubleSummaryStatistics range = new DoubleSummaryStatistics();
    for (int index : indices) {
      range.accept(value.applyAsDouble(index));
    }
    if (indices.length == 0) {
      range.accept(0);
    }
    return range;
  }
}
