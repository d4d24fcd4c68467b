package dev.ballast.mesh.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.input.OpenFile;
import dev.ballast.plan.columns.Lists;
import dev.ballast.transport.Ranks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** All that reading a file gives, as text: its objects and warnings, or its error. */
final class Outcomes {
  /** With this, even a few lines are divided among the ranks. */
  static final OpenFile.Grain FINE = new OpenFile.Grain(5, 0);

  private Outcomes() {}

  static void assertAlikeAtAnyRankCount(Path file) throws IOException {
    for (int ranks : new int[] {2, 3, 7}) {
      assertAlike(file, ranks);
    }
  }

  static void assertAlike(Path file, int ranks) throws IOException {
    assertAlike(file, ranks, UnaryOperator.identity());
  }

  static void assertAlike(Path file, int ranks, UnaryOperator<InputFiles> options)
      throws IOException {
    List<List<String>> shares = new ArrayList<>(Collections.nCopies(ranks, List.of()));
    List<String> remarks = new ArrayList<>();
    Ranks.run(
        ranks,
        comm ->
            shares.set(
                comm.rank(),
                read(
                    options.apply(InputFiles.on(comm).with(FINE)),
                    file,
                    comm.rank() == 0 ? remarks : new ArrayList<>())));
    List<String> expectedRemarks = new ArrayList<>();
    List<String> expected = read(options.apply(InputFiles.local()), file, expectedRemarks);
    // Limits grow with the ranks, so a header that one rank refuses may be refused for another
    // cause.
    if (!expectedRemarks.toString().matches(".*more than the limit of \\d{9,}]")) {
      assertThat(remarks).as("on %d ranks", ranks).isEqualTo(expectedRemarks);
    }
    assertThat(shares.stream().flatMap(List::stream).toList())
        .as("on %d ranks", ranks)
        .isEqualTo(expected);
  }

  private static List<String> read(InputFiles files, Path file, List<String> remarks)
      throws IOException {
    try {
      Dataset data = files.withWarnings(remarks::add).read(file);
      remarks.add(data instanceof Mesh mesh ? mesh.tags().toString() : "");
      return data instanceof Mesh mesh ? describe(mesh) : describe((ObjectSet) data);
    } catch (FileFormatException e) {
      remarks.add(e.getMessage());
      return List.of();
    }
  }

  /** Returns a line for each element: its id, shape, nodes, marks and weights. */
  static List<String> describe(Mesh mesh) {
    Lists<long[]> marks = mesh.table().elements().marks().lists();
    return IntStream.range(0, mesh.elementCount())
        .mapToObj(
            element ->
                List.of(
                        mesh.elementId(element),
                        mesh.shape(element),
                        IntStream.range(0, mesh.elementNodeCount(element))
                            .map(position -> mesh.elementNode(element, position))
                            .mapToObj(
                                node ->
                                    List.of(
                                        mesh.nodeId(node),
                                        mesh.coordinate(node, 0),
                                        mesh.coordinate(node, 1),
                                        mesh.coordinate(node, 2)))
                            .toList(),
                        Arrays.toString(marks.select(new int[] {element}).values()),
                        mesh.weights().stream().map(kind -> kind[element]).toList())
                    .toString())
        .toList();
  }

  private static List<String> describe(ObjectSet set) {
    return IntStream.range(0, set.size())
        .mapToObj(
            object ->
                Arrays.deepToString(
                    new Object[] {
                      set.ids()[object],
                      set.weights().stream().map(kind -> kind[object]).toList(),
                      set.coordinates() == null
                          ? null
                          : Arrays.copyOfRange(
                              set.coordinates(),
                              set.dimensions() * object,
                              set.dimensions() * (object + 1)),
                      set.neighbours() == null
                          ? null
                          : Arrays.copyOfRange(
                              set.neighbours(), set.offsets()[object], set.offsets()[object + 1]),
                      set.edgeWeights() == null
                          ? null
                          : Arrays.copyOfRange(
                              set.edgeWeights(), set.offsets()[object], set.offsets()[object + 1]),
                      set.nets() == null
                          ? null
                          : Arrays.copyOfRange(
                              set.nets(), set.netOffsets()[object], set.netOffsets()[object + 1]),
                      set.netWeights() == null
                          ? null
                          : Arrays.copyOfRange(
                              set.netWeights(),
                              set.netOffsets()[object],
                              set.netOffsets()[object + 1]),
                      set.migrationSizes() == null ? null : set.migrationSizes()[object],
                      set.nonzeros() == null ? null : set.nonzeros()[object]
                    }))
        .toList();
  }
}
