package dev.ballast.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.mesh.table.IdIndex;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Ranks;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MeshTest {
  @Test
  void aSolidsFacesCloseItsSurface() {
    for (Shape shape : List.of(Shape.TETRAHEDRON, Shape.HEXAHEDRON, Shape.PRISM, Shape.PYRAMID)) {
      Map<Set<Integer>, Integer> facesOnEdge = new HashMap<>();
      for (int face = 0; face < shape.faceCount(); face++) {
        Arrays.fill(shape.faceCorners(face), 0); // The caller's own copy.
        int[] corners = shape.faceCorners(face);
        for (int at = 0; at < corners.length; at++) {
          facesOnEdge.merge(
              Set.of(corners[at], corners[(at + 1) % corners.length]), 1, Integer::sum);
        }
      }
      assertThat(facesOnEdge.values()).containsOnly(2);
      assertThat(shape.corners() - facesOnEdge.size() + shape.faceCount()).as("Euler").isEqualTo(2);
    }
  }

  @Test
  void aCentroidIsTheMeanOfTheCornersAlone() {
    Mesh mesh = Cell.toMesh(List.of(Cell.of(7, Shape.LINE, 2, 4, 900)));
    assertThat(mesh.centroids()).containsExactly(3, 6, 9);
  }

  @Test
  void theBuilderRefusesBadInputAndStaysUsable() {
    Mesh.Builder builder = Mesh.builder().addNode(1, 0, 0, 0).addNode(2, 1, 0, 0);
    builder.addElement(10, Shape.LINE, 1, 2);
    assertThatThrownBy(() -> builder.addNode(1, 0, 0, 0)).hasMessageContaining("defined twice");
    assertThatThrownBy(() -> builder.addNode(3, 0, Double.NaN, 0)).hasMessageContaining("finite");
    assertThatThrownBy(() -> builder.addElement(11, Shape.LINE, 1, 3))
        .hasMessageContaining("node 3");
    assertThatThrownBy(() -> builder.addElement(11, Shape.LINE, 1)).hasMessageContaining("corners");
    assertThatThrownBy(() -> builder.addElement(11, Shape.TRIANGLE, 1, 2, 1))
        .hasMessageContaining("dimension");
    assertThat(Cell.allOf(builder.addElement(11, Shape.LINE, 2, 1).build()))
        .containsExactly(Cell.of(10, Shape.LINE, 1, 2), Cell.of(11, Shape.LINE, 2, 1));
  }

  @Test
  void nodeIdsAreFoundWhateverTheirSizeAndOrder() {
    long[] ids = new Random(1).longs(30_000, -1000, 50_000).distinct().toArray();
    IdIndex index = new IdIndex();
    assertThat(Arrays.stream(ids).allMatch(index::add)).isTrue();
    assertThat(Arrays.stream(ids).anyMatch(index::add)).isFalse();
    assertThat(Arrays.stream(ids).mapToInt(index::find).toArray())
        .isEqualTo(IntStream.range(0, ids.length).toArray());
    assertThat(index.find(ids[0] + (1L << 32))).isEqualTo(IdIndex.ABSENT);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void migrationDeliversElementsInOrderWithJustTheirNodes(int ranks) {
    for (int seed = 0; seed < 12; seed++) {
      Random random = new Random(seed);
      List<Cell> cells = Cell.random(random, 1 + seed % 3, random.nextInt(30));
      int[] owners = random.ints(cells.size(), 0, ranks).sorted().toArray();
      int[] targets = random.ints(cells.size(), -1, ranks).toArray();
      Ranks.run(
          ranks,
          comm -> {
            int[] destinations =
                IntStream.range(0, owners.length)
                    .filter(cell -> owners[cell] == comm.rank())
                    .map(cell -> targets[cell])
                    .toArray();
            try (CommPlan plan = CommPlan.create(comm, destinations)) {
              Mesh arrived =
                  Cell.toMesh(Cell.ownedBy(comm.rank(), cells, owners)).migrate(comm, plan);
              List<Cell> expected = Cell.ownedBy(comm.rank(), cells, targets);
              assertThat(Cell.allOf(arrived)).isEqualTo(expected);
              assertThat(arrived.nodeCount()).isEqualTo(Cell.toMesh(expected).nodeCount());
              assertThat(arrived.centroids()).isEqualTo(Cell.toMesh(expected).centroids());
            }
          });
    }
  }

  @Test
  void spreadingDealsEqualRunsInOrder() {
    List<Cell> cells = Cell.random(new Random(3), 3, 12);
    int[] owners = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 3};
    Ranks.run(
        4,
        comm -> {
          Mesh mesh = Cell.toMesh(Cell.ownedBy(comm.rank(), cells, owners));
          try (CommPlan plan = mesh.spreadPlan(comm)) {
            assertThat(Cell.allOf(mesh.migrate(comm, plan)))
                .isEqualTo(cells.subList(3 * comm.rank(), 3 * comm.rank() + 3));
          }
        });
  }

  @Test
  void aResizedPlanIsRefusedEvenIfItsTotalFits() {
    Mesh mesh = Cell.toMesh(Cell.random(new Random(3), 3, 2));
    Ranks.run(
        2,
        comm -> {
          try (CommPlan plan = CommPlan.create(comm, new int[] {0, 1})) {
            CommPlan sized = plan.resize(new int[] {2, 0});
            assertThatThrownBy(() -> mesh.migrate(comm, sized))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("item 0 has size 2");
          }
        });
  }

  @Test
  void aPlanThatDoesNotFitIsRefusedOnEveryRank() {
    Ranks.run(
        2,
        comm -> {
          try (CommPlan plan = CommPlan.create(comm, new int[comm.rank()])) {
            assertThatThrownBy(() -> Mesh.empty().migrate(comm, plan))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("rank 1", "0 elements");
          }
        });
  }
}
