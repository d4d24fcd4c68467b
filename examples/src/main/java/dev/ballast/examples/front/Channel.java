package dev.ballast.examples.front;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.io.MeshFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** The problem: a channel round a cylinder, the dye in it, and the front that passes through. */
public final class Channel {
  private static final double LENGTH = 2.2;
  private static final double MIDDLE = 0.41;

  /** The grains of dye in a unit of area, at a density of 1. */
  static final double GRAINS = 1e15;

  private record Edge(int low, int high) {}

  private Channel() {}

  /** Reads the mesh that comes with the examples. */
  public static Mesh read() throws IOException {
    // The reader takes a file, and the resource may lie in a jar.
    Path copy = Files.createTempFile("channel", ".msh.gz");
    try (InputStream mesh =
        Channel.class.getResourceAsStream("/dev/ballast/examples/channel.msh.gz")) {
      Files.copy(mesh, copy, REPLACE_EXISTING);
      return MeshFiles.readMesh(copy);
    } finally {
      Files.delete(copy);
    }
  }

  /** Returns the elements that a triangle needs at a time from 0 to 1. The front is a parabola. */
  static int elementsWanted(double x, double y, double time) {
    double front = LENGTH * time - 1.5 * (y - MIDDLE) * (y - MIDDLE);
    double distance = Math.abs(x - front);
    return distance < 0.1 ? 64 : distance < 0.14 ? 16 : distance < 0.18 ? 4 : 1;
  }

  /** Returns a whole mesh of triangles, unrefined, with the dye in a chequered pattern. */
  static Triangles fill(Mesh mesh) {
    int count = mesh.elementCount();
    double[] corners = new double[6 * count];
    long[] across = new long[3 * count];
    Map<Edge, Integer> firstSeen = new HashMap<>();
    for (int triangle = 0; triangle < count; triangle++) {
      int[] nodes = sortedNodes(mesh, triangle);
      for (int i = 0; i < 6; i++) {
        corners[6 * triangle + i] = mesh.coordinate(nodes[i / 2], i % 2);
      }
      for (int side = 0; side < 3; side++) {
        Edge edge = new Edge(nodes[Pattern.SIDES[side][0]], nodes[Pattern.SIDES[side][1]]);
        int here = 3 * triangle + side;
        int there = firstSeen.computeIfAbsent(edge, unseen -> here);
        across[here] = Triangles.sideId(mesh.elementId(there / 3), there % 3);
        across[there] = Triangles.sideId(mesh.elementId(triangle), side);
      }
    }
    int[] offsets = IntStream.rangeClosed(0, count).toArray();
    Triangles all = new Triangles(mesh.elementIds(), corners, across, offsets, new long[count]);
    Arrays.setAll(
        all.masses(), t -> (long) (GRAINS * all.area(t) * dye(all.centre(t, 0), all.centre(t, 1))));
    return all;
  }

  /** With corners in this order, two triangles run along their common side the same way. */
  private static int[] sortedNodes(Mesh mesh, int triangle) {
    return IntStream.range(0, 3).map(i -> mesh.elementNode(triangle, i)).sorted().toArray();
  }

  private static double dye(double x, double y) {
    return 1 + 0.5 * StrictMath.sin(20 * x) * StrictMath.sin(20 * y);
  }
}
