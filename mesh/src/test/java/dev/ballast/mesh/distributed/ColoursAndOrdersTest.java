package dev.ballast.mesh.distributed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.Lattice;
import dev.ballast.ordering.LocalOrder;
import dev.ballast.transport.Ranks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ColoursAndOrdersTest {
  @Test
  void cellsOfOneColourShareNoNodeAndKeepItAtAnyRankCount() {
    for (int seed = 0; seed < 10; seed++) {
      Map<Long, Integer> colourOfId = new ConcurrentHashMap<>();
      for (int ranks : new int[] {1, 3}) {
        Lattice lattice = new Lattice(new Random(seed), /* mayBePeriodic= */ true);
        int[] owners = lattice.scatter(new Random(seed), ranks);
        Ranks.run(
            ranks,
            comm -> {
              DistributedMesh mesh =
                  DistributedMesh.builder(comm)
                      .ghostLayers(1, Adjacency.NODE)
                      .build(lattice.share(comm.rank(), owners));
              Cells cells = mesh.cells();
              int[] colours = mesh.colourCells().colours();
              assertThat(colours).hasSize(cells.count());
              Map<List<Long>, Integer> userOfNode = new HashMap<>();
              for (int cell = 0; cell < cells.count(); cell++) {
                assertThat(
                        colourOfId.merge(cells.ids()[cell], colours[cell], (first, later) -> first))
                    .isEqualTo(colours[cell]);
                for (int at = cells.nodeOffsets()[cell]; at < cells.nodeOffsets()[cell + 1]; at++) {
                  assertThat(
                          userOfNode.merge(
                              List.of(
                                  mesh.nodes().masterId(cells.nodes()[at]), (long) colours[cell]),
                              cell,
                              (first, later) -> first))
                      .isEqualTo(cell);
                }
              }
            });
      }
    }
  }

  /** By id, the cells of a strip of two rows are a whole row from their neighbours in the other. */
  @ParameterizedTest
  @EnumSource
  void neighboursLieCloseUnlessTheOrderIsById(LocalOrder order) {
    Ranks.run(
        1,
        comm -> {
          DistributedMesh mesh =
              DistributedMesh.builder(comm)
                  .localOrder(order)
                  .build(DistributedMeshTest.strip(200, 0, 2));
          Faces faces = mesh.faces();
          int[] nodes = mesh.cells().nodes();
          int betweenCells =
              IntStream.range(0, faces.count())
                  .filter(face -> faces.neighbours()[face] >= 0)
                  .map(face -> Math.abs(faces.neighbours()[face] - faces.cell(face)))
                  .max()
                  .orElseThrow();
          int betweenNodes =
              IntStream.range(0, nodes.length)
                  .map(at -> Math.abs(nodes[at] - nodes[at - at % 4]))
                  .max()
                  .orElseThrow();
          assertThat(List.of(betweenCells, betweenNodes))
              .allMatch(gap -> order == LocalOrder.ID ? gap >= 200 : gap < 20);
        });
  }
}
