package dev.ballast.mesh.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.Shape;
import dev.ballast.mesh.Tag;
import dev.ballast.mesh.distributed.DistributedMesh;
import dev.ballast.mesh.distributed.DistributedMeshBuilder;
import dev.ballast.transport.Ranks;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.DeflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class VtkReaderTest {
  /** A triangle and a quadrilateral, with a tagged edge. */
  private static final String LEGACY =
      """
     # vtk DataFile Version 3.0

     ASCII
     DATASET UNSTRUCTURED_GRID
     POINTS 5 float
     0 0 0  1 0 0  1 1 0  0 1 0  2 0.5 0
     CELLS 3 12
     4 0 1 2 3
     2 0 1
     3 1 4 2
     CELL_TYPES 3
     9 3 5
     CELL_DATA 3
     SCALARS material int
     LOOKUP_TABLE default
     1 7 2
     FIELD more 1
     cost 1 3 double
     0.5 9 2
     """;

  private static final String XML =
      """
     <?xml version="1.0"?>
      <!-- A triangle and a quadrilateral, with a tagged edge. Meshers put their name and the date here. -->
     <VTKFile type="UnstructuredGrid" %s><UnstructuredGrid>
     <Piece NumberOfPoints="5" NumberOfCells="3">
     <Points><DataArray type="Float64" NumberOfComponents="3" %s</Points>
     <Cells><DataArray type="Int32" Name="connectivity" %s
     <DataArray type="Int32" Name="offsets" %s
     <DataArray type="Int32" Name="types" %s</Cells>
     <CellData><DataArray type="Int32" Name="material" %s
     <DataArray type="Float64" Name="cost" %s</CellData>
     </Piece></UnstructuredGrid>%s</VTKFile>
     """;

  private static final double[][] ARRAYS = {
    {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 2, 0.5, 0},
    {0, 1, 2, 3, 0, 1, 1, 4, 2},
    {4, 6, 9},
    {9, 3, 5},
    {1, 7, 2},
    {0.5, 9, 2}
  };

  enum Encoding {
    ASCII,
    BASE64,
    COMPRESSED,
    RAW,
    APPENDED_COMPRESSED
  }

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  private static String xml(Encoding encoding) {
    boolean compressed = encoding.name().endsWith("COMPRESSED");
    boolean appended = encoding == Encoding.RAW || encoding == Encoding.APPENDED_COMPRESSED;
    List<String> holes =
        new ArrayList<>(List.of(compressed ? "compressor=\"vtkZLibDataCompressor\"" : ""));
    StringBuilder tail = new StringBuilder();
    for (int array = 0; array < ARRAYS.length; array++) {
      String data =
          Stream.of(binary(ARRAYS[array], array == 0 || array == 5, compressed))
              .map(
                  bytes ->
                      encoding == Encoding.RAW
                          ? new String(bytes, ISO_8859_1)
                          : Base64.getEncoder().encodeToString(bytes))
              .collect(Collectors.joining());
      String text =
          Arrays.stream(ARRAYS[array])
              .mapToObj(value -> String.valueOf(value).replace(".0", ""))
              .collect(Collectors.joining(" "));
      holes.add(
          appended
              ? "format=\"appended\" offset=\"" + tail.length() + "\"/>"
              : (encoding == Encoding.ASCII
                      ? "format=\"ascii\">" + text
                      : "format=\"binary\">" + data)
                  + "</DataArray>");
      tail.append(data);
    }
    holes.add(
        appended
            ? "<AppendedData encoding=\"%s\">\n_%s\n</AppendedData>"
                .formatted(encoding == Encoding.RAW ? "raw" : "base64", tail)
            : "");
    return XML.formatted(holes.toArray());
  }

  /** Returns the header and the data. */
  private static byte[][] binary(double[] values, boolean real, boolean compressed) {
    ByteBuffer data =
        ByteBuffer.allocate(values.length * (real ? 8 : 4)).order(ByteOrder.LITTLE_ENDIAN);
    for (double value : values) {
      if (real) {
        data.putDouble(value);
      } else {
        data.putInt((int) value);
      }
    }
    byte[] packed = compressed ? deflate(data.array()) : data.array();
    return new byte[][] {
      compressed ? ints(1, 32768, data.capacity(), packed.length) : ints(packed.length), packed
    };
  }

  private static byte[] ints(int... values) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asIntBuffer().put(values);
    return bytes.array();
  }

  private static byte[] deflate(byte[] plain) {
    try (InputStream in = new DeflaterInputStream(new ByteArrayInputStream(plain))) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path write(String name, String bytes) throws IOException {
    return Files.writeString(folder.resolve(name), bytes, ISO_8859_1);
  }

  private InputFiles files() {
    return InputFiles.local().withWarnings(warnings::add);
  }

  private Mesh weighed(Path file) throws IOException {
    return files().withWeightArrays("cost").readMesh(file);
  }

  @Test
  void cellArraysAreTagsAndWeightsAndALineMarksAnEdge() throws IOException {
    Path file = write("a.vtk", LEGACY);
    Mesh mesh = weighed(file);
    assertThat(List.of(mesh.shape(0), mesh.shape(1)))
        .containsExactly(Shape.QUADRILATERAL, Shape.TRIANGLE);
    assertThat(mesh.tags())
        .containsExactly(new Tag(1, 7, ""), new Tag(2, 1, ""), new Tag(2, 2, ""));
    assertThat(mesh.weights()).containsExactly(new double[] {0.5, 2});
    assertThat(warnings).isEmpty();
    files().readMesh(file);
    assertThat(warnings).singleElement().asString().contains("'cost'", "--weight-array");
    Ranks.run(
        2,
        comm -> {
          DistributedMesh spread =
              DistributedMesh.builder(comm).weightArrays("cost").warnings(warning -> {}).read(file);
          assertThat(spread.cellField("cost", 1).values()).containsExactlyInAnyOrder(0.5, 2);
          assertThat(spread.facesTagged(7)).hasSize(1);
        });
    Mutations.check(file, LEGACY.getBytes(ISO_8859_1), this::weighed);
  }

  @ParameterizedTest
  @EnumSource
  void everyEncodingGivesTheSameMeshAndSurvivesMutation(Encoding encoding) throws IOException {
    String whole = xml(encoding);
    Path file = write("a.vtu", whole);
    assertThat(Outcomes.describe(weighed(file)))
        .isEqualTo(Outcomes.describe(weighed(write("a.vtk", LEGACY))));
    Outcomes.assertAlike(file, 3, files -> files.withWeightArrays("cost"));
    for (int length = 0;
        length < whole.lastIndexOf(whole.contains("Appended") ? "</AppendedData" : "</VTKFile") - 5;
        length++) {
      Path cut = write("cut" + length + ".vtu", whole.substring(0, length));
      assertThatThrownBy(() -> weighed(cut))
          .as("%d bytes", length)
          .isInstanceOf(FileFormatException.class);
    }
    Mutations.check(file, whole.getBytes(ISO_8859_1), this::weighed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
     POINTS 5          | POINTS 2000000000  | :5: the header promises 2000000000 points, more than the limit
     POINTS 5          | POINTS 2000000     | :5: the header promises 6000000 values, more than a file of this size
     3 1 4 2           | 3 1 5 2            | :10: a cell has the point 5, but there are 5
     9 3 5             | 9 3 42             | cell 2 is a polyhedron
     9 3 5             | 5 3 5              | cell 0 has 4 nodes, which does not fit its type, 5
     0.5 9 2           | 0.5 -9 2           | :19: the weights in 'cost' must be finite and not negative
     cost 1            | price 1            | there is no cell array 'cost'; there are 'material', 'price'
     UNSTRUCTURED_GRID | STRUCTURED_POINTS  | :4: the dataset is 'STRUCTURED_POINTS'
     """)
  void aFaultIsNamed(String good, String bad, String message) {
    assertThatThrownBy(() -> weighed(write("a.vtk", LEGACY.replace(good, bad))))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining(message);
  }

  @Test
  void compressedDataMayExpandOnlyToWhatTheGridNeeds() {
    byte[] bomb = deflate(new byte[1 << 24]);
    for (int claimed : new int[] {1 << 24, 120}) {
      String points =
          Base64.getEncoder().encodeToString(ints(1, claimed, 0, bomb.length))
              + Base64.getEncoder().encodeToString(bomb);
      assertThatThrownBy(
              () ->
                  weighed(
                      write(
                          "a.vtu",
                          xml(Encoding.COMPRESSED)
                              .replaceFirst("binary\">[^<]*", "binary\">" + points))))
          .hasMessageContaining(
              claimed == 120
                  ? "a block is longer than its header says"
                  : "has 2097152 values, but should have 15");
    }
  }

  @Test
  void noEntityIsFetched() throws IOException {
    Path secret = write("values", "0.5 9 2");
    String text =
        xml(Encoding.ASCII)
            .replace("0.5 9 2", "&values;")
            .replace(
                "<VTKFile",
                "<!DOCTYPE VTKFile [<!ENTITY values SYSTEM '" + secret.toUri() + "'>]><VTKFile");
    assertThatThrownBy(() -> weighed(write("a.vtu", text)))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining("values");
  }

  @Test
  void piecesWithoutIdsAreJoinedWhereTheirPointsCoincide() throws IOException {
    write("left.vtu", xml(Encoding.ASCII));
    write(
        "right.vtu",
        xml(Encoding.ASCII)
            .replace("0 0 0 1 0 0 1 1 0 0 1 0 2 0.5 0", "0 0 0 1 0 0 1 -1 0 0 -1 0 2 -0.5 0"));
    String index =
        "<VTKFile type='PUnstructuredGrid'><PUnstructuredGrid><Piece Source='left.vtu'/><Piece Source='%s'/></PUnstructuredGrid></VTKFile>";
    Path file = write("a.pvtu", index.formatted("right.vtu"));
    assertThat(weighed(file).nodeCount()).isEqualTo(8);
    assertThat(warnings).singleElement().asString().contains("in the same place");
    Outcomes.assertAlikeAtAnyRankCount(file);
    assertThatThrownBy(() -> weighed(write("a.pvtu", index.formatted("gone.vtu"))))
        .hasMessageContaining("'gone.vtu' is missing");
    assertThatThrownBy(() -> weighed(write("a.pvtu", index.formatted("a.pvtu"))))
        .hasMessageContaining("holds 'PUnstructuredGrid'");
  }

  @Test
  void whatBallastWritesItReads() throws IOException {
    Random random = new Random(1);
    Mesh.Builder builder = Mesh.builder();
    for (int node = 0; node < 60; node++) {
      builder.addNode(3 * node + 1, random.nextDouble(), node, random.nextDouble());
    }
    int cell = 0;
    for (Map.Entry<Shape, List<Integer>> sizes :
        new TreeMap<>(
                Map.of(
                    Shape.TETRAHEDRON,
                    List.of(4, 10),
                    Shape.HEXAHEDRON,
                    List.of(8, 20, 27),
                    Shape.PRISM,
                    List.of(6, 15, 18),
                    Shape.PYRAMID,
                    List.of(5, 13)))
            .entrySet()) {
      for (int size : sizes.getValue()) {
        builder
            .addElement(
                cell++,
                sizes.getKey(),
                random.longs(0, 60).distinct().limit(size).map(node -> 3 * node + 1).toArray())
            .tagLastElement(size);
      }
    }
    Mesh whole = builder.build();
    Ranks.run(
        3,
        comm -> {
          Mesh own = comm.rank() == 0 ? whole : Mesh.empty();
          int[] parts = new Random(2).ints(own.elementCount(), 0, 3).toArray();
          DistributedMeshBuilder options =
              DistributedMesh.builder(comm)
                  .adjacency(Adjacency.CONFORMING)
                  .ghostLayers(1, Adjacency.NODE);
          options.split(own, parts, 4, folder);
          options.build(own, parts).writeVtk(folder.resolve("run.pvtu"));
        });
    for (String name : List.of("mesh.pvtu", "run.pvtu")) {
      assertThat(Outcomes.describe(files().readMesh(folder.resolve(name))))
          .isEqualTo(Outcomes.describe(whole));
      Outcomes.assertAlikeAtAnyRankCount(folder.resolve(name));
    }
    assertThat(warnings).singleElement().asString().contains("mesh.pvtu", "JSON files");
    files()
        .readMesh(
            write(
                "some.pvtu",
                Files.readString(folder.resolve("mesh.pvtu"))
                    .replaceFirst("<Piece [^>]*>\\s*</Piece>", "")));
    assertThat(warnings).last().asString().contains("pieces may be missing");
    warnings.clear();
    files().readMesh(folder.resolve("part-0.vtu"));
    assertThat(warnings).singleElement().asString().contains("ghost cells");

    try (OutputStream out = Files.newOutputStream(folder.resolve("points.vtu"))) {
      MeshFiles.writeVtu(
          ObjectSet.builder(new long[2]).coordinates(2, new double[] {1, 2, 3, 4}).build(),
          new int[2],
          out);
    }
    assertThat(((ObjectSet) files().read(folder.resolve("points.vtu"))).coordinates())
        .containsExactly(1, 2, 0, 3, 4, 0);
  }

  @Test
  void polygonalDataHasTrianglesAndQuadrilaterals() throws IOException {
    String polygons =
        LEGACY
            .replace("UNSTRUCTURED_GRID", "POLYDATA")
            .replaceFirst("(?s)CELLS.*", "LINES 1 3\n2 0 1\nPOLYGONS 2 9\n4 0 1 2 3\n3 1 4 2\n");
    assertThat(files().readMesh(write("a.vtk", polygons)).centroids())
        .isEqualTo(files().readMesh(write("b.vtk", LEGACY)).centroids());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
 Name="material" | Name="globalId"       | 1 7 2 | 2 1 0 | QUADRILATERAL TRIANGLE | ''
 Name="material" | Name="MaterialIDs"    | 1 7 2 | 0 7 2 | QUADRILATERAL TRIANGLE | 1 cells have 0 or less in 'MaterialIDs'
 Name="material" | Name="vtkGhostLevels" | 1 7 2 | 2 1 0 | TRIANGLE               | left out 2 ghost cells
 Name="material" | Name="wind" NumberOfComponents="3" | 1 7 2 | 1 2 3 1 2 3 1 2 3 | QUADRILATERAL TRIANGLE | left out the cell data 'wind'
 Name="material" | Name="material" NumberOfComponents="" | ascii | ASCII | QUADRILATERAL TRIANGLE | ''
 """)
  void otherProgramsArraysKeepTheFilesOrderAndGoNowhereInSilence(
      String name, String otherName, String text, String otherText, String shapes, String warning)
      throws IOException {
    Path file =
        write("a.vtu", xml(Encoding.ASCII).replace(name, otherName).replace(text, otherText));
    Mesh mesh = weighed(file);
    assertThat(IntStream.range(0, mesh.elementCount()).mapToObj(cell -> mesh.shape(cell).name()))
        .containsExactly(shapes.split(" "));
    assertThat(warnings)
        .hasSize(warning.isEmpty() ? 0 : 1)
        .allMatch(line -> line.contains(warning));
    Outcomes.assertAlikeAtAnyRankCount(file);
  }

  @Test
  void piecesThatOverlapUnmarkedAreWarnedOf() throws IOException {
    write("one.vtu", xml(Encoding.ASCII));
    Path file =
        write(
            "a.pvtu",
            "<VTKFile type='PUnstructuredGrid'><PUnstructuredGrid><Piece Source='one.vtu'/><Piece Source='one.vtu'/></PUnstructuredGrid></VTKFile>");
    weighed(file);
    assertThat(warnings).anyMatch(line -> line.contains("2 cells repeat others"));
    assertThat(MeshFiles.piecesOf(file))
        .containsExactly(folder.resolve("one.vtu"), folder.resolve("one.vtu"));
  }

  @Test
  void legacyFilesAreReadAsVtkWritesThem() throws IOException {
    String colours =
        LEGACY.replaceFirst(
            "(?s)SCALARS.*", "COLOR_SCALARS material 1\n0.00392157 0.027451 0.00784314\n");
    assertThat(files().readMesh(write("a.vtk", colours)).tags())
        .isEqualTo(weighed(write("b.vtk", LEGACY)).tags());
    String polygonal = LEGACY.replace("UNSTRUCTURED_GRID", "POLYDATA");
    Path cloud =
        write("cloud.vtk", polygonal.replaceFirst("(?s)CELLS.*", "VERTICES 1 6\n5 0 1 2 3 4\n"));
    assertThat(((ObjectSet) files().read(cloud)).size()).isEqualTo(5);
    Outcomes.assertAlikeAtAnyRankCount(cloud);
    String disordered =
        polygonal.replaceFirst(
            "(?s)CELLS.*CELL_DATA",
            "POLYGONS 2 9\n4 0 1 2 3\n3 1 4 2\nLINES 1 3\n2 0 1\nCELL_DATA");
    assertThatThrownBy(() -> weighed(write("a.vtk", disordered)))
        .hasMessageContaining("VTK's order");
  }
}
