package dev.ballast.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitCommandTest {
  private static final String PLATE = "../examples/meshes/plate.msh.gz";
  private static final Path PYTHON = Path.of("/usr/bin/python3");

  @TempDir Path folder;

  private Result split(String input, String name, String options) {
    return Result.of(
        Stream.concat(
                Stream.of("split", input, "-o", folder.resolve(name).toString()),
                Stream.of(options.split(" ")))
            .toArray(String[]::new));
  }

  private static Map<String, String> contents(Path split) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(split)) {
      for (Path file : files) {
        contents.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    return contents;
  }

  @ParameterizedTest
  @CsvSource({
    "'', 1, face",
    "--ghost-layers 0, 0, face",
    "--ghost-layers 2 --ghost-adjacency node, 2, node"
  })
  void vtkReadsThePartsAndTheirGhostsAndListsAreRight(String options, int layers, String across)
      throws Exception {
    assumeTrue(
        Files.isExecutable(PYTHON)
            && new ProcessBuilder(PYTHON.toString(), "-c", "import vtkmodules").start().waitFor()
                == 0,
        "python3-vtk9 is not installed");
    assertThat(split(PLATE, "parts", "-k 5 --ranks 3 " + options).status()).isZero();
    Process python =
        new ProcessBuilder(
                PYTHON.toString(),
                "src/test/resources/check_split.py",
                folder.resolve("parts").toString(),
                "" + layers,
                across)
            .redirectErrorStream(true)
            .start();
    String printed = new String(python.getInputStream().readAllBytes(), UTF_8);
    assertThat(python.waitFor()).as(printed).isZero();
    assertThat(printed).matches("(\\d{3} ){4}\\d{3}\ncold=1.000000 hot=1.000000\n");
  }

  @Test
  void theFolderIsTheSameAtAnyRankCountAndReplacesAnEarlierSplit() throws IOException {
    String options = "-k 4 --ghost-layers 2 --weights copper=3 --ranks ";
    assertThat(split(PLATE, "one", options + 1).err()).isEmpty();
    Map<String, String> alone = contents(folder.resolve("one"));
    assertThat(alone).hasSize(9).containsKeys("mesh.pvtu", "part-0.vtu", "part-3.json");
    assertThat(split(PLATE, "many", "-k 12").status()).isZero();
    for (int ranks : new int[] {3, 7}) {
      assertThat(split(PLATE, "many", options + ranks).status()).isZero();
      assertThat(contents(folder.resolve("many")).equals(alone)).as("on %d ranks", ranks).isTrue();
    }
  }

  /** Solvers read these files, so version 1 of the JSON must stay as it is. */
  @Test
  void aSmallSplitIsAsItsFixture() throws IOException {
    Path mesh =
        Files.writeString(
            folder.resolve("two.msh"),
            """
            $MeshFormat
            2.2 0 8
            $EndMeshFormat
            $PhysicalNames
            1
            1 4 "<in> \\ "let""
            $EndPhysicalNames
            $Nodes
            4
            1 0 0 0
            2 1 0 0
            3 1 1 0
            4 0 1 0
            $EndNodes
            $Elements
            4
            1 1 2 4 1 4 1
            2 2 2 0 1 1 2 3
            3 2 2 5 1 1 3 4
            4 2 2 6 1 1 3 4
            $EndElements
            $Periodic
            1
            0 2 1
            1
            2 1
            $EndPeriodic
            """);
    assertThat(split(mesh.toString(), "parts", "-k 2 --method block").status()).isZero();
    assertThat(folder.resolve("parts/part-1.json"))
        .hasSameTextualContentAs(Path.of("src/test/resources/split-1.json"));
    assertThat(split(mesh.toString(), "parts", "-k 3").status()).isZero();
    assertThat(contents(folder.resolve("parts"))).hasSize(7);
  }

  @Test
  void aBadCallLeavesNoFolder() throws IOException {
    Path graph = Files.writeString(folder.resolve("a.graph"), "2 1\n2\n1\n");
    Result.assertRefused(
        split(graph.toString(), "parts", "-k 2"), "is not a mesh from Gmsh, VTK or Exodus");
    Result.assertRefused(split(PLATE, "parts", "-k 2 --ghost-layers -1"), "at least 0");
    Result.assertRefused(split(PLATE, "a.graph/parts", "-k 2"), "a file is in the way");
    Result.assertRefused(
        split(PLATE, "", "-k 2 --vtu " + folder.resolve("part-0.vtu")),
        "is one of the split's own files");
    assertThat(contents(folder)).containsOnlyKeys("a.graph");
  }
}
