package dev.ballast.hdf5;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import dev.ballast.mesh.DualGraph;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.Tag;
import dev.ballast.mesh.distributed.DistributedMesh;
import dev.ballast.mesh.io.FileFormatException;
import dev.ballast.mesh.io.InputFiles;
import dev.ballast.mesh.io.Mutations;
import dev.ballast.transport.Ranks;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads Exodus files that netCDF's own {@code ncgen} makes, in each of its kinds. */
class ExodusTest {
  /**
   * A brick, a wedge on its side 2, and a shell on its top. The shell's block and a side set have
   * one id.
   */
  private static final String MIXED =
      """
     netcdf a { dimensions: n = 10; one = 1; two = 2; three = 3; four = 4; six = 6; eight = 8; len = 9; time_step = UNLIMITED;
     variables: double time_whole(time_step); float coordx(n); double coordy(n); double coordz(n);
       int eb_prop1(three); char eb_names(three, len); int ss_prop1(two); char ss_names(two, len); int ns_prop1(one); char ns_names(one, len);
       int connect1(one, eight); connect1:elem_type = "HEX8"; int connect2(one, six); connect2:elem_type = "wedge";
       int connect3(one, four); connect3:elem_type = "SHELL4";
       int elem_ss1(two); int side_ss1(two); int elem_ss2(one); int side_ss2(one); int node_ns1(two); %s
     data: time_whole = 0, 1;
       coordx = 0, 1, 1, 0, 0, 1, 1, 0, 2, 2; coordy = 0, 0, 1, 1, 0, 0, 1, 1, 0.5, 0.5; coordz = 0, 0, 0, 0, 1, 1, 1, 1, 0, 1;
       eb_prop1 = 10, 20, 30; eb_names = "steel", "b\u00e9ton", ""; ss_prop1 = 5, 30; ss_names = "inlet", "wall"; ns_prop1 = 5; ns_names = "tips";
       connect1 = 1, 2, 3, 4, 5, 6, 7, 8; connect2 = 2, 9, 3, 6, 10, 7; connect3 = 5, 6, 7, 8;
       elem_ss1 = 1, 2; side_ss1 = 4, 4; elem_ss2 = 2; side_ss2 = 2; node_ns1 = 9, 10; }
     """;

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  private Path generate(String kind, String description) throws IOException, InterruptedException {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/ncgen")), "netcdf-bin is not installed");
    Path file = folder.resolve("a.exo");
    Path source = Files.writeString(folder.resolve("a.cdl"), description);
    Process ncgen =
        new ProcessBuilder("/usr/bin/ncgen", "-k", kind, "-o", file.toString(), source.toString())
            .redirectErrorStream(true)
            .start();
    String complaints = new String(ncgen.getInputStream().readAllBytes(), UTF_8);
    assertThat(ncgen.waitFor()).as(complaints).isZero();
    return file;
  }

  private Mesh read(Path file) throws IOException {
    return InputFiles.local().withWarnings(warnings::add).readMesh(file);
  }

  private static long[] nodeIds(DistributedMesh mesh, String tag) {
    return Arrays.stream(mesh.nodesTagged(tag))
        .mapToLong(node -> mesh.nodes().ids()[node])
        .sorted()
        .toArray();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "nc3 | ''",
        "nc6 | ''",
        "nc5 | ''",
        "nc4 | ''",
        "nc7 | coordx:_DeflateLevel = 1; coordx:_ChunkSizes = 3; connect1:_DeflateLevel = 9; connect1:_Shuffle = \"true\"; eb_names:_DeflateLevel = 1;"
      })
  void blocksAndSetsAreTagsAndTheFileSurvivesMutation(String kind, String storage)
      throws Exception {
    Path file = generate(kind, MIXED.formatted(storage));
    assertThat(read(file).tags())
        .containsExactly(
            new Tag(0, 5, "tips"),
            new Tag(2, 5, "inlet"),
            new Tag(2, 30, ""),
            new Tag(2, 31, "wall"),
            new Tag(3, 10, "steel"),
            new Tag(3, 20, "b\u00e9ton"));
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("number 30 of the side sets becomes the tag 31");
    Path gzipped = folder.resolve("a.e.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(gzipped))) {
      Files.copy(file, out);
    }
    Ranks.run(
        3,
        comm -> {
          DistributedMesh mesh =
              DistributedMesh.builder(comm).warnings(warning -> {}).read(gzipped);
          if (mesh.cells().count() > 0) {
            assertThat(nodeIds(mesh, "inlet")).containsExactly(1, 2, 3, 4, 5, 8, 9);
            assertThat(nodeIds(mesh, "wall")).containsExactly(3, 7, 9, 10);
            assertThat(nodeIds(mesh, "tips")).containsExactly(9, 10);
            assertThat(mesh.facesTagged("inlet")).hasSize(2);
            assertThat(mesh.facesTagged(30)).hasSize(1);
          }
        });
    Mutations.checkLarge(folder.resolve("b.exo"), Files.readAllBytes(file), this::read);
  }

  /**
   * Each shape is given by its corners' places, and those of its further nodes in Exodus's order
   * and in Gmsh's, in halves.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
     TETRA10   | 000 200 020 002 | 100 110 010 001 101 011 | 100 110 010 001 011 101 | 3 | 000 020 002 010 001 011
     PYRAMID13 | 000 400 440 040 222 | 200 420 240 020 111 311 331 131 | 200 020 111 420 311 240 331 131 | 4 | 000 040 222 020 111 131
     WEDGE15   | 000 200 020 002 202 022 | 100 110 010 001 201 021 102 112 012 | 100 010 001 110 201 021 102 012 112 | 5 | 002 202 022 102 112 012
     HEX27     | 000 200 220 020 002 202 222 022 | 100 210 120 010 001 201 221 021 102 212 122 012 111 110 112 011 211 101 121 \
               | 100 010 001 210 201 120 221 021 102 012 212 122 110 101 011 211 121 112 111 | 3 | 020 220 022 222 120 021 221 122 121
     TRISHELL6 | 000 200 020 | 100 110 010 | 100 110 010 | 4 | 200 020 110
     SHELL4    | 000 200 220 020 | '' | '' | 2 | 000 200 220 020
     """)
  void nodesComeInGmshsOrderAndASideHasAllOfItsOwn(
      String type, String corners, String further, String inGmsh, int side, String ofSide)
      throws Exception {
    List<String> places = List.of((corners + " " + further).strip().split(" +"));
    Path file =
        generate(
            "nc3",
            """
      netcdf a { dimensions: n = %d; one = 1; three = 3; len = 5;
      variables: double coord(three, n); int connect1(one, n); connect1:elem_type = "%s"; int elem_ss1(one); int side_ss1(one); char ss_names(one, len);
      data: coord = %s; connect1 = %s; elem_ss1 = 1; side_ss1 = %d; ss_names = "side"; }
      """
                .formatted(
                    places.size(),
                    type,
                    IntStream.range(0, 3)
                        .boxed()
                        .flatMap(
                            axis -> places.stream().map(place -> place.substring(axis, axis + 1)))
                        .collect(Collectors.joining(",")),
                    IntStream.rangeClosed(1, places.size())
                        .mapToObj(String::valueOf)
                        .collect(Collectors.joining(",")),
                    side));
    Mesh mesh = read(file);
    assertThat(
            IntStream.range(0, places.size())
                .mapToObj(
                    position -> places.get((int) mesh.nodeId(mesh.elementNode(0, position)) - 1)))
        .containsExactly((corners + " " + inGmsh).strip().split(" +"));
    Ranks.run(
        1,
        comm ->
            assertThat(
                    Arrays.stream(
                            nodeIds(
                                DistributedMesh.builder(comm).warnings(warning -> {}).read(file),
                                "side"))
                        .mapToObj(id -> places.get((int) id - 1)))
                .containsExactlyInAnyOrder(ofSide.split(" +")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
     wedge           | NSIDED           | the elements of block 20 are of the type 'NSIDED'
     wedge           | HEX              | have 6 nodes, which does not fit their type
     2, 9, 3,        | 2, 11, 3,        | block 20 has the node 11, but they run from 1 to 10
     side_ss2 = 2    | side_ss2 = 6     | side set 30 has the side 6 of element 2
     elem_ss2 = 2    | elem_ss2 = 4     | side set 30 has the element 4
     connect2 = 2, 9, 3, 6, 10, 7; | '' | block 20 has elements, but their nodes were never written
          coordx          | cellsOnCell      | this is an MPAS grid
     coordx          | temperature      | not Exodus II
     """)
  void aFaultIsNamed(String good, String bad, String message) throws Exception {
    Path file = generate("nc4", MIXED.formatted("").replace(good, bad));
    assertThatThrownBy(() -> read(file))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining(message);
  }

  @Test
  void longArraysAreReadSliceBySlice() throws Exception {
    int nodes = 70_000;
    Path file =
        generate(
            "nc4",
            """
      netcdf a { dimensions: n = %d; e = %d; two = 2;
      variables: double coord(two, n); int64 connect1(e, two); connect1:elem_type = "BAR2"; connect1:_DeflateLevel = 1; connect1:_ChunkSizes = 5000, 1;
      data: coord = %s; connect1 = %s; }
      """
                .formatted(
                    nodes,
                    nodes - 1,
                    IntStream.range(0, 2 * nodes)
                        .mapToObj(String::valueOf)
                        .collect(Collectors.joining(",")),
                    IntStream.range(1, nodes)
                        .mapToObj(node -> node + "," + (node + 1))
                        .collect(Collectors.joining(","))));
    assertThat(read(file).centroids())
        .isEqualTo(
            IntStream.range(0, nodes - 1)
                .boxed()
                .flatMapToDouble(cell -> DoubleStream.of(cell + 0.5, nodes + cell + 0.5, 0))
                .toArray());
  }

  @Test
  @EnabledIfSystemProperty(named = "ballast.files", matches = ".+")
  void thePublicFileGivesTheExpectedCounts() throws IOException {
    Path files = Path.of(System.getProperty("ballast.files"));
    String name = "exodus/hybrid_hexwedge.exo";
    Mesh mesh = read(files.resolve(name));
    Ranks.run(
        1,
        comm ->
            assertThat(Files.readAllLines(files.resolve("expected-vtk-exodus.tsv")))
                .contains(
                    name
                        + "\t"
                        + mesh.elementCount()
                        + "\t"
                        + DualGraph.build(comm, mesh).neighbours().length / 2));
  }

  @ParameterizedTest
  @CsvSource({"'1, 2, 3', 1, as their edges", "'3, 4, 5', 1, ''", "'1, 1, 2', 2, faces of a shell"})
  void aPlainTrianglesSidesAreNumberedAsTheyLook(String sides, int dimension, String warning)
      throws Exception {
    Mesh mesh =
        read(
            generate(
                "nc3",
                """
  netcdf a { dimensions: one = 1; three = 3;
  variables: double coord(three, three); int connect1(one, three); connect1:elem_type = "TRI3";
    int eb_prop1(one); int ss_prop1(one); int elem_ss1(three); int side_ss1(three);
  data: coord = 0, 1, 0, 0, 0, 1, 0, 0, 0; connect1 = 1, 2, 3; eb_prop1 = 1; ss_prop1 = 9;
    elem_ss1 = 1, 1, 1; side_ss1 = %s; }
  """
                    .formatted(sides)));
    assertThat(mesh.tags()).contains(new Tag(dimension, 9, "")).hasSize(2);
    assertThat(warnings)
        .hasSize(warning.isEmpty() ? 0 : 1)
        .allMatch(line -> line.contains(warning));
  }

  @Test
  void onlyAnIdThatCannotBeATagChangesAndWhatIsNotReadIsNamed() throws Exception {
    String description = MIXED.formatted("int els_prop1(one);").replace("10, 20, 30", "0, 1, 30");
    assertThat(read(generate("nc3", description)).tags())
        .contains(new Tag(3, 2, "steel"), new Tag(3, 1, "b\u00e9ton"), new Tag(2, 30, ""));
    assertThat(warnings)
        .anyMatch(line -> line.endsWith("0 becomes 2"))
        .anyMatch(line -> line.contains("left out the element sets"));
  }

  @Test
  void aLengthInADamagedHeaderIsNotAllocated() throws Exception {
    byte[] whole = Files.readAllBytes(generate("nc4", MIXED.formatted("")));
    ByteBuffer bytes = ByteBuffer.wrap(whole).order(ByteOrder.LITTLE_ENDIAN);
    // A header goes on in blocks that start with OCHK, and names each by its address and length.
    int block = new String(whole, ISO_8859_1).indexOf("OCHK");
    int address =
        IntStream.range(0, whole.length - 16)
            .filter(at -> bytes.getLong(at) == block)
            .findFirst()
            .orElseThrow();
    bytes.putLong(address + Long.BYTES, 1 << 30);
    Path file = Files.write(folder.resolve("b.exo"), whole);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    assertThatThrownBy(() -> read(file)).hasMessageContaining("damaged");
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(64 << 20);
  }
}
