package dev.ballast.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class AdjacencyTest {
  private static Map<Long, Set<Long>> graph(
      int ranks, Adjacency adjacency, Function<Communicator, Mesh> share) {
    Map<Long, Set<Long>> rows = new ConcurrentHashMap<>();
    Ranks.run(
        ranks,
        comm -> {
          Mesh mesh = share.apply(comm);
          DualGraph graph = DualGraph.build(comm, mesh, adjacency);
          for (int row = 0; row < mesh.elementCount(); row++) {
            List<Long> ids =
                Arrays.stream(graph.neighbours(), graph.offsets()[row], graph.offsets()[row + 1])
                    .boxed()
                    .toList();
            assertThat(ids).isSorted().doesNotHaveDuplicates();
            rows.put(mesh.elementId(row), new TreeSet<>(ids));
          }
        });
    return rows;
  }

  /** Returns the pairs that meet, which must be the same on one rank and on three. */
  private static List<String> edges(Mesh.Builder builder, Adjacency adjacency) {
    Mesh whole = builder.build();
    Map<Long, Set<Long>> rows = graph(1, adjacency, comm -> whole);
    assertThat(
            graph(
                3,
                adjacency,
                comm -> {
                  Mesh mine = comm.rank() == 0 ? whole : Mesh.empty();
                  return mine.migrate(comm, mine.spreadPlan(comm));
                }))
        .isEqualTo(rows);
    rows.forEach((id, row) -> row.forEach(other -> assertThat(rows.get(other)).contains(id)));
    return rows.keySet().stream()
        .sorted()
        .flatMap(
            id -> rows.get(id).stream().filter(other -> other > id).map(other -> id + "-" + other))
        .toList();
  }

  /**
   * Takes nodes as "x y z", numbered from 0, and elements as a shape's initial letters and nodes.
   */
  private static Mesh.Builder mesh(String nodes, String elements) {
    Mesh.Builder mesh = Mesh.builder().mixDimensions();
    int id = 0;
    for (String node : nodes.split(", ", -1)) {
      double[] xyz =
          Arrays.copyOf(Stream.of(node.split(" ")).mapToDouble(Double::parseDouble).toArray(), 3);
      mesh.addNode(id++, xyz[0], xyz[1], xyz[2]);
    }
    id = 0;
    for (String element : elements.split(", ", -1)) {
      String[] words = element.split(" ", -1);
      Shape shape =
          Stream.of(Shape.values())
              .filter(any -> any.name().startsWith(words[0]))
              .findFirst()
              .orElseThrow();
      mesh.addElement(id++, shape, Stream.of(words).skip(1).mapToLong(Long::parseLong).toArray());
    }
    return mesh;
  }

  @ParameterizedTest
  @EnumSource(names = {"FACE", "NODE"})
  void agreesWithTheModelOnRefinedPeriodicAndCrackedMeshes(Adjacency adjacency) {
    // The last three are rare kinds: faces that only cross, and tetrahedra that fit when turned
    // round.
    for (int seed :
        IntStream.concat(IntStream.range(0, 140), IntStream.of(800, 846, 893)).toArray()) {
      Random random = new Random(seed);
      Lattice lattice = new Lattice(random, /* mayBePeriodic= */ true);
      int ranks = 1 + seed % 7;
      int[] owners = lattice.scatter(random, ranks);
      assertThat(graph(ranks, adjacency, comm -> lattice.share(comm.rank(), owners)))
          .as("seed %d", seed)
          .isEqualTo(lattice.graph(adjacency));
    }
  }

  /** The map is trilinear, so hanging nodes stay on quadrilaterals, which are no longer flat. */
  @Test
  void hangingNodesAreFoundOnWarpedStretchedAndRoundedMeshes() {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      Lattice lattice = new Lattice(random, /* mayBePeriodic= */ false);
      double warp = lattice.elements.get(0).shape() == Shape.TETRAHEDRON ? 0 : 0.03;
      double stretch = seed % 2 == 0 ? 1 : 1e-4;
      lattice.place =
          (node, axis) -> {
            double[] at = {node.x(), stretch * node.y(), node.z()};
            double warped =
                at[axis]
                    + warp * at[(axis + 1) % 3] * at[(axis + 2) % 3]
                    + (axis == 0 ? 0.3 * at[1] : 0);
            return stretch == 1 ? (double) (float) (100 + warped / 7) : warped;
          };
      int[] owners = lattice.scatter(random, 2);
      assertThat(graph(2, Adjacency.FACE, comm -> lattice.share(comm.rank(), owners)))
          .as("seed %d", seed)
          .isEqualTo(lattice.graph(Adjacency.FACE));
    }
  }

  @Test
  void bricksMeetAlongTheirWholeJoint() {
    String nodes = "0 0, 3 0, 6 0, 0 -1, 3 -1, 6 -1, 2 0, 4 0, 0 1, 2 1, 4 1, 6 1";
    String bricks = "Q 0 1 4 3, Q 1 2 5 4, Q 0 6 9 8, Q 6 7 10 9, Q 7 %d 11 10";
    assertThat(edges(mesh(nodes, bricks.formatted(2)), Adjacency.FACE))
        .containsExactly("0-1", "0-2", "0-3", "1-3", "1-4", "2-3", "3-4");
    // With a second node at its far end, the joint is a crack.
    assertThat(edges(mesh(nodes + ", 6 0", bricks.formatted(12)), Adjacency.FACE))
        .containsExactly("0-1", "2-3", "3-4");
  }

  @ParameterizedTest
  @CsvSource({"0.04, 2, '0-1 0-2 1-2'", "0.04, 8, '1-2'", "0.5, 2, '1-2'"})
  void aHangingNodeMayStandOffACurvedInterfaceIfBothEndsAreShared(
      double offset, int end, String expected) {
    Mesh.Builder mesh =
        mesh(
            "0 0, 1 " + offset + ", 2 0, 0 -2, 2 -2, 0 1, 1 1, 2 1, 1.8 0.06",
            "Q 0 2 4 3, Q 0 1 6 5, Q 1 " + end + " 7 6");
    assertThat(edges(mesh, Adjacency.FACE)).containsExactly(expected.split(" "));
  }

  @Test
  void aQuadrilateralMeetsTwoTrianglesAndABodyWithNodesOfItsOwnMeetsNothing() {
    String cube = "0 0 0, 1 0 0, 1 1 0, 0 1 0, 0 0 1, 1 0 1, 1 1 1, 0 1 1, ";
    Mesh.Builder mesh =
        mesh(
            cube + "0.5 0.5 2, 0.2 0.2 0, 0.8 0.2 0, 0.2 0.8 0, 0.3 0.3 -1",
            "H 0 1 2 3 4 5 6 7, TE 4 5 6 8, TE 4 6 7 8, TE 9 10 11 12");
    assertThat(edges(mesh, Adjacency.FACE)).containsExactly("0-1", "0-2", "1-2");
    assertThat(edges(mesh, Adjacency.CONFORMING)).containsExactly("1-2");
  }

  @Test
  void theSidesOfASectorAndTheEndsOfALineJoin() {
    Mesh.Builder sector =
        mesh("0 0, 1 0, 0.9 0.5, 0.5 0.9, 0 1", "TR 0 1 2, TR 0 2 3, TR 0 3 4")
            .addPeriodicPair(4, 1)
            .addPeriodicPair(0, 0);
    assertThat(edges(sector, Adjacency.FACE)).containsExactly("0-1", "0-2", "1-2");
    Mesh.Builder line = mesh("0, 1, 2, 3", "L 0 1, L 1 2, L 2 3").addPeriodicPair(3, 0);
    assertThat(edges(line, Adjacency.FACE)).containsExactly("0-1", "0-2", "1-2");
    assertThat(edges(line, Adjacency.CONFORMING)).containsExactly("0-1", "1-2");
  }

  @Test
  void aShellMeetsASolidAtAnEdgeAndABeamAtAnEnd() {
    Mesh.Builder frame =
        mesh(
            "0 0 0, 1 0 0, 0 1 0, 0 0 1, 0 -1 0, 0 0 2, 0 -2 0, -1 1 0, -1 2 0",
            "TE 0 1 2 3, TR 0 1 4, L 3 5, L 4 6, TR 2 7 8");
    assertThat(edges(frame, Adjacency.FACE)).containsExactly("0-1", "0-2", "1-3");
    assertThat(edges(frame, Adjacency.NODE)).containsExactly("0-1", "0-2", "0-4", "1-3");
    assertThat(edges(frame, Adjacency.CONFORMING)).isEmpty();
  }

  @Test
  void aNodeWithVeryManyOpenFacesTakesLinearTimeButIsRefusedWhereNodesJoin() {
    Mesh.Builder fan = Mesh.builder().addNode(-1, 0, 0, 0);
    for (int blade = 0; blade < 60_000; blade++) {
      fan.addNode(2L * blade, 1, 2 * blade, 0)
          .addNode(2L * blade + 1, 1, 2 * blade + 1, 0)
          .addElement(blade, Shape.TRIANGLE, -1, 2L * blade, 2L * blade + 1);
    }
    Mesh mesh = fan.build();
    Ranks.run(
        1,
        comm -> {
          assertThat(DualGraph.build(comm, mesh, Adjacency.FACE).neighbours()).isEmpty();
          assertThatThrownBy(() -> DualGraph.build(comm, mesh, Adjacency.NODE))
              .hasMessageContaining("more than 10000 elements share node -1");
        });
  }

  @ParameterizedTest
  @CsvSource({"true, node 5 is at (100.0, 0.0", "false, duplicate id 7"})
  void ranksThatDisagreeOnANodeOrShareAnElementIdAllThrow(boolean moved, String message) {
    Ranks.run(
        3,
        comm -> {
          int rank = comm.rank();
          Mesh mesh =
              Mesh.builder()
                  .addNode(5, moved && rank == 2 ? 100 : 0, 0, 0)
                  .addNode(10 + rank, 1, rank, 0)
                  .addElement(moved || rank == 0 ? rank : 7, Shape.LINE, 5, 10 + rank)
                  .build();
          try (CommPlan stay = CommPlan.create(comm, new int[] {rank})) {
            assertThatThrownBy(() -> mesh.migrate(comm, stay))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
          }
          assertThatThrownBy(() -> DualGraph.build(comm, mesh)).hasMessageContaining(message);
        });
  }

  /** Two strips of squares meet along a line, on which they share only the two ends. */
  @ParameterizedTest
  @CsvSource({"7, 10, 0", "3001, 4000, 0", "1, 10, 10"})
  void aSlitWhoseLipsWereMeshedApartStaysOpen(int below, int above, int joins) {
    Mesh.Builder mesh = Mesh.builder().addNode(-1, 0, 0, 0).addNode(-2, 1, 0, 0);
    for (int side : new int[] {-1, 1}) {
      int count = side < 0 ? below : above;
      long first = side < 0 ? 0 : 100_000;
      IntToLongFunction onLip = at -> at == 0 ? -1 : at == count ? -2 : first + 2L * at;
      for (int at = 0; at <= count; at++) {
        long outer = first + 2L * at + 1;
        mesh.addNode(outer, (double) at / count, (double) side / count, 0);
        if (at % count != 0) {
          mesh.addNode(onLip.applyAsLong(at), (double) at / count, 0, 0);
        }
        if (at > 0) {
          mesh.addElement(
              first + at,
              Shape.QUADRILATERAL,
              onLip.applyAsLong(at - 1),
              onLip.applyAsLong(at),
              outer,
              outer - 2);
        }
      }
    }
    assertThat(edges(mesh, Adjacency.FACE)).hasSize(below - 1 + above - 1 + joins);
  }

  /**
   * A wedge of prisms and hexahedra, two deep from its axis, that is periodic round it and along
   * it.
   */
  @ParameterizedTest
  @CsvSource({"1, 1", "1, 4", "2, 2", "3, 1", "3, 2", "4, 3"})
  void aThinSectorJoinsRoundItsAxisAndAlongIt(int round, int along) {
    LongBinaryOperator cell = (turn, level) -> 2 * (turn % round + round * (level % along));
    Mesh.Builder mesh = Mesh.builder();
    Set<String> expected = new TreeSet<>();
    for (long level = 0; level <= along; level++) {
      long axis = 1000 * level;
      mesh.addNode(axis, 0, 0, (double) level)
          .addPeriodicPair(axis, axis)
          .addPeriodicPair(axis, 1000 * (level % along));
      for (int turn = 0; turn <= round; turn++) {
        long inner = axis + 10L * turn + 1;
        for (int radius = 1; radius <= 2; radius++) {
          long node = inner + radius - 1;
          mesh.addNode(
              node, radius * Math.cos(0.3 * turn), radius * Math.sin(0.3 * turn), (double) level);
          if (turn == round || level == along) {
            mesh.addPeriodicPair(node, 1000 * (level % along) + 10L * (turn % round) + radius);
          }
        }
        if (turn > 0 && level > 0) {
          long id = cell.applyAsLong(turn, level);
          mesh.addElement(
              id, Shape.PRISM, axis - 1000, inner - 1010, inner - 1000, axis, inner - 10, inner);
          mesh.addElement(
              id + 1,
              Shape.HEXAHEDRON,
              inner - 1010,
              inner - 1009,
              inner - 999,
              inner - 1000,
              inner - 10,
              inner - 9,
              inner + 1,
              inner);
          expected.add(id + "-" + (id + 1));
          for (long next :
              new long[] {cell.applyAsLong(turn + 1, level), cell.applyAsLong(turn, level + 1)}) {
            for (int ring = 0; ring < 2 && next != id; ring++) {
              expected.add((Math.min(id, next) + ring) + "-" + (Math.max(id, next) + ring));
            }
          }
        }
      }
    }
    assertThat(edges(mesh, Adjacency.FACE)).containsExactlyInAnyOrderElementsOf(expected);
  }
}
