package dev.ballast.cli;

import static dev.ballast.cli.Result.assertRefused;
import static dev.ballast.cli.Result.fields;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code ballast partition} on METIS graphs. */
@Timeout(120)
class PartitionGraphTest {
  /** Two triangles, of the odd and of the even vertices, joined by an edge from 1 to 2. */
  private static final String TRIANGLES = "6 7\n2 3 5\n1 4 6\n1 5\n2 6\n1 3\n2 4\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"rcb", "rib", "hsfc"})
  void aGeometricMethodIsRefused(String method) throws IOException {
    assertRefused(
        partition(TRIANGLES, "--method", method, "--ranks", "8"),
        "g.graph has no coordinates, which --method " + method + " needs");
    assertThat(folder.resolve("parts")).doesNotExist();
  }

  @Test
  void aMethodThatGoesByOrderNeedsNoCoordinates() throws IOException {
    Result result = partition(TRIANGLES, "--method", "block", "--json");
    assertThat(parts()).isEqualTo("000111");
    assertThat(fields(result.out())).containsEntry("edgeCut", "4").doesNotContainKey("preset");
  }

  @Test
  void anyMethodReportsTheWeightedCut() throws IOException {
    Result result = partition("2 1 1\n2 2.5\n1 2.5\n", "--method", "block", "--json");
    assertThat(fields(result.out())).containsEntry("edgeCut", "2.5");
  }

  @Test
  void aBadGraphIsRefusedWithItsLine() throws IOException {
    assertRefused(partition("2 1\n2\n3\n", "--ranks", "3"), "g.graph:3: vertex 2 has the");
  }

  /** Divides a graph in two. */
  private Result partition(String graph, String... options) throws IOException {
    return Result.ofPartition(
        Files.writeString(folder.resolve("g.graph"), graph),
        folder.resolve("parts"),
        Stream.concat(Stream.of("-k", "2"), Stream.of(options)).toArray(String[]::new));
  }

  private String parts() throws IOException {
    return String.join("", Files.readAllLines(folder.resolve("parts")));
  }
}
