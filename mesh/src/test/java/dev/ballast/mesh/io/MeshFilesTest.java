package dev.ballast.mesh.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.ballast.mesh.Mesh;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MeshFilesTest {
  /** Tags have gaps and no order, and lines come both before and after the surfaces. */
  private static final String CLEAN =
      """
      $MeshFormat
      4.1 0 8
      $EndMeshFormat
      $Nodes
      2 5 3 9000000000
      0 1 0 2
      70
      3
      0 0 0
      1.5 0 0
      2 1 1 3
      9000000000
      12
      8
      1.5 1e0 0 0.5 0.5
      0 1 0 0.1 0.2
      3 0.5 -0.25 0.3 0.4
      $EndNodes
      $Elements
      4 4 1 9
      1 1 1 1
      1 70 3
      2 1 3 1
      9 70 3 9000000000 12
      1 2 1 1
      2 12 70
      2 2 2 1
      4 3 8 9000000000
      $EndElements
      """;

  private static final List<String> ELEMENTS =
      List.of(
          "0 QUADRILATERAL [70, 3, 9000000000, 12] at [0.75, 0.5, 0.0]",
          "1 TRIANGLE [3, 8, 9000000000] at [2.0, 0.5, " + -0.25 / 3 + "]");

  @TempDir Path folder;

  static Stream<String> spellings() {
    return Stream.of(
        CLEAN,
        CLEAN.strip(),
        "\uFEFF" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", " \t"),
        CLEAN.replace("\n", " \n\n  "),
        CLEAN.replace("70\n3\n", "70 3\n"),
        "$Comments\nno $Nodes here\n$Nodes\n$EndComments\n" + CLEAN,
        CLEAN.replace("$Elements", "$Mine\n" + "x".repeat(200_000) + "\n$EndMine\n$Elements"),
        CLEAN.replace("$Elements", "a stray remark\n$Elements"),
        CLEAN.replace("4 4 1 9\n", "5 4 1 9\n3 1 4 0\n"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("spellings")
  void everySpellingGivesTheSameMesh(String text) throws IOException {
    assertThat(describe(read("a.msh", text.getBytes(UTF_8)))).isEqualTo(ELEMENTS);
    assertThat(describe(read("A.MSH.GZ", gzip(text)))).isEqualTo(ELEMENTS);
    Outcomes.assertAlikeAtAnyRankCount(folder.resolve("a.msh"));
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments("4.1 0 8", "4 0 8", "2: Gmsh format 4.0 is not supported; convert it"),
        arguments("$MeshFormat\n", "solid cube\n", "1: expected $MeshFormat"),
        arguments("4 4 1 9", "4 2000000000 1 9", "20: the header promises 2000000000 elements"),
        arguments("2 5 3", "2 2000000000 3", "5: the header promises 2000000000 nodes"),
        arguments(
            "4 4 1 9", "4 5 1 9", "28: the header promises 5 elements, but the blocks hold 4"),
        arguments("2 2 2 1", "2 2 2 2000000000", "27: the block has 2000000000 entries"),
        arguments("2 2 2 1", "2 2 34 1", "27: element type 34 is not supported"),
        arguments("4 3 8 9", "4 3 5 9", "28: the element uses node 5, which has not been defined"),
        arguments("4 3 8 9000000000", "4 3 8", "28: expected a node tag, but found the end of the"),
        arguments("4 3 8 9", "4 3 8 12 9", "28: expected the end of the line"),
        arguments(
            "4 3 8 9", "4 3 8 9999999999", "28: the number '9999999999000000000' is too large"),
        arguments("12\n8\n", "12\n70\n", "14: node 70 is defined twice"),
        arguments("1.5 0 0", "1,5 0 0", "10: expected an x coordinate, but found '1,5'"),
        arguments("1.5 0 0", "1.5 nan 0", "10: expected a y coordinate, but found 'nan'"),
        arguments("1.5 0 0", "1.5 0 1e999", "10: the number '1e999' is too large"),
        arguments("$EndNodes", "$EndNode", "18: expected $EndNodes"),
        arguments("Elements", "Other", "30: the file has no line, surface or volume elements"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void anErrorNamesFileLineAndCause(String good, String bad, String message) {
    for (String lineEnd : List.of("\n", "\r\n")) {
      byte[] text = CLEAN.replace(good, bad).replace("\n", lineEnd).getBytes(UTF_8);
      assertThatThrownBy(() -> read("a.msh", text))
          .isInstanceOf(FileFormatException.class)
          .hasMessageStartingWith(folder.resolve("a.msh") + ":" + message);
    }
  }

  @Test
  void aWrongEncodingIsNamed() {
    assertThatThrownBy(() -> read("a.msh", CLEAN.getBytes(UTF_16))).hasMessageContaining("UTF-8");
    assertThatThrownBy(() -> read("a.gz", CLEAN.getBytes(UTF_8)))
        .hasMessageContaining("not gzipped");
  }

  @Test
  void aFileCutOffAnywhereIsRefused() throws IOException {
    for (String name : List.of("a.msh", "a.msh.gz")) {
      byte[] whole = name.endsWith(".gz") ? gzip(CLEAN) : CLEAN.strip().getBytes(UTF_8);
      for (int length = 0; length < whole.length; length++) {
        byte[] start = Arrays.copyOf(whole, length);
        assertThatThrownBy(() -> read(name, start))
            .isInstanceOf(FileFormatException.class)
            .hasMessageMatching(".*" + name + ":\\d+: .+");
      }
    }
  }

  @Test
  void numbersAreReadExactlyAcrossBufferBoundaries() throws IOException {
    Random random = new Random(2);
    double[] values =
        random.doubles(30_000).map(value -> Math.scalb(value, random.nextInt(400) - 200)).toArray();
    String text =
        Arrays.stream(values).mapToObj(Double::toString).collect(Collectors.joining("\r\n"));
    assertThat(weights(text, values.length)).isEqualTo(values);
  }

  @Test
  void weightsMayHaveCommentsAndBlankLines() throws IOException {
    assertThat(weights("\uFEFF# cost\r\n1\r\n\r\n 2.5 % wall\r\n0", 3)).containsExactly(1, 2.5, 0);
  }

  @Test
  void badWeightsAreRefused() {
    assertThatThrownBy(() -> weights("1\n2", 3))
        .hasMessageContaining(":2: the file ends after 2 of");
    assertThatThrownBy(() -> weights("1\n2\n3", 2)).hasMessageContaining(":3: there are more");
    assertThatThrownBy(() -> weights("1\n-2", 2))
        .hasMessageContaining(":2: the weight -2.0 is neg");
    assertThatThrownBy(() -> weights("1 2", 2)).hasMessageContaining(":1: expected the end of");
  }

  private Mesh read(String name, byte[] content) throws IOException {
    return MeshFiles.readMesh(Files.write(folder.resolve(name), content));
  }

  private double[] weights(String text, int count) throws IOException {
    return MeshFiles.readWeights(Files.writeString(folder.resolve("weights"), text), count);
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private static List<String> describe(Mesh mesh) {
    List<String> elements = new ArrayList<>();
    for (int element = 0; element < mesh.elementCount(); element++) {
      List<Long> nodes = new ArrayList<>();
      for (int position = 0; position < mesh.elementNodeCount(element); position++) {
        nodes.add(mesh.nodeId(mesh.elementNode(element, position)));
      }
      double[] centroid = Arrays.copyOfRange(mesh.centroids(), 3 * element, 3 * element + 3);
      elements.add(
          "%d %s %s at %s"
              .formatted(
                  mesh.elementId(element), mesh.shape(element), nodes, Arrays.toString(centroid)));
    }
    return elements;
  }
}
