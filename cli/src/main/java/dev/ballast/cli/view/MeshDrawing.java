package dev.ballast.cli.view;

import dev.ballast.mesh.Mesh;

/** Draws a mesh's {@link Skin}, lit from the upper right unless it is flat. */
final class MeshDrawing {
  private static final float LINE_RADIUS = 3 * Canvas.SAMPLES;

  /** A unit vector in the camera's axes. */
  private static final double[] LAMP = {0.25, -0.58, 0.775};

  private static final double AMBIENT = 0.6;
  private static final double DIFFUSE = 0.48;

  /** Elements' edges fade in between these sizes, in samples: on smaller ones they are noise. */
  private static final double SMALL = 3 * Canvas.SAMPLES;

  private static final double LARGE = 20 * Canvas.SAMPLES;
  private static final double OUTLINE = 0.4;

  /** Where there is no shading to disturb, the finest edges stay, and show refinement as a tint. */
  private static final double LEAST_FLAT_OUTLINE = 0.2;

  private final Skin skin;
  private final Camera camera;
  private final Canvas canvas;

  private MeshDrawing(Mesh mesh) {
    skin = new Skin(mesh);
    camera = new Camera(mesh::coordinate, mesh.nodeCount(), skin.nodes());
    canvas = camera.newCanvas(/* withDots= */ skin.hasLines());
  }

  static Canvas draw(Mesh mesh, int[] parts) {
    MeshDrawing drawing = new MeshDrawing(mesh);
    for (int polygon = 0; polygon < drawing.skin.size(); polygon++) {
      drawing.addMark(polygon, parts[drawing.skin.element(polygon)]);
    }
    drawing.canvas.drawMarks(drawing::draw);
    return drawing.canvas;
  }

  private void draw(Pen pen, int polygon) {
    int corners = skin.corners(polygon);
    int a = skin.node(polygon, 0);
    if (corners == 2) {
      pen.line(camera, a, skin.node(polygon, 1), 1, LINE_RADIUS);
    }
    for (int corner = 2; corner < corners; corner++) {
      pen.triangle(camera, a, skin.node(polygon, corner - 1), skin.node(polygon, corner));
    }
  }

  private void addMark(int polygon, int part) {
    int corners = skin.corners(polygon);
    if (corners == 2) {
      canvas.addMark(part, 1, 0);
    } else {
      addMark(
          part,
          skin.node(polygon, 0),
          skin.node(polygon, 2),
          skin.node(polygon, 1),
          skin.node(polygon, corners - 1));
    }
  }

  /** The cross product of a polygon's diagonals is its normal, as long as twice its area. */
  private void addMark(int part, int from, int to, int otherFrom, int otherTo) {
    double ux = camera.x(to) - camera.x(from);
    double uy = camera.y(to) - camera.y(from);
    double uz = camera.z(to) - camera.z(from);
    double vx = camera.x(otherTo) - camera.x(otherFrom);
    double vy = camera.y(otherTo) - camera.y(otherFrom);
    double vz = camera.z(otherTo) - camera.z(otherFrom);
    double x = uy * vz - uz * vy;
    double y = uz * vx - ux * vz;
    double z = ux * vy - uy * vx;
    double length = Math.max(Math.sqrt(x * x + y * y + z * z), Double.MIN_NORMAL);
    // Whichever way the corners run, the side that shows is the one that is lit.
    double lit = Math.signum(z) * (x * LAMP[0] + y * LAMP[1] + z * LAMP[2]) / length;
    double visibility = (Math.sqrt(Math.abs(z) / 2) - SMALL) / (LARGE - SMALL);
    double outline = OUTLINE * Math.sqrt(Math.max(0, Math.min(visibility, 1)));
    if (camera.isFlat()) {
      canvas.addMark(part, 1, Math.max(outline, LEAST_FLAT_OUTLINE));
    } else {
      canvas.addMark(part, AMBIENT + DIFFUSE * Math.max(lit, 0), outline);
    }
  }
}
