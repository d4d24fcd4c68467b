package dev.ballast.cli.view;

import dev.ballast.mesh.ObjectSet;
import java.util.stream.IntStream;

/** Draws objects as dots, with a graph's edges where there is room for them. */
final class PointDrawing {
  private static final double MIN_RADIUS = 0.75 * Canvas.SAMPLES;
  private static final double MAX_RADIUS = 9 * Canvas.SAMPLES;
  private static final float EDGE_RADIUS = 0.6f * Canvas.SAMPLES;

  /** The most of the canvas that edges may cover. */
  private static final double EDGE_SHARE = 0.3;

  private PointDrawing() {}

  /** The objects' ids must be their indices, as in a whole file. */
  static Canvas draw(ObjectSet objects, int[] parts) {
    int count = objects.size();
    Camera camera = new Camera(Positions.of(objects), count, IntStream.range(0, count).toArray());
    Canvas canvas = camera.newCanvas(/* withDots= */ true);
    double area = (double) canvas.width * canvas.height;
    int[] offsets = objects.offsets();
    long[] neighbours = objects.neighbours();
    boolean withEdges =
        offsets != null
            && neighbours != null
            && EDGE_RADIUS * length(camera, offsets, neighbours) < EDGE_SHARE * area;
    // In space, larger dots hide the far side, so that the near one reads as a surface.
    double spacing = camera.isFlat() ? Math.sqrt(area / count) : Math.sqrt(area) / Math.cbrt(count);
    double wanted = spacing * (withEdges ? 0.3 : 0.42);
    float radius = (float) Math.max(MIN_RADIUS, Math.min(wanted, MAX_RADIUS));
    for (int object = 0; object < count; object++) {
      double light = camera.isFlat() ? 1 : 1 + 0.25 * camera.z(object) / Math.sqrt(area);
      canvas.addMark(parts[object], light, radius < 2 * Canvas.SAMPLES ? 0 : 0.25);
    }
    canvas.drawMarks(
        (pen, object) -> {
          pen.dot(camera.x(object), camera.y(object), camera.z(object), radius);
          if (withEdges && offsets != null && neighbours != null) {
            // Each end draws its own half, so a cut edge has two colours.
            for (int at = offsets[object]; at < offsets[object + 1]; at++) {
              pen.line(camera, object, (int) neighbours[at], 0.5f, EDGE_RADIUS);
            }
          }
        });
    return canvas;
  }

  private static double length(Camera camera, int[] offsets, long[] neighbours) {
    double length = 0;
    for (int object = 0; object + 1 < offsets.length; object++) {
      for (int at = offsets[object]; at < offsets[object + 1]; at++) {
        length += camera.distance(object, (int) neighbours[at]);
      }
    }
    return length;
  }
}
