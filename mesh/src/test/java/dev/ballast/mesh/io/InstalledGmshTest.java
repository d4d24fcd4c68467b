package dev.ballast.mesh.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.ballast.mesh.DualGraph;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.Shape;
import dev.ballast.mesh.Tag;
import dev.ballast.mesh.distributed.DistributedMesh;
import dev.ballast.mesh.distributed.Faces;
import dev.ballast.transport.Ranks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Has Gmsh, where it is installed, save one mesh in several orders and every format. */
class InstalledGmshTest {
  /** Hexahedra, prisms beside them, and pyramids and tetrahedra on top, in overlapping groups. */
  private static final String GEOMETRY =
      """
      Point(1) = {0, 0, 0}; Point(2) = {1, 0, 0}; Point(3) = {1, 1, 0}; Point(4) = {0, 1, 0};
      Point(5) = {2, 0.5, 0};
      Line(1) = {1, 2}; Line(2) = {2, 3}; Line(3) = {3, 4}; Line(4) = {4, 1};
      Line(5) = {2, 5}; Line(6) = {5, 3};
      Curve Loop(1) = {1:4}; Plane Surface(1) = {1};
      Curve Loop(2) = {5, 6, -2}; Plane Surface(2) = {2};
      Transfinite Curve{1:6} = 3; Transfinite Surface{1}; Recombine Surface{1};
      hexahedra[] = Extrude {0, 0, 1} {Surface{1}; Layers{2}; Recombine;};
      prisms[] = Extrude {0, 0, 1} {Surface{2}; Layers{2}; Recombine;};
      top[] = Extrude {0, 0, 1} {Surface{hexahedra[0]};};
      Physical Volume("all") = {hexahedra[1], prisms[1], top[1]};
      Physical Volume("some") = {prisms[1], top[1]};
      Physical Surface("skin") = Surface{:};
      Physical Surface("reversed") = {-1, -2};
      Physical Curve("edge") = {1};
      Physical Point("corner") = {1};
      Mesh.CharacteristicLengthMax = 1;
      """;

  /** A cell's shape and centre, which do not depend on the numbering. */
  private record Cell(Shape shape, List<Long> centreInMillionths) {}

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void everyOrderAndFormatGivesTheSameCellsAndNeighbours(int dimension) throws Exception {
    List<String> names = new ArrayList<>();
    // Gmsh 4.8 crashes as it saves the incomplete fifth order in binary.
    for (int order = 1; order <= 4; order++) {
      names.addAll(saveInEveryFormat(dimension, order, /* incomplete= */ 0));
      names.addAll(saveInEveryFormat(dimension, order, /* incomplete= */ 1));
    }

    Map<Cell, Set<Cell>> linear = neighbours(MeshFiles.readMesh(folder.resolve(names.get(0))));
    assertThat(linear.keySet().stream().map(Cell::shape).distinct())
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(Shape.values()).filter(shape -> shape.dimension() == dimension).toList());
    for (String name : names) {
      Mesh mesh = MeshFiles.readMesh(folder.resolve(name));
      assertThat(mesh.elementCount()).as(name).isEqualTo(linear.size());
      assertThat(neighbours(mesh)).as(name).isEqualTo(linear);
      assertTags(mesh, name);
      assertSameGraphWithoutShapes(mesh, name);
      assertThat(mesh.elementNodeCount(0) == mesh.shape(0).corners())
          .as(name)
          .isEqualTo(name.startsWith("order1"));
    }
  }

  /**
   * Whatever the order, a named node or face has all its nodes, and a cell is in all its groups.
   */
  private static void assertTags(Mesh whole, String name) {
    Ranks.run(
        1,
        comm -> {
          DistributedMesh mesh = DistributedMesh.builder(comm).build(whole);
          double[] xyz = mesh.nodes().coordinates();
          IntFunction<int[]> zeroOnLast =
              axes ->
                  IntStream.range(0, mesh.nodes().count())
                      .filter(
                          node ->
                              Arrays.stream(xyz, 3 * node + 3 - axes, 3 * node + 3)
                                      .allMatch(x -> Math.abs(x) < 1e-9)
                                  && (axes != 2 || xyz[3 * node] < 1.001))
                      .toArray();
          assertThat(mesh.nodesTagged("corner")).as(name).isEqualTo(zeroOnLast.apply(3));
          assertThat(mesh.nodesTagged("edge")).as(name).isEqualTo(zeroOnLast.apply(2));
          assertThat(mesh.nodesTagged("reversed")).as(name).isEqualTo(zeroOnLast.apply(1));
          assertThat(mesh.cellsTagged(whole.dimension() == 3 ? "all" : "skin"))
              .as(name)
              .hasSize(whole.elementCount());
          if (whole.dimension() == 3) {
            assertThat(mesh.cellsTagged("some")).as(name).hasSize(whole.elementCount() - 8);
            int[] neighbours = mesh.faces().neighbours();
            assertThat(mesh.facesTagged("skin"))
                .as(name)
                .contains(
                    IntStream.range(0, neighbours.length)
                        .filter(face -> neighbours[face] == Faces.BOUNDARY)
                        .toArray());
          }
        });
  }

  /**
   * A METIS mesh lists only nodes, which must be enough at every order and in any mix of shapes.
   */
  private void assertSameGraphWithoutShapes(Mesh mesh, String name) throws IOException {
    StringBuilder text = new StringBuilder().append(mesh.elementCount());
    for (int cell = 0; cell < mesh.elementCount(); cell++) {
      text.append('\n');
      for (int at = 0; at < mesh.elementNodeCount(cell); at++) {
        text.append(' ').append(mesh.elementNode(cell, at) + 1);
      }
    }
    Path file = Files.writeString(folder.resolve(name + ".mesh"), text);
    ObjectSet graph = (ObjectSet) MeshFiles.readAny(file, warning -> {});
    Ranks.run(
        1,
        comm ->
            assertThat(graph.neighbours())
                .as(name)
                .isEqualTo(DualGraph.build(comm, mesh).neighbours()));
  }

  @ParameterizedTest
  @CsvSource({
    "'Box(1) = {0, 0, 0, 1, 1, 1}; Periodic Surface{2} = {1} Translate {1, 0, 0}; Periodic Surface{4} = {3} Translate {0, 1, 0};', 0.4",
    "'Box(1) = {0, 0, 0, 1, 1, 1}; Periodic Surface{2} = {1} Translate {1, 0, 0}; Periodic Surface{4} = {3} Translate {0, 1, 0}; Transfinite Curve{:} = 3;', 9",
    "'Cylinder(1) = {0, 0, 0, 0, 0, 1, 9, Pi / 3}; Periodic Surface{5} = {4} Rotate {{0, 0, 1}, {0, 0, 0}, Pi / 3};', 1.5"
  })
  void periodicSidesJoinInEveryFormat(String geometry, double size) throws Exception {
    StringBuilder script =
        new StringBuilder(
            "SetFactory(\"OpenCASCADE\");\n"
                + geometry
                + " Mesh.CharacteristicLengthMax = "
                + size
                + ";\nMesh 3;\n");
    List<String> names = saveAs("periodic", script);
    runGmsh(script.toString());
    for (String name : names) {
      Ranks.run(
          2,
          comm -> {
            DistributedMesh mesh =
                DistributedMesh.builder(comm).warnings(Assertions::fail).read(folder.resolve(name));
            double[] xyz = mesh.nodes().coordinates();
            int joined = 0;
            for (int face = 0; face < mesh.faces().count(); face++) {
              int[] corners = mesh.faces().corners(face);
              Predicate<IntPredicate> all = test -> Arrays.stream(corners).allMatch(test);
              boolean wall =
                  all.test(node -> xyz[3 * node + 2] < 1e-9)
                      || all.test(node -> xyz[3 * node + 2] > 1 - 1e-9)
                      || all.test(node -> Math.hypot(xyz[3 * node], xyz[3 * node + 1]) > 9 - 1e-9);
              assertThat(wall || mesh.faces().neighbours()[face] != Faces.BOUNDARY)
                  .as(name)
                  .isTrue();
              if (mesh.faces().shift(face, 0) != 0 || mesh.faces().shift(face, 1) != 0) {
                assertThat(wall).as(name).isFalse();
                joined++;
              }
            }
            assertThat(joined).as(name).isPositive();
          });
    }
  }

  @Test
  void theFilesOfASplitMeshHoldEachCellOnceWithItsTags() throws Exception {
    String script =
        GEOMETRY
            + "Mesh 3;\nSave \"whole.msh\";\nMesh.PartitionCreateGhostCells = 1;\n"
            + "Mesh.PartitionSplitMeshFiles = 1;\nPartitionMesh 2;\n";
    runGmsh(script + "Save \"a.msh\";\nMesh.Binary = 1;\nSave \"b.msh\";\n");
    Mesh whole = MeshFiles.readMesh(folder.resolve("whole.msh"));
    for (String stem : List.of("a", "b")) {
      List<String> warnings = new ArrayList<>();
      int tagged = 0;
      int cells = 0;
      for (int part = 1; part <= 2; part++) {
        Mesh mesh =
            InputFiles.local()
                .withElements(Elements.HIGHEST)
                .withWarnings(warnings::add)
                .readMesh(folder.resolve(stem + "_" + part + ".msh"));
        cells += mesh.elementCount();
        tagged += mesh.elementsTagged(new Tag(3, 2, "some")).length;
      }
      assertThat(List.of(cells, tagged))
          .isEqualTo(List.of(whole.elementCount(), whole.elementCount() - 8));
      assertThat(warnings).filteredOn(warning -> warning.contains("ghost cells")).hasSize(2);
    }
  }

  /** Returns the files' names. Those of incomplete order also get parametric coordinates. */
  private List<String> saveInEveryFormat(int dimension, int order, int incomplete)
      throws Exception {
    StringBuilder script = new StringBuilder(GEOMETRY);
    script.append("Mesh.ElementOrder = " + order + ";\n");
    script.append("Mesh.SecondOrderIncomplete = " + incomplete + ";\n");
    script.append("Mesh.SaveParametric = " + incomplete + ";\n");
    script.append("Mesh " + dimension + ";\n");
    List<String> names = saveAs("order" + order + "-" + incomplete, script);
    runGmsh(script.toString());
    return names;
  }

  /** Adds a line to a script for each format, and returns the files' names. */
  private static List<String> saveAs(String stem, StringBuilder script) {
    List<String> names = new ArrayList<>();
    for (String version : List.of("4.1", "2.2")) {
      for (int binary = 0; binary <= 1; binary++) {
        String name = stem + "-v" + version + "-" + binary + ".msh";
        script.append("Mesh.MshFileVersion = " + version + "; Mesh.Binary = " + binary + ";\n");
        script.append("Save \"" + name + "\";\n");
        names.add(name);
      }
    }
    return names;
  }

  private void runGmsh(String script) throws IOException, InterruptedException {
    Path file = Files.writeString(folder.resolve("mixed.geo"), script);
    Path log = folder.resolve("log");
    ProcessBuilder command = new ProcessBuilder("gmsh", file.toString(), "-v", "2", "-");
    Process gmsh;
    try {
      gmsh = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    } catch (IOException e) {
      gmsh = abort("Gmsh is not installed");
    }
    try {
      int status = gmsh.waitFor();
      assertThat(status).as(Files.readString(log)).isZero();
    } finally {
      gmsh.destroy();
    }
  }

  private static Map<Cell, Set<Cell>> neighbours(Mesh mesh) {
    double[] centres = mesh.centroids();
    List<Cell> cells =
        IntStream.range(0, mesh.elementCount())
            .mapToObj(
                cell ->
                    new Cell(
                        mesh.shape(cell),
                        Arrays.stream(centres, 3 * cell, 3 * cell + 3)
                            .mapToObj(x -> Math.round(1e6 * x))
                            .toList()))
            .toList();
    Map<Cell, Set<Cell>> neighbours = new HashMap<>();
    Ranks.run(
        1,
        comm -> {
          DualGraph graph = DualGraph.build(comm, mesh);
          for (int cell = 0; cell < cells.size(); cell++) {
            Set<Cell> row = new HashSet<>();
            for (int at = graph.offsets()[cell]; at < graph.offsets()[cell + 1]; at++) {
              row.add(cells.get((int) graph.neighbours()[at]));
            }
            neighbours.put(cells.get(cell), row);
          }
        });
    return neighbours;
  }
}
