package dev.ballast.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.transport.Ranks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DualGraphTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7})
  void agreesWithComparingEveryPair(int ranks) {
    for (int seed = 0; seed < 18; seed++) {
      Random random = new Random(seed);
      List<Cell> cells = Cell.random(random, 1 + seed % 3, random.nextInt(80));
      Map<Long, Set<Set<Long>>> faces =
          cells.stream().collect(Collectors.toMap(Cell::id, DualGraphTest::faces));
      Map<Long, List<Long>> rows = build(ranks, cells, random);
      for (long id : faces.keySet()) {
        assertThat(rows.get(id))
            .as("seed %d", seed)
            .isEqualTo(
                faces.keySet().stream()
                    .filter(other -> other != id)
                    .filter(other -> !Collections.disjoint(faces.get(id), faces.get(other)))
                    .sorted()
                    .toList());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aCollapsedElementKeepsOnlyItsRealFaces(int ranks) {
    List<Cell> cells =
        List.of(
            Cell.of(0, Shape.HEXAHEDRON, 1, 2, 3, 3, 4, 5, 6, 6),
            Cell.of(1, Shape.TETRAHEDRON, 3, 2, 1, 7),
            Cell.of(2, Shape.HEXAHEDRON, 8, 9, 3, 3, 10, 11, 6, 6),
            Cell.of(3, Shape.TETRAHEDRON, 20, 21, 22, 22));
    assertThat(build(ranks, cells, new Random(1)))
        .isEqualTo(Map.of(0L, List.of(1L), 1L, List.of(0L), 2L, List.of(), 3L, List.of()));
  }

  @Test
  void aNodeWithVeryManyElementsTakesLinearTime() {
    int count = 200_000;
    List<Cell> fan = new ArrayList<>();
    for (long cell = 0; cell < count; cell++) {
      fan.add(Cell.of(cell, Shape.TRIANGLE, 0, 1 + cell, 1 + (cell + 1) % count));
    }
    Ranks.run(
        1,
        comm ->
            assertThat(DualGraph.build(comm, Cell.toMesh(fan)).neighbours()).hasSize(2 * count));
  }

  @Test
  void tooManyElementsOnAFaceAreRefusedOnEveryRank() {
    Ranks.run(
        3,
        comm -> {
          List<Cell> spokes =
              LongStream.range(400L * comm.rank(), 400L * (comm.rank() + 1))
                  .mapToObj(id -> Cell.of(id, Shape.LINE, -5, id))
                  .toList();
          assertThatThrownBy(() -> DualGraph.build(comm, Cell.toMesh(spokes)))
              .isInstanceOf(IllegalArgumentException.class)
              .hasMessageContaining("more than 1024 elements share one face at node -5");
        });
  }

  @Test
  void ranksThatDifferInDimensionAreRefusedOnEveryRank() {
    List<Cell> cells = List.of(Cell.of(0, Shape.TRIANGLE, 1, 2, 3), Cell.of(1, Shape.LINE, 1, 2));
    Ranks.run(
        2,
        comm ->
            assertThatThrownBy(
                    () -> DualGraph.build(comm, Cell.toMesh(List.of(cells.get(comm.rank())))))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("rank 1", "dimension 1"));
  }

  @Test
  void noElementsGiveAnEmptyGraph() {
    Ranks.run(
        2, comm -> assertThat(DualGraph.build(comm, Mesh.empty()).offsets()).containsExactly(0));
  }

  private static Map<Long, List<Long>> build(int ranks, List<Cell> cells, Random random) {
    int[] owners = random.ints(cells.size(), 0, ranks).map(rank -> rank == 2 ? 0 : rank).toArray();
    Map<Long, List<Long>> rows = new ConcurrentHashMap<>();
    Ranks.run(
        ranks,
        comm -> {
          Mesh mesh = Cell.toMesh(Cell.ownedBy(comm.rank(), cells, owners));
          DualGraph graph = DualGraph.build(comm, mesh);
          int[] offsets = graph.offsets();
          assertThat(graph.neighbours()).hasSize(offsets[mesh.elementCount()]);
          for (int row = 0; row < mesh.elementCount(); row++) {
            rows.put(
                mesh.elementId(row),
                Arrays.stream(graph.neighbours(), offsets[row], offsets[row + 1]).boxed().toList());
          }
        });
    return rows;
  }

  /** Derives faces from how each shape is built, not from the product's tables. */
  private static Set<Set<Long>> faces(Cell cell) {
    List<Long> corners = cell.nodes().subList(0, cell.shape().corners());
    if (cell.shape() == Shape.LINE) {
      return Set.of(Set.of(corners.get(0)), Set.of(corners.get(1)));
    }
    boolean flat = cell.shape().dimension() == 2;
    boolean extruded = cell.shape() == Shape.HEXAHEDRON || cell.shape() == Shape.PRISM;
    int base = flat ? corners.size() : extruded ? corners.size() / 2 : corners.size() - 1;
    Set<Set<Long>> faces = new HashSet<>();
    for (int corner = 0; corner < base; corner++) {
      int next = (corner + 1) % base;
      Set<Long> side = new HashSet<>(List.of(corners.get(corner), corners.get(next)));
      if (extruded) {
        side.addAll(List.of(corners.get(base + corner), corners.get(base + next)));
      } else if (!flat) {
        side.add(corners.get(base));
      }
      faces.add(side);
    }
    if (!flat) {
      faces.add(Set.copyOf(corners.subList(0, base)));
    }
    if (extruded) {
      faces.add(Set.copyOf(corners.subList(base, 2 * base)));
    }
    return faces;
  }
}
