package dev.ballast.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.io.InputFiles;
import dev.ballast.mesh.io.Mutations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads what VTK itself writes. */
class VtkEncodingsTest {
  @TempDir static Path folder;
  private static List<String> cells;

  @BeforeAll
  static void write() throws IOException, InterruptedException {
    assumeTrue(
        Files.isExecutable(Path.of("/usr/bin/python3"))
            && new ProcessBuilder("/usr/bin/python3", "-c", "import vtkmodules").start().waitFor()
                == 0,
        "python3-vtk9 is not installed");
    Process python =
        new ProcessBuilder(
                "/usr/bin/python3", "src/test/resources/write_grids.py", folder.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    cells = python.inputReader().lines().toList();
    assertThat(python.waitFor()).isZero();
  }

  private static List<String> read(Path file) throws IOException {
    Mesh mesh =
        InputFiles.local()
            .withWeightArrays("cost (s)")
            .withWarnings(
                warning ->
                    assertThat(warning)
                        .containsPattern("left out the cell data ('a label', )?'velocity';"))
            .readMesh(file);
    int[] tags = new int[mesh.elementCount()];
    mesh.tags()
        .forEach(
            tag ->
                Arrays.stream(mesh.elementsTagged(tag)).forEach(cell -> tags[cell] = tag.number()));
    return IntStream.range(0, tags.length)
        .mapToObj(
            cell ->
                mesh.shape(cell)
                    + " "
                    + tags[cell]
                    + " "
                    + mesh.weights().get(0)[cell]
                    + IntStream.range(0, 3 * mesh.elementNodeCount(cell))
                        .mapToObj(
                            at -> " " + mesh.coordinate(mesh.elementNode(cell, at / 3), at % 3))
                        .collect(Collectors.joining()))
        .toList();
  }

  @Test
  void everyEncodingGivesTheSameMesh() throws IOException {
    try (Stream<Path> listed = Files.list(folder)) {
      List<Path> files = listed.toList();
      assertThat(files).hasSize(68);
      for (Path file : files) {
        assertThat(read(file)).as(file.toString()).isEqualTo(cells);
      }
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Raw-LZ4-UInt32-LittleEndian.vtu",
        "Raw-LZMA-UInt64-BigEndian.vtu",
        "42-Binary.vtk",
        "51-Binary.vtk",
        "51-ASCII.vtk"
      })
  void aMutatedFileGivesAMeshOrAClearError(String name, @TempDir Path scratch) throws IOException {
    Mutations.checkLarge(
        scratch.resolve(name),
        Files.readAllBytes(folder.resolve(name)),
        file -> InputFiles.local().withWarnings(warning -> {}).read(file));
  }
}
