package dev.ballast.cli.view;

import java.util.function.ObjIntConsumer;

/** Draws shapes on a band of a canvas's rows, and leaves out what lies beyond it. */
final class Pen {
  private final Canvas canvas;
  private final int top;
  private final int bottom;
  private int mark;

  Pen(Canvas canvas, int top, int bottom) {
    this.canvas = canvas;
    this.top = top;
    this.bottom = bottom;
  }

  void draw(int marks, ObjIntConsumer<Pen> shapesOfMark) {
    for (mark = 0; mark < marks; mark++) {
      shapesOfMark.accept(this, mark);
    }
  }

  /** Fills a triangle row by row. Triangles that share an edge leave no gap. */
  void triangle(Camera camera, int a, int b, int c) {
    if (camera.y(a) > camera.y(b)) {
      triangle(camera, b, a, c);
    } else if (camera.y(b) > camera.y(c)) {
      triangle(camera, a, c, b);
    } else if (camera.y(c) >= top && camera.y(a) < bottom) {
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
    for (int y = Math.max(top, ceiling(topOfOne)), end = Math.min(bottom, ceiling(camera.y(b)));
        y < end;
        y++) {
      float s = (y - topOfOne) / heightOfOne;
      float t = (y - topOfOther) / heightOfOther;
      row(y, mix(xa, xb, s), mix(za, zb, s), mix(xc, xd, t), mix(zc, zd, t));
    }
  }

  private void row(int y, float x0, float z0, float x1, float z1) {
    int first = ceiling(x0 < x1 ? x0 : x1);
    int end = y * canvas.width + ceiling(x0 < x1 ? x1 : x0);
    float slope = (z1 - z0) / (x1 - x0);
    canvas.plotRun(y * canvas.width + first, end, z0 + slope * (first - x0), slope, mark);
  }

  /** Far quicker than {@link Math#ceil} under the JVM's quick compiler. */
  private static int ceiling(float positive) {
    int whole = (int) positive;
    return whole < positive ? whole + 1 : whole;
  }

  /** Draws a ball, so that dots which overlap share the space between them. */
  void dot(float x, float y, float z, float radius) {
    for (int row = Math.max(top, ceiling(y - radius)); row < bottom && row <= y + radius; row++) {
      for (int column = ceiling(x - radius); column <= x + radius; column++) {
        float rise = radius * radius - (row - y) * (row - y) - (column - x) * (column - x);
        if (rise >= 0) {
          canvas.plot(row * canvas.width + column, z + (float) Math.sqrt(rise), mark);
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

  private static float mix(float from, float to, float share) {
    return from + (to - from) * share;
  }
}
