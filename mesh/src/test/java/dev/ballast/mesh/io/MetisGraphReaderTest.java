package dev.ballast.mesh.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.mesh.ObjectSet;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class MetisGraphReaderTest {
  /** A path of three vertices, with one isolated vertex inside it and one after. */
  private static final String PATH = "5 2\n2\n1 4\n\n2\n\n";

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({
    "'', 0",
    "0, 0",
    "000 0, 0",
    "1, 0",
    "001, 0",
    "10, 1",
    "010 0, 1",
    "11 1, 1",
    "011 3, 3",
    "100, 0",
    "101, 0",
    "110 2, 2",
    "111, 1"
  })
  void readsBackARandomGraphInEveryFormat(String format, int weightCount) throws IOException {
    int digits = format.isEmpty() ? 0 : Integer.parseInt(format.split(" ", -1)[0]);
    Random random = new Random(format.hashCode());
    int vertices = 10_000; // Several of the scanner's buffers.
    int[] sizes = digits >= 100 ? random.ints(vertices, 0, 99).toArray() : null;
    double[][] weights = new double[weightCount][];
    Arrays.setAll(weights, kind -> random.longs(vertices, 0, 1L << 40).asDoubleStream().toArray());
    int[] offsets = new int[vertices + 1];
    Arrays.setAll(offsets, v -> v == 0 ? 0 : offsets[v - 1] + 2 * random.nextInt(3));
    long[] neighbours = new long[offsets[vertices]];
    double[] edgeWeights =
        digits % 10 == 1 ? random.ints(neighbours.length, 1, 99).asDoubleStream().toArray() : null;

    StringBuilder text = new StringBuilder(vertices + " " + neighbours.length / 2 + " " + format);
    for (int vertex = 0; vertex < vertices; vertex++) {
      text.append(random.nextInt(9) == 0 ? "\n% 1 2\n" : "\n");
      text.append(sizes == null ? "" : sizes[vertex] + " ");
      for (double[] kind : weights) {
        text.append((long) kind[vertex]).append(' ');
      }
      for (int at = offsets[vertex]; at < offsets[vertex + 1]; at++) {
        neighbours[at] = (vertex + random.nextLong(1, vertices)) % vertices;
        text.append(neighbours[at] + 1).append(' ');
        text.append(edgeWeights == null ? "" : (int) edgeWeights[at] + " ");
      }
    }

    ObjectSet graph = read(text + "\n");
    assertThat(graph.ids()).isEqualTo(LongStream.range(0, vertices).toArray());
    assertThat(graph.migrationSizes()).isEqualTo(sizes);
    assertThat(graph.weights()).containsExactly(weights);
    assertThat(graph.offsets()).isEqualTo(offsets);
    assertThat(graph.neighbours()).isEqualTo(neighbours);
    assertThat(graph.edgeWeights()).isEqualTo(edgeWeights);
    assertThat(warnings).isEmpty();
  }

  @Test
  void aFileAsPeopleSaveItGivesTheSameGraph() throws IOException {
    for (String text :
        List.of(
            PATH,
            PATH.replace("\n", "\r\n"),
            PATH.replace("\n", "\r"),
            PATH.replace(" ", "\t").replace("\n", " \n"),
            "\uFEFF\n% title\n" + PATH + "\n\n% end",
            PATH.replace("2\n", "2 % remark\n  # remark\n"),
            PATH.substring(0, PATH.length() - 1))) {
      ObjectSet graph = read(text);
      assertThat(graph.offsets()).as(text).containsExactly(0, 1, 3, 3, 4, 4);
      assertThat(graph.neighbours()).as(text).containsExactly(1, 0, 3, 1);
    }
    assertThat(warnings).isEmpty();
  }

  @Test
  void aBlankLineIsNoVertexWhereVerticesHaveWeights() throws IOException {
    assertThat(read("2 1 10\n\n0.5 2\n\n7 1").weights()).containsExactly(new double[] {0.5, 7});
  }

  @Test
  void anEdgeListedFromOneEndLoadsAsListed() throws IOException {
    assertThat(read("3 2\n2\n3\n\n").neighbours()).containsExactly(1, 2);
    assertThat(read("3 1\n2 3\n1\n\n").neighbours()).containsExactly(1, 2, 0);
    assertThat(warnings).hasSize(2).allMatch(line -> line.contains("g: the header promises"));
  }

  @Test
  void aSelfLoopIsDroppedWithItsWeight() throws IOException {
    ObjectSet graph = read("2 1 1\n1 9 2 5\n1 5\n");
    assertThat(graph.neighbours()).containsExactly(1, 0);
    assertThat(graph.edgeWeights()).containsExactly(5, 5);
    assertThat(warnings).singleElement().asString().endsWith("dropped 1 self-loop");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          % only/                | :2: the file is empty
          solid cube/            | :1: expected the number of vertices
          2/2/1/                 | :1: expected the number of edges
          0 0/                   | :1: the graph has no vertices
          2 1 200/2/1/           | :1: the format is 200
          2 1 1000/2/1/          | :1: the format is 1000
          2 1 0 2/2/1/           | :1: the header gives a number of vertex weights
          2 1 10 1 1/1 2/1 1/    | :1: expected the end of the line
          250000001 1/2/1/       | :1: the header promises 250000001 vertices, more than the limit
          2 9000000000000000000/ | :1: the header promises 9000000000000000000 edges, more than the
          2 1 10 1025/           | :1: the header promises 1025 weights a vertex, more than the
          1000 1/2/1/            | :1: the header promises 1000 vertices and 1 edges, more than a
          2 1000/2/1/            | :1: the header promises 2 vertices and 1000 edges, more than a
          2 1 10 500/1 2/1 1/    | more than a file of this size can hold
          2 3/2/1/               | promises 3 edges, each listed from both ends, but the lines list 2
          3 2/2/1 3/             | :4: the file ends after 2 of 3 vertices; is it cut off?
          4 1/2/1/               | :4: the file ends after 2 of 4 vertices; one without neighbours
          2 1//2/1/              | :4: there are more vertices than the header's 2; a blank line
          2 1/0/1/               | :2: vertex 1 has the neighbour 0, but vertices run from 1 to 2
          2 1/2/4294967297/      | :3: vertex 2 has the neighbour 4294967297
          2 1/2/1.0/             | :3: expected a neighbour, but found '1.0'
          2 1 1/2/1 1/           | :2: expected an edge weight, but found the end of the line
          2 1 1/2 -1/1 -1/       | :2: the weight -1.0 is negative
          2 1 10 2/1 1 2/1/      | :3: expected a vertex weight
          2 1 100/3000000000 2/1 | :2: the number 3000000000 is too large for a vertex size
          """)
  void aBadFileIsRefusedWithItsLineAndCause(String text, String message) {
    assertThatThrownBy(() -> read(text.replace('/', '\n')))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {PATH, "2 1 111 2\n1 2 3 2 4\n5 6 7 1 4\n"})
  void aMutatedFileGivesAGraphOrAClearError(String text) throws IOException {
    Mutations.check(
        folder.resolve("g"),
        text.getBytes(UTF_8),
        file -> {
          ObjectSet graph = MeshFiles.readGraph(file, warnings::add);
          assertThat(LongStream.of(graph.neighbours()))
              .allMatch(id -> id >= 0 && id < graph.size());
        });
  }

  @Test
  void meshesAndGraphsAreToldApart() throws IOException {
    Path gzipped = folder.resolve("path.GZ");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(gzipped))) {
      out.write(PATH.getBytes(UTF_8));
    }
    assertThat(((ObjectSet) MeshFiles.readAny(gzipped, warnings::add)).size()).isEqualTo(5);

    Path byName = Files.writeString(folder.resolve("path.MSH"), PATH);
    assertThatThrownBy(() -> MeshFiles.readAny(byName, warnings::add))
        .hasMessageContaining("expected $MeshFormat");
    Path byText = Files.writeString(folder.resolve("old"), "\n$MeshFormat\n4 0 8\n");
    assertThatThrownBy(() -> MeshFiles.readAny(byText, warnings::add))
        .hasMessageContaining(":3: Gmsh format 4");
  }

  private ObjectSet read(String text) throws IOException {
    return MeshFiles.readGraph(Files.writeString(folder.resolve("g"), text), warnings::add);
  }
}
