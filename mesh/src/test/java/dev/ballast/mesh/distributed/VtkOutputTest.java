package dev.ballast.mesh.distributed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.Shape;
import dev.ballast.transport.Ranks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads the output back with VTK itself. */
class VtkOutputTest {
  private static final Path PYTHON = Path.of("/usr/bin/python3");

  private static final String READ =
      """
      import sys
      from vtkmodules.vtkIOXML import vtkXMLPUnstructuredGridReader
      def read(name):
          reader = vtkXMLPUnstructuredGridReader()
          reader.SetFileName(name)
          reader.Update()
          return reader.GetOutput()
      """;

  @TempDir Path folder;

  @BeforeAll
  static void needVtk() throws IOException, InterruptedException {
    assumeTrue(
        Files.isExecutable(PYTHON)
            && new ProcessBuilder(PYTHON.toString(), "-c", "import vtkmodules").start().waitFor()
                == 0,
        "python3-vtk9 is not installed");
  }

  private List<String> python(String script) throws IOException, InterruptedException {
    Process python =
        new ProcessBuilder(PYTHON.toString(), "-c", READ + script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String printed = new String(python.getInputStream().readAllBytes(), UTF_8);
    assertThat(python.waitFor()).as(printed).isZero();
    return printed.lines().toList();
  }

  @Test
  void aSeriesHoldsEachCellOnceWithItsOwnersValuesAndGoesOnAfterARestart() throws Exception {
    Ranks.run(
        3,
        comm -> {
          DistributedMesh mesh =
              DistributedMesh.builder(comm)
                  .build(
                      comm.rank() == 1
                          ? Mesh.empty()
                          : DistributedMeshTest.strip(3, comm.rank() / 2, 1));
          Marked fields = new Marked(mesh);
          mesh.cellField("<a> & \"b\"", 1);
          for (int time : new int[] {1, 2, 3, 4, 3}) {
            fields.fill(time);
            mesh.appendVtk(folder.resolve("a & b.pvd"), time / 2.0);
          }
        });
    assertThat(
            python(
                """
                from xml.etree import ElementTree
                for step in ElementTree.parse("a & b.pvd").iter("DataSet"):
                    grid = read(step.get("file"))
                    version = int(2 * float(step.get("timestep")))
                    cells, points = grid.GetCellData(), grid.GetPointData()
                    ids = [cells.GetArray("globalId").GetValue(cell) for cell in range(grid.GetNumberOfCells())]
                    for cell, id in enumerate(ids):
                        assert cells.GetArray("on cells").GetTuple(cell) == (id + version, id + version + 1 / 16)
                        assert cells.GetArray("in cells").GetValue(cell) == (id + version) % 4
                        assert cells.GetArray("part").GetValue(cell) == id // 3 * 2
                        assert grid.GetCell(cell).GetBounds() == (id % 3, id % 3 + 1, id // 3, id // 3 + 1, 0, 0)
                    for point in range(grid.GetNumberOfPoints()):
                        x, y, _ = grid.GetPoint(point)
                        assert points.GetArray("on nodes").GetValue(point) == 4 * y + x + version
                    print(version, sorted(ids), cells.GetArrayName(2))
                """))
        .isEqualTo(
            IntStream.of(1, 2, 3)
                .mapToObj(time -> time + " [0, 1, 2, 3, 4, 5] <a> & \"b\"")
                .toList());
  }

  /**
   * Takes each shape's corners, and then the corners that each further node lies between, in the
   * order of Gmsh's manual. VTK must find every node where its own shape functions put it.
   */
  @ParameterizedTest
  @CsvSource({
    "LINE, 000 100, 01",
    "TRIANGLE, 000 100 010, 01 12 20",
    "QUADRILATERAL, 000 100 110 010, 01 12 23 30",
    "QUADRILATERAL, 000 100 110 010, 01 12 23 30 0123",
    "TETRAHEDRON, 000 100 010 001, 01 12 20 30 32 31",
    "HEXAHEDRON, 000 100 110 010 001 101 111 011, 01 03 04 12 15 23 26 37 45 47 56 67",
    "HEXAHEDRON, 000 100 110 010 001 101 111 011, 01 03 04 12 15 23 26 37 45 47 56 67 0123 0154 0374 1265 2376 4567 06",
    "PRISM, 000 100 010 001 101 011, 01 02 03 12 14 25 34 35 45",
    "PRISM, 000 100 010 001 101 011, 01 02 03 12 14 25 34 35 45 0143 0253 1254",
    "PYRAMID, 000 200 220 020 111, 01 03 04 12 14 23 24 34"
  })
  void aQuadraticCellKeepsItsNodesInVtksOrder(Shape shape, String corners, String between)
      throws Exception {
    String[] points = corners.split(" ", -1);
    Mesh.Builder builder = Mesh.builder();
    int count = 0;
    for (String node :
        (String.join(" ", "01234567".substring(0, points.length).split("")) + " " + between)
            .split(" ", -1)) {
      IntToDoubleFunction mean =
          axis ->
              node.chars()
                  .map(corner -> points[corner - '0'].charAt(axis) - '0')
                  .average()
                  .orElseThrow();
      builder.addNode(count++, mean.applyAsDouble(0), mean.applyAsDouble(1), mean.applyAsDouble(2));
    }
    Mesh cell = builder.addElement(0, shape, LongStream.range(0, count).toArray()).build();
    Ranks.run(
        1, comm -> DistributedMesh.builder(comm).build(cell).writeVtk(folder.resolve("cell.pvtu")));
    assertThat(
            python(
                """
                grid = read("cell.pvtu")
                cell = grid.GetCell(0)
                for at in range(cell.GetNumberOfEdges()):
                    ends = [cell.GetEdge(at).GetPoints().GetPoint(node) for node in range(3)]
                    assert all(a + b == 2 * middle for a, b, middle in zip(*ends)), ends
                for at in range(cell.GetNumberOfFaces()):
                    face = cell.GetFace(at).GetPoints()
                    if face.GetNumberOfPoints() == 9:
                        assert all(a + b == 2 * middle for a, b, middle in zip(*map(face.GetPoint, (0, 2, 8))))
                print(cell.GetNumberOfPoints(), cell.IsLinear())
                """))
        .containsExactly(count + " 0");
  }

  @Test
  void aFailureOnOneRankThrowsOnAllAndPublishesNothing() throws IOException {
    Files.createDirectory(folder.resolve("out-1.vtu"));
    Ranks.run(
        2,
        comm -> {
          DistributedMesh mesh =
              DistributedMesh.builder(comm).build(DistributedMeshTest.strip(2, comm.rank(), 1));
          assertThatThrownBy(() -> mesh.writeVtk(folder.resolve("out.pvtu")))
              .isInstanceOf(IOException.class)
              .hasMessageEndingWith("out-1.vtu: it is a folder");
          assertThatThrownBy(() -> mesh.writeVtk(folder.resolve("out.vtu")))
              .hasMessageContaining("must end in .pvtu");
        });
    assertThat(folder.toFile().list()).containsExactly("out-1.vtu");
  }
}
