package dev.ballast.cli.view;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * A depth buffer. Each sample keeps the nearest <em>mark</em>, one polygon or dot of some part, so
 * that colours can be chosen once it is known which parts meet. Shapes must lie inside it.
 */
final class Canvas {
  /** Samples along each side of a pixel, to smooth the edges. */
  static final int SAMPLES = 2;

  /** The mark, and the part, of the background. */
  static final int NOTHING = -1;

  /** Every band goes through all the shapes. */
  private static final int MOST_BANDS = 4;

  final int width;
  final int height;

  /** Each is one more than its mark, so that a new array is the background. */
  private final int[] marks;

  /** Empty where nothing can hide anything else. */
  private final float[] depths;

  private final IntArrayList parts = new IntArrayList();
  private final FloatArrayList lights = new FloatArrayList();
  private final FloatArrayList outlines = new FloatArrayList();

  Canvas(int width, int height, boolean hasDepth) {
    this.width = width;
    this.height = height;
    marks = new int[width * height];
    depths = new float[hasDepth ? width * height : 0];
  }

  /**
   * Adds a mark. They count from 0.
   *
   * @param light 1 for the part's own colour, and less for a darker one
   * @param outline the share of that light lost where it meets another mark
   */
  void addMark(int part, double light, double outline) {
    parts.add(part);
    lights.add((float) light);
    outlines.add((float) outline);
  }

  /** Has each mark's shapes drawn, in order, on as many bands of rows as there are processors. */
  void drawMarks(ObjIntConsumer<Pen> shapesOfMark) {
    int bands = Math.min(Runtime.getRuntime().availableProcessors(), MOST_BANDS);
    IntStream.range(0, bands)
        .parallel()
        .forEach(
            band ->
                new Pen(this, height * band / bands, height * (band + 1) / bands)
                    .draw(parts.size(), shapesOfMark));
  }

  /** Plots a run of samples, whose depth starts at z. */
  void plotRun(int from, int to, float z, float slope, int mark) {
    if (depths.length == 0) {
      Arrays.fill(marks, from, to, mark + 1);
      return;
    }
    for (int sample = from; sample < to; sample++, z += slope) {
      plot(sample, z, mark);
    }
  }

  void plot(int sample, float z, int mark) {
    if (marks[sample] == 0 || z > depths[sample]) {
      depths[sample] = z;
      marks[sample] = mark + 1;
    }
  }

  int mark(int sample) {
    return marks[sample] - 1;
  }

  float depth(int sample) {
    return depths.length == 0 ? 0 : depths[sample];
  }

  int partOf(int mark) {
    return mark == NOTHING ? NOTHING : parts.elements()[mark];
  }

  float lightOf(int mark) {
    return lights.elements()[mark];
  }

  float outlineOf(int mark) {
    return outlines.elements()[mark];
  }
}
