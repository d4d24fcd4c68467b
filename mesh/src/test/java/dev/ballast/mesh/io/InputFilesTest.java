package dev.ballast.mesh.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.input.OpenFile;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.engine.Group;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputFilesTest {
  private static final int VERTICES = 30_000;

  @TempDir Path folder;

  private static String ring() {
    return IntStream.range(0, VERTICES)
        .mapToObj(
            vertex ->
                ((vertex + 1) % VERTICES + 1) + " " + (Math.floorMod(vertex - 1, VERTICES) + 1))
        .collect(Collectors.joining("\n", VERTICES + " " + VERTICES + "\n", "\n"));
  }

  /** Reads a file on three ranks, each by the path given, and returns what rank 0 has sent. */
  private static long bytesSentByRoot(IntFunction<Path> pathOnRank) {
    long[] sent = new long[3];
    Ranks.run(
        sent.length,
        comm -> {
          ObjectSet share =
              (ObjectSet)
                  InputFiles.on(comm)
                      .with(new OpenFile.Grain(1000, 0))
                      .read(pathOnRank.apply(comm.rank()));
          sent[comm.rank()] = Group.of(comm).endpoint().bytesSent();
          assertThat(share.size()).isEqualTo(VERTICES / 3);
          assertThat(share.neighbours()[0]).isEqualTo(comm.rank() * VERTICES / 3 + 1);
        });
    return sent[0];
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void ranksThatSeeAFileReadTheirOwnBytesAndOthersAreSentTheirs(String lineEnd) throws IOException {
    Path file = Files.writeString(folder.resolve("a.graph"), ring().replace("\n", lineEnd));
    Path stale =
        Files.writeString(
            folder.resolve("b.graph"), ring().replace("\n2 ", "\n3 ").replace("\n", lineEnd));
    long streamed = bytesSentByRoot(rank -> rank == 0 ? file : folder.resolve("missing"));
    assertThat(bytesSentByRoot(rank -> file)).isLessThan(streamed / 5);
    assertThat(bytesSentByRoot(rank -> rank == 1 ? stale : file)).isGreaterThan(streamed / 2);
    Outcomes.assertAlike(file, 5);
  }

  @Test
  void aCommentOrAFaultFarIntoAFileGivesWhatOneRankFinds() throws IOException {
    for (String line : List.of("% remark\n20001 19999", "20001 x", "", "20001 19999 20000")) {
      Outcomes.assertAlike(
          Files.writeString(
              folder.resolve("a.graph"), ring().replace("\n20001 19999\n", "\n" + line + "\n")),
          4);
    }
  }

  @Test
  void valuesFollowTheRanksOwnCounts() throws IOException {
    Path values = Files.writeString(folder.resolve("values"), "part\n0\n1\n2\n3\n4\n");
    Path pairs = Files.writeString(folder.resolve("pairs"), "0 5\n1 6\n2 7\n3 8\n-1 9\n");
    Ranks.run(
        3,
        comm -> {
          InputFiles files = InputFiles.on(comm).with(Outcomes.FINE);
          int[] expected =
              List.of(new int[0], new int[] {0, 1, 2, 3}, new int[] {4}).get(comm.rank());
          int count = expected.length;
          assertThat(files.readParts(values, count, 5)).isEqualTo(expected);
          assertThat(files.readFixedParts(values, count, 5)).isEqualTo(expected);
          assertThat(files.readGroups(values, count))
              .isEqualTo(Arrays.stream(expected).asLongStream().toArray());
          assertThat(files.readWeights(values, count))
              .containsExactly(Arrays.stream(expected).asDoubleStream().toArray());
          ObjectSet placed =
              files.readCoordinates(pairs, ObjectSet.builder(new long[count]).build());
          assertThat(placed.dimensions()).isEqualTo(2);
          assertThat(placed.coordinates()).hasSize(2 * count);
          assertThatThrownBy(() -> files.readWeights(pairs, count))
              .isInstanceOf(FileFormatException.class)
              .hasMessageEndingWith(":5: the weight -1.0 is negative");
          assertThatThrownBy(() -> files.readParts(values, count + 1, 5))
              .hasMessageContaining("ends after 5 of 8 parts");
        });
  }

  @Test
  void aNamedFormatOutranksTheExtension() throws IOException {
    Path file = Files.writeString(folder.resolve("a.txt"), "2 1\n2\n1\n");
    assertThatThrownBy(() -> InputFiles.local().read(file)).hasMessageContaining("--format");
    assertThat(((ObjectSet) InputFiles.local().withFormat(Format.METIS).read(file)).neighbours())
        .containsExactly(1, 0);
    for (Format format : List.of(Format.GMSH, Format.VTK, Format.EXODUS, Format.MATRIX_MARKET)) {
      assertThatThrownBy(() -> InputFiles.local().withFormat(format).read(file))
          .isInstanceOf(FileFormatException.class);
    }
  }

  @Test
  void everyRankHearsOfAMissingFileOrOfOptionsThatDiffer() {
    Path missing = folder.resolve("missing.msh");
    assertThatThrownBy(() -> MeshFiles.readMesh(missing)).isInstanceOf(NoSuchFileException.class);
    Ranks.run(
        2,
        comm -> {
          assertThatThrownBy(() -> InputFiles.on(comm).read(missing))
              .isInstanceOf(IOException.class)
              .hasMessage("cannot read " + missing + ": no such file or folder");
          assertThatThrownBy(
                  () -> InputFiles.on(comm).withTagArray("a" + comm.rank()).read(missing))
              .hasMessageContainingAll("a0", "a1");
        });
  }

  @Test
  void aTitleAndUnitsAboveWeightsAreSkippedOrNamed() throws IOException {
    List<String> warnings = new ArrayList<>();
    InputFiles files = InputFiles.local().withWarnings(warnings::add);
    Path file = folder.resolve("cost.csv");
    assertThat(files.readWeights(Files.writeString(file, "Cost of cells\n\ncost\nms\n1.5\n2\n"), 2))
        .containsExactly(new double[] {1.5, 2});
    assertThat(warnings).singleElement().asString().contains("above line 5");
    for (String above : List.of("Run 5\n", "cost\n[ms]\n")) {
      assertThatThrownBy(() -> files.readWeights(Files.writeString(file, above + "1.5\n2\n"), 2))
          .hasMessageEndingWith("if that is a title or a row of units, start it with #");
    }
  }
}
