package dev.ballast.mesh.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.DualGraph;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Reads other projects' files, from the folder that {@code -Dballast.files=PATH} names. */
@EnabledIfSystemProperty(named = "ballast.files", matches = ".+")
class PublicFilesTest {
  /** The one file that is HDF5 is read where that module is. */
  static Stream<Arguments> meshes() throws IOException {
    return expected("(gmsh|vtk|exodus)/(?!hybrid_hexwedge).*");
  }

  static Stream<Arguments> graphs() throws IOException {
    return expected("(graph|matrix)/.*");
  }

  /** Each row of the folder's tables has a file, its objects and its edges. */
  private static Stream<Arguments> expected(String names) throws IOException {
    Path folder = Path.of(System.getProperty("ballast.files"));
    return Stream.concat(
            Files.readAllLines(folder.resolve("expected.tsv")).stream(),
            Files.readAllLines(folder.resolve("expected-vtk-exodus.tsv")).stream())
        .map(row -> row.split("\t"))
        .filter(row -> row[0].matches(names))
        .map(row -> Arguments.of(folder.resolve(row[0]), row[1], row[2]));
  }

  @ParameterizedTest
  @MethodSource("graphs")
  void aGraphGivesTheExpectedCounts(Path file, int objects, int edges) throws IOException {
    List<String> warnings = new ArrayList<>();
    ObjectSet graph =
        (ObjectSet)
            InputFiles.local()
                .withAdjacency(Adjacency.CONFORMING)
                .withWarnings(warnings::add)
                .read(file);
    assertThat(graph.size()).isEqualTo(objects);
    Outcomes.assertAlike(file, 3, files -> files.withAdjacency(Adjacency.CONFORMING));
    Outcomes.assertAlike(file, 2);
    assertThat(graph.neighbours()).hasSize(2 * edges);
    if (file.endsWith("simple3d.graph")) {
      assertThat(warnings).hasSize(2).last().asString().endsWith("dropped 27 self-loops");
    } else {
      assertThat(warnings).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("meshes")
  void aMeshGivesTheExpectedCounts(Path file, int objects, long edges) throws IOException {
    Mesh whole = MeshFiles.readMesh(file);
    assertThat(whole.elementCount()).isEqualTo(objects);
    Outcomes.assertAlikeAtAnyRankCount(file);
    for (int ranks : new int[] {1, 3}) {
      Ranks.run(
          ranks,
          comm -> {
            Mesh mesh = comm.rank() == 0 ? whole : Mesh.empty();
            try (CommPlan plan = mesh.spreadPlan(comm)) {
              long ends = DualGraph.build(comm, mesh.migrate(comm, plan)).neighbours().length;
              assertThat(comm.allReduce(ends, Reduction.SUM)).isEqualTo(2 * edges);
            }
          });
    }
  }
}
