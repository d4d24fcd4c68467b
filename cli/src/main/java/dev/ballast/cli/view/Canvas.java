package dev.ballast.cli.view;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;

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

  /** Each is one more than its mark, so that a new array is the background. */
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
    float topOfOne = camera.y(a);
    float topOfOther = camera.y(c);
    float heightOfOne = camera.y(b) - topOfOne;
    float heightOfOther = camera.y(d) - topOfOther;
    float xa = camera.x(a), xb = camera.x(b), xc = camera.x(c), xd = camera.x(d);
    float za = camera.z(a), zb = camera.z(b), zc = camera.z(c), zd = camera.z(d);
    for (int y = ceiling(topOfOne), end = ceiling(camera.y(b)); y < end; y++) {
      float s = (y - topOfOne) / heightOfOne;
      float t = (y - topOfOther) / heightOfOther;
      row(y, mix(xa, xb, s), mix(za, zb, s), mix(xc, xd, t), mix(zc, zd, t));
    }
  }

  private void row(int y, float x0, float z0, float x1, float z1) {
    int first = ceiling(x0 < x1 ? x0 : x1);
    int end = y * width + ceiling(x0 < x1 ? x1 : x0);
    int mark = parts.size() - 1;
    float slope = (z1 - z0) / (x1 - x0);
    float z = z0 + slope * (first - x0);
    for (int sample = y * width + first; sample < end; sample++, z += slope) {
      plot(sample, z, mark);
    }
  }

  /** Far quicker than {@link Math#ceil} under the JVM's quick compiler. */
  private static int ceiling(float positive) {
    int whole = (int) positive;
    return whole < positive ? whole + 1 : whole;
  }

  /** Draws a ball, so that dots which overlap share the space between them. */
  void dot(float x, float y, float z, float radius) {
    for (int row = ceiling(y - radius); row <= y + radius; row++) {
      for (int column = ceiling(x - radius); column <= x + radius; column++) {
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
    if (marks[sample] == 0 || z > depths[sample]) {
      depths[sample] = z;
      marks[sample] = mark + 1;
    }
  }

  int mark(int sample) {
    return marks[sample] - 1;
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
