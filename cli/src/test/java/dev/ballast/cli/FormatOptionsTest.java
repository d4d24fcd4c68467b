package dev.ballast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatOptionsTest {
  /** Four quadrilaterals in a row. */
  private static final String STRIP =
      """
 # vtk DataFile Version 3.0
 strip
 ASCII
 DATASET UNSTRUCTURED_GRID
 POINTS 10 float
 0 0 0  1 0 0  2 0 0  3 0 0  4 0 0  0 1 0  1 1 0  2 1 0  3 1 0  4 1 0
 CELLS 4 20
 4 0 1 6 5  4 1 2 7 6  4 2 3 8 7  4 3 4 9 8
 CELL_TYPES 4
 9 9 9 9
 CELL_DATA 4
 FIELD arrays 2
 cost 1 4 double
 3 1 1 1
 stuff 1 4 int
 1 1 1 2
 """;

  @TempDir Path folder;

  private Result partition(Path input, String options) {
    return Result.ofPartition(
        input, folder.resolve("parts"), ("-k 2 --method block " + options).split(" "));
  }

  private String partsOf(Path input, String options) throws IOException {
    Result result = partition(input, options);
    assertThat(result.status()).as(result.err()).isZero();
    return String.join("", Files.readAllLines(folder.resolve("parts")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "3"})
  void cellArraysGiveWeightsAndTags(String ranks) throws IOException {
    Path strip = Files.writeString(folder.resolve("strip.vtk"), STRIP);
    assertThat(partsOf(strip, "--ranks " + ranks)).isEqualTo("0011");
    assertThat(partsOf(strip, "--weight-array cost --ranks " + ranks)).isEqualTo("0111");
    assertThat(partsOf(strip, "--tag-array stuff --weights 2=3 --ranks " + ranks))
        .isEqualTo("0001");
    Result.assertRefused(partition(strip, "--weight-array price --ranks " + ranks), "'cost'");
    Result.assertRefused(partition(strip, "--tag-array kind --ranks " + ranks), "'stuff'");
  }

  @Test
  void anArrayThatCannotServeIsRefusedWithTheWayOut() throws IOException {
    Path strip =
        Files.writeString(
            folder.resolve("strip.vtk"),
            STRIP
                + "VECTORS wind float\n"
                + "0 ".repeat(12)
                + "\nPOINT_DATA 10\nSCALARS heat float\nLOOKUP_TABLE default\n"
                + "0 ".repeat(10));
    Result.assertRefused(partition(strip, "--weights cost"), "use --weight-array");
    Result.assertRefused(
        partition(strip, "--weight-array wind"), "must hold one number for each cell");
    Result.assertRefused(partition(strip, "--weight-array heat"), "only point data");
  }

  @Test
  void xmlUnderALegacyNameGivesAWarning() throws IOException {
    Path strip = Files.writeString(folder.resolve("strip.vtk"), STRIP);
    assertThat(partition(strip, "--vtu " + folder.resolve("a.vtk")).err()).contains("ends in .vtu");
    assertThat(partition(strip, "--vtu " + folder.resolve("a.vtu")).err())
        .doesNotContain("ends in .vtu");
  }

  @Test
  void aFormatCanBeNamed() throws IOException {
    Path path = Files.writeString(folder.resolve("path.txt"), "4 3\n2\n1 3\n2 4\n3\n");
    Result.assertRefused(partition(path, ""), "--format");
    assertThat(partsOf(path, "--format metis")).isEqualTo("0011");
    Result.assertRefused(partition(path, "--format abaqus"), "matrix-market");
    Result.assertRefused(partition(path, "--format metis --tag-array a"), "only a VTK file");
  }

  @Test
  void aSplitCanBeSplitAgain() throws IOException {
    Path first = folder.resolve("first");
    Path second = folder.resolve("second");
    String plate = "../examples/meshes/plate.msh.gz";
    assertThat(Result.of("split", plate, "-k", "3", "-o", first.toString()).status()).isZero();
    Result again =
        Result.of(
            "split", first.resolve("mesh.pvtu").toString(), "-k", "3", "-o", second.toString());
    assertThat(again.status()).as(again.err()).isZero();
    for (int part = 0; part < 3; part++) {
      assertThat(second.resolve("part-" + part + ".vtu"))
          .hasSameBinaryContentAs(first.resolve("part-" + part + ".vtu"));
    }
  }

  @Test
  void noOutputReplacesAPieceOfTheInput() throws IOException {
    assertThat(
            Result.of(
                    "split", "../examples/meshes/plate.msh.gz", "-k", "2", "-o", folder.toString())
                .status())
        .isZero();
    Path index = Files.move(folder.resolve("mesh.pvtu"), folder.resolve("other.pvtu"));
    Result.assertRefused(
        partition(index, "--vtu " + folder.resolve("part-1.vtu")), "also an input");
    Result.assertRefused(
        Result.of("split", index.toString(), "-k", "2", "-o", folder.toString()),
        "would replace the input");
  }
}
