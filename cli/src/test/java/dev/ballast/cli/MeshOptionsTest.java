package dev.ballast.cli;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.Tag;
import dev.ballast.mesh.io.MeshFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The options that choose a mesh's objects and neighbours, and those that constrain the parts. */
class MeshOptionsTest {
  private static final Path PLATE = Path.of("../examples/meshes/plate.msh.gz");

  @TempDir Path folder;

  private Result partition(Path input, String options) {
    return Result.ofPartition(
        input,
        folder.resolve("parts"),
        Stream.of(options.split(" "))
            .map(word -> word.replace("@", folder + "/"))
            .toArray(String[]::new));
  }

  private int[] parts() throws IOException {
    return Files.readAllLines(folder.resolve("parts")).stream()
        .mapToInt(Integer::parseInt)
        .toArray();
  }

  private Path path(int vertices) throws IOException {
    return Files.writeString(
        folder.resolve("path.mesh"),
        IntStream.range(1, vertices + 1)
            .mapToObj(at -> at + " " + (at + 1))
            .collect(joining("\n", vertices + "\n", "\n")));
  }

  /**
   * A cube with a tagged face and a marked edge, a shell on an edge, and two beams from a corner.
   */
  private Path frame() throws IOException {
    return Files.writeString(
        folder.resolve("frame.msh"),
        """
        $MeshFormat
        2.2 0 8
        $EndMeshFormat
        $Nodes
        12
        1 0 0 0
        2 1 0 0
        3 1 1 0
        4 0 1 0
        5 0 0 1
        6 1 0 1
        7 1 1 1
        8 0 1 1
        9 2 0 0
        10 2 1 0
        11 0 0 2
        12 0 0 3
        $EndNodes
        $Elements
        8
        1 1 2 1 1 5 11
        2 1 2 1 1 11 12
        3 1 2 0 1 9 10
        4 3 2 2 1 1 2 3 4
        5 3 2 3 1 2 9 10 3
        6 3 2 4 1 3 10 9 2
        7 5 2 5 1 1 2 3 4 5 6 7 8
        8 1 2 0 1 1 5
        $EndElements
        """);
  }

  @Test
  void shellsAndBeamsAreLeftOutWithAWarningOrTakenWithTheirJoints() throws IOException {
    Result solids = partition(frame(), "-k 1 --json");
    assertThat(Result.fields(solids.out())).containsEntry("objects", "1");
    assertThat(solids.err()).contains("1 shells and 2 beams", "--elements all").hasLineCount(1);
    Result all =
        partition(frame(), "-k 1 --json --ranks 3 --elements all --picture @a.png --vtu @a.vtu");
    assertThat(Result.fields(all.out()))
        .containsEntry("objects", "4")
        .containsEntry("edges", "3")
        .containsEntry("disconnectedParts", "0");
    assertThat(all.err()).isEmpty();
    assertThat(
            Result.fields(
                partition(frame(), "-k 1 --json --elements all --adjacency conforming").out()))
        .containsEntry("edges", "1");
  }

  @ParameterizedTest
  @CsvSource({
    "hanging-nodes.msh, -k 4, 2236, 4708, 80",
    "hanging-nodes.msh, -k 4 --adjacency conforming, 2236, 3636, 80",
    "periodic-channel.msh, -k 8, 1024, 2032, 120",
    "frame.msh, -k 1 --elements all, 1064, 1744, 0",
    "three-node-lines.mesh, -k 4, 1000, 999, 3",
    "ghost-cells.msh, -k 1 --adjacency conforming, 48, 72, 0"
  })
  @EnabledIfSystemProperty(named = "ballast.files", matches = ".+")
  void theKnownCasesHaveTheirTrueGraphs(
      String name, String options, String objects, String edges, int cut) throws IOException {
    Path input = Path.of(System.getProperty("ballast.files"), "cases", name + ".gz");
    Map<String, String> report =
        Result.fields(partition(input, options + " --json --ranks 3").out());
    assertThat(report).containsEntry("objects", objects).containsEntry("edges", edges);
    assertThat(Integer.parseInt(report.get("edgeCut"))).isLessThanOrEqualTo(cut);
  }

  @Test
  void weightsForTagsGiveThePartsThatAFileOfThemDoes() throws IOException {
    Mesh mesh = MeshFiles.readMesh(PLATE);
    Set<Integer> copper =
        Arrays.stream(mesh.elementsTagged(new Tag(2, 2, "copper"))).boxed().collect(toSet());
    assertThat(copper.size()).isBetween(400, 800);
    Files.write(
        folder.resolve("w=1"),
        IntStream.range(0, mesh.elementCount())
            .mapToObj(cell -> copper.contains(cell) ? "7.5" : "1")
            .toList());
    assertThat(partition(PLATE, "-k 3 --weights @w=1").status()).isZero();
    int[] byFile = parts();
    for (String list : List.of("copper=7.5", "2=7.5,steel=1")) {
      assertThat(partition(PLATE, "-k 3 --weights " + list).status()).isZero();
      assertThat(parts()).isEqualTo(byFile);
    }
    Result.assertRefused(
        partition(PLATE, "-k 3 --weights hot=2"),
        "no element has the tag 'hot'; their tags are [steel, copper]");
    Result.assertRefused(partition(PLATE, "-k 3 --weights copper=-1"), "not negative");
    Result.assertRefused(partition(PLATE, "-k 3 --weights steel=-1,copper=2"), "not negative");
    Result.assertRefused(
        partition(path(4), "-k 3 --weights copper=1"),
        "only a mesh from Gmsh, VTK or Exodus has tags");
  }

  @Test
  void groupsFixedObjectsAndTargetsAreKept() throws IOException {
    Files.writeString(folder.resolve("groups"), "7\n" + "-1\n".repeat(6) + "7\n");
    Files.writeString(folder.resolve("fixed"), "1\n" + "-1\n".repeat(7));
    assertThat(
            partition(path(8), "-k 2 --ranks 3 --groups @groups --fixed @fixed --targets 3,1")
                .err())
        .isEmpty();
    assertThat(parts()).containsExactly(1, 0, 0, 0, 0, 0, 0, 1);
    Result scored =
        Result.of(
            "evaluate",
            path(8).toString(),
            folder.resolve("parts").toString(),
            "--targets",
            "3,1",
            "--json");
    assertThat(Result.fields(scored.out())).containsEntry("imbalance", "1.0");
    Result.assertRefused(
        partition(path(8), "-k 1 --fixed @fixed"),
        "fixed:1: expected a part from 0 to 0, or -1 for none");
    Result.assertRefused(
        partition(path(8), "-k 2 --method block --fixed @fixed"), "needs --method graph");
    Result.assertRefused(
        partition(path(8), "-k 3 --targets 1,2"), "--targets has 2 sizes, but -k is 3");
    Result.assertRefused(partition(path(8), "-k 2 --targets 1,-2"), "--targets must be");
    Files.writeString(folder.resolve("fixed"), "1\n" + "-1\n".repeat(6) + "0\n");
    assertThat(partition(path(8), "-k 2 --ranks 3 --groups @groups --fixed @fixed").err())
        .contains("with " + folder.resolve("fixed"))
        .doesNotContain("rank");
    Result.assertRefused(partition(path(9), "-k 2 --groups @groups"), "ends after 8 of 9 groups");
  }

  @Test
  void nothingMovesBelowTheTrigger() throws IOException {
    Files.writeString(folder.resolve("old"), "0\n".repeat(11) + "1\n".repeat(9));
    String options = "-k 2 --json --previous @old --rebalance-above ";
    assertThat(Result.fields(partition(path(20), options + 1.15).out()))
        .containsEntry("movedObjects", "0");
    assertThat(Result.fields(partition(path(20), options + 1.05).out()))
        .containsEntry("movedObjects", "1");
    Result.assertRefused(partition(path(20), options + 1.01), "at least the tolerance");
    Result.assertRefused(partition(path(20), "-k 2 --rebalance-above 2"), "needs --previous");
  }

  @Test
  void optionsForMeshesWarnOnOtherInputs() throws IOException {
    Path graph = Files.writeString(folder.resolve("a.graph"), "2 1\n2\n1\n");
    assertThat(partition(graph, "-k 2 --adjacency node --elements all").err())
        .contains("--adjacency has no effect", "--elements has no effect");
    assertThat(partition(path(4), "-k 2 --adjacency node").err()).isEmpty();
    assertThat(partition(PLATE, "-k 2 --adjacency face --elements all").err()).isEmpty();
  }
}
