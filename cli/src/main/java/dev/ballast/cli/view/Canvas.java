package dev.ballast.cli.view;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * A depth buffer. Each sample keeps the nearest <em>mark</em>, one polygon or dot of some part, so
 * that colours can be chosen once it is known which parts meet. Shapes must lie inside it.
 */
final class Canvas {
  /** Samples along each side of a pixel, to smooth the edges. */
  static final int SAMPLES = 2;

  /** The mark, and the part, of the background. */
  static final int NOTHING = -1;

  final int width;
  final int height;

  private final int[] marks;
  private final float[] depths;
  private final IntArrayList parts = new IntArrayList();
  private final FloatArrayList lights = new FloatArrayList();
  private final FloatArrayList outlines = new FloatArrayList();

  Canvas(int width, int height) {
    this.width = width;
    this.height = height;
    marks = new int[width * height];
    depths = new float[width * height];
    Arrays.fill(marks, NOTHING);
    Arrays.fill(depths, Float.NEGATIVE_INFINITY);
  }

  /**
   * Starts the mark that the next shapes belong to.
   *
   * @param light 1 for the part's own colour, and less for a darker one
   * @param outline the share of that light lost where it meets another mark
   */
  void beginMark(int part, double light, double outline) {
    parts.add(part);
    lights.add((float) light);
    outlines.add((float) outline);
  }

  /** Fills a triangle row by row. Triangles that share an edge leave no gap. */
  void triangle(Camera camera, int a, int b, int c) {
    if (camera.y(a) > camera.y(b)) {
      triangle(camera, b, a, c);
    } else if (camera.y(b) > camera.y(c)) {
      triangle(camera, a, c, b);
    } else {
      between(camera, a, b, a, c);
      between(camera, b, c, a, c);
    }
  }

  /** Fills the rows of the edge from a to b, as far as the edge from c to d. Both run downwards. */
  private void between(Camera camera, int a, int b, int c, int d) {
    for (int y = (int) Math.ceil(camera.y(a)); y < camera.y(b); y++) {
      float s = (y - camera.y(a)) / (camera.y(b) - camera.y(a));
      float t = (y - camera.y(c)) / (camera.y(d) - camera.y(c));
      row(
          y,
          mix(camera.x(a), camera.x(b), s),
          mix(camera.z(a), camera.z(b), s),
          mix(camera.x(c), camera.x(d), t),
          mix(camera.z(c), camera.z(d), t));
    }
  }

  private void row(int y, float x0, float z0, float x1, float z1) {
    float end = x0 < x1 ? x1 : x0;
    float slope = (z1 - z0) / (x1 - x0);
    int mark = parts.size() - 1;
    for (int x = (int) Math.ceil(x0 < x1 ? x0 : x1); x < end; x++) {
      plot(y * width + x, z0 + slope * (x - x0), mark);
    }
  }

  /** Draws a ball, so that dots which overlap share the space between them. */
  void dot(float x, float y, float z, float radius) {
    for (int row = (int) Math.ceil(y - radius); row <= y + radius; row++) {
      for (int column = (int) Math.ceil(x - radius); column <= x + radius; column++) {
        float rise = radius * radius - (row - y) * (row - y) - (column - x) * (column - x);
        if (rise >= 0) {
          plot(row * width + column, z + (float) Math.sqrt(rise), parts.size() - 1);
        }
      }
    }
  }

  /** Draws the given share of the line from a to b. */
  void line(Camera camera, int a, int b, float share, float radius) {
    int dots = 1 + (int) (2 * share * camera.distance(a, b) / radius);
    for (int dot = 0; dot <= dots; dot++) {
      float t = share * dot / dots;
      dot(
          mix(camera.x(a), camera.x(b), t),
          mix(camera.y(a), camera.y(b), t),
          mix(camera.z(a), camera.z(b), t),
          radius);
    }
  }

  private void plot(int sample, float z, int mark) {
    if (z > depths[sample]) {
      depths[sample] = z;
      marks[sample] = mark;
    }
  }

  int mark(int sample) {
    return marks[sample];
  }

  float depth(int sample) {
    return depths[sample];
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

  private static float mix(float from, float to, float share) {
    return from + (to - from) * share;
  }
}
