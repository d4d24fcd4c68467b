package dev.ballast.cli;

import static dev.ballast.cli.Result.assertRefused;
import static dev.ballast.cli.Result.fields;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluateCommandTest {
  private static final String PATH_OF_FOUR = "4 3\n2\n1 3\n2 4\n3\n";

  @TempDir Path folder;

  private Result evaluate(String parts, String... options) throws IOException {
    Stream<String> words =
        Stream.of("evaluate", write("path.graph", PATH_OF_FOUR), write("parts", parts));
    return Result.of(Stream.concat(words, Stream.of(options)).toArray(String[]::new));
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "3", "6"})
  void scoresAPartitionWorkedByHand(String ranks) throws IOException {
    Result result = evaluate("0\n1\n0\n0\n", "--json", "--ranks", ranks);
    assertThat(result.status()).isZero();
    assertThat(fields(result.out()))
        .containsAllEntriesOf(
            Map.of(
                "objects", "4",
                "parts", "2",
                "imbalance", "1.5",
                "toleranceMet", "false",
                "edges", "3",
                "edgeCut", "2",
                "commVolume", "3",
                "disconnectedParts", "1"))
        .containsKey("timers")
        .doesNotContainKeys("method", "movedObjects");
    assertThat(result.err()).contains("above the tolerance of 1.03").hasLineCount(1);
  }

  @Test
  void takesAPartCountWeightsAndATolerance() throws IOException {
    String weights = write("weights", "1\n3\n1\n1\n");
    Result result =
        evaluate("0\n1\n0\n0\n", "-k", "4", "--weights", weights, "--tolerance", "2", "--json");
    assertThat(fields(result.out()))
        .containsAllEntriesOf(
            Map.of("imbalance", "2.0", "emptyParts", "2", "toleranceMet", "true"));
    assertThat(result.err()).isEmpty();
  }

  @Test
  void warnsOfPartsThatCountFromOne() throws IOException {
    assertThat(evaluate("1\n1\n2\n2\n").err()).contains("counts from 1");
  }

  @Test
  void refusesAPartitionThatDoesNotFit() throws IOException {
    assertRefused(
        evaluate("0\n# note\n1\n2\n0\n", "-k", "2"), "parts:4: part 2 is not from 0 to 1");
    assertRefused(evaluate("0\n1\n"), "ends after 2 of 4 parts");
    assertRefused(evaluate("0\n1\n-1\n0\n"), "parts:3:");
    assertRefused(evaluate("0\n1\n2000000000\n0\n"), "parts has part 2000000000: parts is");
    assertRefused(evaluate("0\n0\n0\n0\n", "-k", "0"), "-k must be at least 1");
  }

  @Test
  void neverWritesOverThePartition() throws IOException {
    Path parts = folder.resolve("parts");
    assertRefused(evaluate("0\n0\n1\n1\n", "--vtu", parts.toString()), "it is also an input");
    assertThat(parts).hasContent("0\n0\n1\n1\n");
  }
}
