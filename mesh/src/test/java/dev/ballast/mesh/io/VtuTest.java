package dev.ballast.mesh.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.Shape;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Reads the files back with meshio, which numbers corners as Gmsh does. It takes a wedge to turn as
 * VTK had it before 9.7, and so swaps corners that must be swapped back.
 */
class VtuTest {
  private static final Path PYTHON = Path.of("/usr/bin/python3");
  private static final String LIST_CELLS =
      """
      import meshio, sys
      mesh = meshio.read(sys.argv[1])
      for block, parts in zip(mesh.cells, mesh.cell_data["part"]):
          for cell, part in zip(block.data, parts):
              cell = cell[[0, 2, 1, 3, 5, 4]] if block.type == "wedge" else cell
              print(block.type, part, *mesh.points[cell].flatten())
      """;

  @TempDir Path folder;

  @BeforeAll
  static void needMeshio() throws IOException, InterruptedException {
    assumeTrue(
        Files.isExecutable(PYTHON)
            && new ProcessBuilder(PYTHON.toString(), "-c", "import meshio").start().waitFor() == 0,
        "python3-meshio is not installed");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void mixedElementsKeepTheirShapesCornersAndParts(int dimension) throws Exception {
    Random random = new Random(dimension);
    int nodes = 5000;
    Mesh.Builder mesh = Mesh.builder();
    for (int node = nodes - 1; node >= 0; node--) {
      mesh.addNode(node, node, node + 0.5, -1 - node);
    }
    List<Shape> shapes =
        List.of(Shape.values()).stream().filter(shape -> shape.dimension() == dimension).toList();
    int[] parts = random.ints(4000, 0, 1000).toArray();
    List<String> expected = new ArrayList<>();
    for (int cell = 0; cell < parts.length; cell++) {
      Shape shape = shapes.get(random.nextInt(shapes.size()));
      long[] ids = random.longs(shape.corners() + random.nextInt(3), 0, nodes).toArray();
      mesh.addElement(cell, shape, ids);
      expected.add(
          LongStream.of(ids)
              .limit(shape.corners())
              .mapToObj(id -> (double) id + " " + (id + 0.5) + " " + (-1.0 - id))
              .collect(Collectors.joining(" ", meshioName(shape) + " " + parts[cell] + " ", "")));
    }
    assertThat(readBack(mesh.build(), parts)).isEqualTo(expected);
  }

  @Test
  void pointsAreVertices() throws Exception {
    ObjectSet points =
        ObjectSet.builder(new long[] {0, 1}).coordinates(2, new double[] {1, 2, 3, 0.1}).build();
    assertThat(readBack(points, new int[] {7, 0}))
        .containsExactly("vertex 7 1.0 2.0 0.0", "vertex 0 3.0 0.1 0.0");
  }

  private static String meshioName(Shape shape) {
    return switch (shape) {
      case LINE -> "line";
      case TRIANGLE -> "triangle";
      case QUADRILATERAL -> "quad";
      case TETRAHEDRON -> "tetra";
      case HEXAHEDRON -> "hexahedron";
      case PRISM -> "wedge";
      case PYRAMID -> "pyramid";
    };
  }

  private List<String> readBack(Dataset data, int[] parts) throws Exception {
    Path file = folder.resolve("parts.vtu");
    try (OutputStream out = Files.newOutputStream(file)) {
      MeshFiles.writeVtu(data, parts, out);
    }
    Process python =
        new ProcessBuilder(PYTHON.toString(), "-c", LIST_CELLS, file.toString())
            .redirectErrorStream(true)
            .start();
    String listing = new String(python.getInputStream().readAllBytes(), UTF_8);
    assertThat(python.waitFor()).as(listing).isZero();
    return listing.lines().toList();
  }
}
