package dev.ballast.cli;

import static dev.ballast.cli.Result.fields;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LabellingTest {
  private static final String STAR = "4 3\n2\n1 3 4\n2\n2\n";

  @TempDir Path folder;

  private Result run(String command, String name, String text, String... options)
      throws IOException {
    String input = Files.writeString(folder.resolve(name), text).toString();
    return Result.of(
        Stream.concat(
                Stream.of(command, input, "-o", folder.resolve("out").toString()),
                Stream.of(options))
            .toArray(String[]::new));
  }

  private List<String> written() throws IOException {
    return Files.readAllLines(folder.resolve("out"));
  }

  @ParameterizedTest
  @CsvSource({"colour,1", "color,3"})
  void coloursAStarAtBothDistances(String command, String ranks) throws IOException {
    Result result = run(command, "star.graph", STAR, "--ranks", ranks, "--json");
    assertThat(fields(result.out()))
        .containsAllEntriesOf(
            Map.of(
                "objects", "4", "distance", "1", "colours", "2", "smallest", "1", "largest", "3"));
    assertThat(written()).containsExactly("1", "0", "1", "1");
    assertThat(result.err()).isEmpty();
    assertThat(run(command, "star.graph", STAR, "--ranks", ranks, "--distance", "2").out())
        .contains("colours      4");
    assertThat(written()).containsExactlyInAnyOrder("0", "1", "2", "3");
  }

  @Test
  void evensOutTheClassesIfAsked() throws IOException {
    assertThat(fields(run("colour", "pair.graph", "6 1\n2\n1\n\n\n\n\n", "--even", "--json").out()))
        .containsEntry("largest", "3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "3"})
  void ordersARingAndCountsItsFactor(String ranks) throws IOException {
    Result result =
        run("order", "ring.graph", "5 5\n2 5\n1 3\n2 4\n3 5\n4 1\n", "--ranks", ranks, "--json");
    assertThat(fields(result.out()))
        .containsAllEntriesOf(Map.of("nonzeros", "7", "operations", "6"));
    assertThat(written()).containsExactlyInAnyOrder("0", "1", "2", "3", "4");
  }

  @Test
  void theFileGivesEachVertexsPositionAndNotTheInverse() throws IOException {
    run(
        "order",
        "star.graph",
        "200 199\n"
            + IntStream.rangeClosed(2, 200)
                .mapToObj(leaf -> leaf + " ")
                .collect(Collectors.joining())
            + "\n1".repeat(199));
    assertThat(written().get(0)).isEqualTo("199");
  }

  @ParameterizedTest
  @ValueSource(strings = {"colour", "order"})
  void saysWhatItCannotUse(String command) throws IOException {
    Result points = run(command, "points.xyz", "0 0\n1 1\n");
    assertThat(points.status()).isEqualTo(2);
    assertThat(points.err()).contains("has no neighbours").hasLineCount(1);
    assertThat(folder.resolve("out")).doesNotExist();
    assertThat(run(command, "weighed.graph", "2 1 10\n5 2\n7 1\n").err()).contains("play no part");
    assertThat(run(command, "edges.graph", "2 1 1\n2 5\n1 5\n").err()).contains("play no part");
    assertThat(
            run(
                    command,
                    "wide.mtx",
                    "%%MatrixMarket matrix coordinate real general\n1 2 1\n1 2 0.5\n")
                .err())
        .contains("not a square matrix");
    assertThat(
            run(
                    command,
                    "pair.mtx",
                    "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 0.5\n")
                .err())
        .isEmpty();
  }

  @Test
  void refusesOtherDistances() throws IOException {
    assertThat(run("colour", "star.graph", STAR, "--distance", "3").err())
        .contains("must be 1 or 2");
  }
}
