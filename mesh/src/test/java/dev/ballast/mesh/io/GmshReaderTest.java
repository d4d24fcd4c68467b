package dev.ballast.mesh.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.DualGraph;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.gmsh.GmshElementType;
import dev.ballast.mesh.io.GmshEncoding.Element;
import dev.ballast.mesh.io.GmshEncoding.Node;
import dev.ballast.transport.Ranks;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class GmshReaderTest {
  private static final int POINT = 15;
  private static final int LINE = 1;
  private static final int CURVED_LINE = 8;
  private static final int TRIANGLE = 2;
  private static final int[] TYPES = {POINT, LINE, TRIANGLE, 3, 16, 21, 4, 5, 6, 7, 17, 92, 125};

  private static final List<Node> NODES =
      List.of(
          new Node(7, 0, 0, 0), new Node(3, 1, 0, 0), new Node(90, 0, 1, 0), new Node(5, 1, 1, 0));
  private static final List<Element> ELEMENTS =
      List.of(
          new Element(LINE, List.of(7L, 3L)),
          new Element(TRIANGLE, List.of(7L, 3L, 90L)),
          new Element(TRIANGLE, List.of(3L, 5L, 90L)));
  private static final String VERSION_2 =
      """
      $MeshFormat
      2.2 0 8
      $EndMeshFormat
      $Nodes
      4
      7 0 0 0
      3 1 0 0
      90 0 1 0
      5 1 1 0
      $EndNodes
      $Elements
      3
      1 1 2 1 1 7 3
      2 2 2 1 1 7 3 90
      3 2 0 3 5 90
      $EndElements
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void givesEachCellOfTheHighestDimensionOnce(GmshEncoding encoding) throws IOException {
    Random random = new Random(3);
    for (int trial = 0; trial < 2 * TYPES.length; trial++) {
      // The first is many buffers long. Later ones are short, and reach lower dimensions.
      List<Node> nodes = randomNodes(trial == 0 ? 5000 : 70, random);
      int types = Math.max(2, TYPES.length - trial / 2);
      List<Element> listed = randomElements(nodes, types, random);
      byte[] bytes = encoding.write(nodes, listed);
      Outcomes.assertAlike(
          Files.write(folder.resolve("b.msh"), bytes),
          2 + trial % 4,
          files -> files.withElements(listed.size() % 2 == 0 ? Elements.ALL : Elements.HIGHEST));
      Mesh mesh = trial % 2 == 0 ? read(bytes) : MeshFiles.readMesh(gzipped(bytes));
      assertThat(nodesOf(mesh)).isEqualTo(nodes);
      assertHolds(mesh, cellsOf(listed));
    }
  }

  @ParameterizedTest
  @EnumSource
  void binaryDataMayStartWithTheBytesOfWhiteSpace(GmshEncoding encoding) throws IOException {
    for (int first : new int[] {'\t', '\n', '\r', ' ', '#'}) {
      List<Node> nodes =
          IntStream.rangeClosed(first, 2 * first)
              .mapToObj(tag -> new Node(tag, tag, 0, 0))
              .toList();
      List<Element> lines =
          nodes.stream()
              .skip(1)
              .map(to -> new Element(LINE, List.of(to.tag() - 1, to.tag())))
              .toList();
      assertHolds(read(encoding.write(nodes, lines)), lines);
    }
  }

  @Test
  void cellsThatShareOnlyTheirCornersAreDistinct() throws IOException {
    List<Element> arcs =
        List.of(
            new Element(CURVED_LINE, List.of(7L, 5L, 3L)),
            new Element(CURVED_LINE, List.of(7L, 5L, 90L)));
    assertHolds(read(GmshEncoding.ASCII_2.write(NODES, arcs)), arcs);
  }

  static Stream<String> spellingsOfVersion2() {
    return Stream.of(
        VERSION_2.strip(),
        "\uFEFF" + VERSION_2.replace("\n", "\r\n"),
        VERSION_2.replace(" ", "\t").replace("\n", " \n\n  "),
        "# made by hand\n" + VERSION_2.replace("\n", " # a remark\n% another\n"),
        VERSION_2.replace("2.2 0 8", "2 0 8"),
        VERSION_2.replace("2.2 0 8", "2.1 0 4"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("spellingsOfVersion2")
  void everySpellingGivesTheSameMesh(String text) throws IOException {
    Mesh mesh = read(text.getBytes(UTF_8));
    assertThat(nodesOf(mesh)).isEqualTo(NODES);
    assertHolds(mesh, ELEMENTS.subList(1, 3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          2.2 0 8      | 3 0 8         | 2: Gmsh format 3.0 is not supported; convert it
          2.2 0 8      | 2.2 2 8       | 2: expected 0 for ASCII or 1 for binary, but found 2
          2.2 0 8      | 2.2 1 4       | 2: the data size is 4, but must be 8
          2.2 0 8      | 4.1 1 2       | 2: the data size is 2, but must be 4 or 8
          2.2 0 8      | 2.2 1 8       | 3: the header says binary, but no binary 1 follows it
          $MeshFormat  | $Nodes        | 1: $Nodes comes before $MeshFormat
          5 1 1 0      | 3 1 1 0       | 9: node 3 is defined twice
          5 1 1 0      | $EndNodes     | 9: expected a node tag, but found '$EndNodes'
          3 2 0 3 5 90 | 3 2 0 3 6 90  | 15: the element uses node 6, which has not been defined
          3 2 0 3 5 90 | 3 2 1 3 5 90  | 15: expected a node tag, but found the end of the line
          3 2 0 3 5 90 | 3 2 1 - 3 5 9 | 15: expected a group's tag, but found '-'
          3 2 0 3 5 90 | 3 34 0 3 5 90 | 15: element type 34 is not supported
          """)
  void anErrorNamesLineAndCause(String good, String bad, String message) {
    assertRefused(VERSION_2.replace(good, bad).getBytes(UTF_8), "a.msh:" + message);
  }

  @ParameterizedTest
  @EnumSource
  void aHeaderThatTheFileCannotHonourIsRefused(GmshEncoding encoding) {
    for (int total : new int[] {1000, 2_000_000_000}) {
      String promise = "the header promises " + total;
      assertRefused(
          encoding.write(NODES, total, ELEMENTS, 3), promise + " nodes, more than a file");
      assertRefused(
          encoding.write(NODES, 4, ELEMENTS, total), promise + " elements, more than a file");
    }
  }

  @Test
  void aHeaderPastTheLimitIsRefused() throws IOException {
    byte[] start = GmshEncoding.ASCII_2.write(NODES, 4, ELEMENTS, 250_000_001);
    byte[] noise = new byte[1 << 20]; // Gzipped, a file of this size could hold them all.
    new Random(4).nextBytes(noise);
    System.arraycopy(start, 0, noise, 0, start.length);
    Path file = gzipped(noise);
    assertThatThrownBy(() -> MeshFiles.readMesh(file))
        .hasMessageEndingWith("the limit of 250000000");
  }

  @ParameterizedTest
  @EnumSource
  void aFileCutOffAnywhereIsRefused(GmshEncoding encoding) {
    byte[] whole = encoding.write(NODES, ELEMENTS);
    for (int length = 0; length < whole.length - "\n".length(); length++) {
      assertRefused(Arrays.copyOf(whole, length), "a.msh:");
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = "ASCII.*")
  void aBinaryFileWhoseLineEndsWereConvertedIsRefused(GmshEncoding encoding) {
    List<Node> nodes = new ArrayList<>(NODES);
    nodes.add(0, new Node('\n', 1, 2, 3));
    String bytes = new String(encoding.write(nodes, ELEMENTS), ISO_8859_1);
    assertRefused(bytes.replace("\n", "\r\n").getBytes(ISO_8859_1), "a.msh:");
  }

  @ParameterizedTest
  @EnumSource
  void aMutatedFileGivesAMeshOrAClearError(GmshEncoding encoding) throws IOException {
    Mutations.check(
        folder.resolve("a.msh"), encoding.write(NODES, ELEMENTS), GmshReaderTest::readSound);
  }

  @Test
  void aMutatedGzippedFileGivesAMeshOrAClearError() throws IOException {
    Mutations.checkGzipped(
        folder.resolve("a.msh.gz"),
        GmshEncoding.LITTLE_4.write(NODES, ELEMENTS),
        GmshReaderTest::readSound);
  }

  private static void readSound(Path file) throws IOException {
    assertThat(Arrays.stream(MeshFiles.readMesh(file).centroids()))
        .isNotEmpty()
        .allMatch(Double::isFinite);
  }

  private static List<Node> randomNodes(int count, Random random) {
    return IntStream.generate(
            () -> 1 + random.nextInt(random.nextBoolean() ? 9000 : Integer.MAX_VALUE))
        .distinct()
        .limit(count)
        .mapToObj(tag -> new Node(tag, random.nextGaussian(), random.nextDouble(), -tag))
        .toList();
  }

  /** A third are copies of others, anywhere in the list, with their nodes in another order. */
  private static List<Element> randomElements(List<Node> nodes, int types, Random random) {
    List<Element> elements = new ArrayList<>();
    for (int count = 0; count < nodes.size(); count++) {
      int type = TYPES[random.nextInt(types)];
      List<Long> tags =
          random
              .ints(0, nodes.size())
              .distinct()
              .limit(typeOf(type).nodes())
              .mapToObj(node -> nodes.get(node).tag())
              .toList();
      elements.add(new Element(type, tags));
      if (random.nextBoolean()) {
        List<Long> reversed = new ArrayList<>(tags);
        Collections.reverse(reversed);
        elements.add(new Element(type, reversed));
      }
    }
    Collections.shuffle(elements, random);
    return elements;
  }

  private static List<Element> cellsOf(List<Element> listed) {
    int highest = listed.stream().mapToInt(GmshReaderTest::dimensionOf).max().orElseThrow();
    Set<List<Object>> seen = new HashSet<>();
    return listed.stream()
        .filter(element -> dimensionOf(element) == highest)
        .filter(element -> seen.add(List.of(element.type(), Set.copyOf(element.nodes()))))
        .toList();
  }

  private static final String ANNOTATED =
      """
      $MeshFormat
      4.1 0 8
      $EndMeshFormat
      $PhysicalNames
      1
      1 5 "wire"
      $EndPhysicalNames
      $Entities
      0 1 0 0
      1 0 0 0 3 0 0 2 5 -6 0
      $EndEntities
      $Nodes
      1 4 1 4
      1 1 0 4
      1 2 3 4
      0 0 0
      1 0 0
      2 0 0
      3 0 0
      $EndNodes
      $Elements
      1 3 1 3
      1 1 1 3
      1 1 2
      2 2 3
      3 3 4
      $EndElements
      $Periodic
      1
      0 2 1
      0
      1
      4 1
      $EndPeriodic
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0 2 1 | 0 2 1 | 5 wire, 6  | 6 | ''",
        "1 5 \"wire\" | # gone | 5 , 6  | 6 | :7: the section ends early; $PhysicalNames is left out",
        "2 5 -6 0 | 3 5 | 5 wire | 6 | :10: expected one of the physical tags",
        "0 2 1 | 0 two 1 | 5 wire, 6  | 4 | :30: expected an entity"
      })
  void aFaultInTheTagsOrPairsIsAWarningSinceTheMeshIsWhole(
      String right, String wrong, String tags, int ends, String warning) throws IOException {
    List<String> warnings = new ArrayList<>();
    Path file = Files.writeString(folder.resolve("a.msh"), ANNOTATED.replace(right, wrong));
    Mesh mesh = InputFiles.local().withWarnings(warnings::add).readMesh(file);
    assertThat(
            mesh.tags().stream()
                .map(tag -> tag.number() + " " + tag.name())
                .collect(joining(", "))
                .strip())
        .isEqualTo(tags);
    assertThat(String.join("\n", warnings))
        .contains(warning)
        .hasLineCount(warning.isEmpty() ? 0 : 1);
    Ranks.run(
        1,
        comm -> assertThat(DualGraph.build(comm, mesh, Adjacency.FACE).neighbours()).hasSize(ends));
  }

  @Test
  void tagsAndPairsSurviveMutation() throws IOException {
    Mutations.check(
        folder.resolve("a.msh"),
        ANNOTATED.getBytes(UTF_8),
        file ->
            InputFiles.local()
                .withElements(Elements.ALL)
                .withWarnings(warning -> {})
                .readMesh(file));
  }

  private static int dimensionOf(Element element) {
    return typeOf(element.type()).shape().dimension();
  }

  private static GmshElementType typeOf(int number) {
    return Objects.requireNonNull(GmshElementType.of(number));
  }

  private static List<Node> nodesOf(Mesh mesh) {
    return IntStream.range(0, mesh.nodeCount())
        .mapToObj(
            n ->
                new Node(
                    mesh.nodeId(n),
                    mesh.coordinate(n, 0),
                    mesh.coordinate(n, 1),
                    mesh.coordinate(n, 2)))
        .toList();
  }

  private static void assertHolds(Mesh mesh, List<Element> cells) {
    assertThat(mesh.elementCount()).isEqualTo(cells.size());
    for (int cell = 0; cell < cells.size(); cell++) {
      List<Long> tags = new ArrayList<>();
      for (int position = 0; position < mesh.elementNodeCount(cell); position++) {
        tags.add(mesh.nodeId(mesh.elementNode(cell, position)));
      }
      assertThat(mesh.elementId(cell)).isEqualTo(cell);
      assertThat(mesh.shape(cell).name()).isEqualTo(typeOf(cells.get(cell).type()).shape().name());
      assertThat(tags).isEqualTo(cells.get(cell).nodes());
    }
  }

  private void assertRefused(byte[] bytes, String message) {
    assertThatThrownBy(() -> read(bytes))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining(message);
  }

  private Mesh read(byte[] bytes) throws IOException {
    return MeshFiles.readMesh(Files.write(folder.resolve("a.msh"), bytes));
  }

  private Path gzipped(byte[] bytes) throws IOException {
    Path file = folder.resolve("a.msh.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(bytes);
    }
    return file;
  }
}
