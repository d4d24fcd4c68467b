package dev.ballast.mesh.distributed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.Lattice;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.Shape;
import dev.ballast.ordering.LocalOrder;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistributedMeshTest {
  private interface Body {
    void run(Communicator comm, Model model, DistributedMesh mesh) throws Exception;
  }

  /** Runs a body on a random mesh, scattered at random, with random ghost layers. */
  private static void onRandomMesh(int seed, int ranks, Body body) {
    Random random = new Random(seed * 31L + 7);
    Lattice lattice = new Lattice(random, /* mayBePeriodic= */ true);
    int[] owners = lattice.scatter(random, ranks);
    int layers = random.nextInt(4);
    Adjacency across = random.nextBoolean() ? Adjacency.FACE : Adjacency.NODE;
    Ranks.run(
        ranks,
        comm -> {
          Model model = new Model(comm, lattice, layers, across);
          body.run(comm, model, model.builder().build(lattice.share(comm.rank(), owners)));
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7})
  void agreesWithTheModelThroughAChainOfRebalances(int ranks) {
    AtomicInteger moves = new AtomicInteger();
    for (int seed = 0; seed < 5; seed++) {
      int chain = 10 * ranks + seed;
      onRandomMesh(
          chain,
          ranks,
          (comm, model, mesh) -> {
            Random random = new Random(chain);
            Marked fields = new Marked(mesh);
            model.check(mesh);
            for (int step = 0; step < 3; step++) {
              Method method =
                  List.of(Method.GRAPH, Method.RCB, Method.HSFC, Method.RANDOM)
                      .get(random.nextInt(4));
              Balancer balancer =
                  Balancer.builder(comm)
                      .method(method)
                      .parts(1 + random.nextInt(2 * ranks))
                      .build();
              long salt = 2L + random.nextInt(9);
              Map<Long, Integer> before = model.owners(mesh.cells());
              fields.fill(step);
              boolean moved =
                  mesh.rebalance(
                      balancer,
                      Arrays.stream(mesh.cells().ids())
                          .mapToDouble(id -> (double) (id % salt))
                          .toArray());
              assertThat(moved).isEqualTo(!model.owners(mesh.cells()).equals(before));
              if (moved) {
                moves.incrementAndGet();
                fields.check(step, fields.all());
                model.check(mesh);
              }
            }
          });
    }
    assertThat(moves.get() / ranks).isBetween(ranks == 1 ? 0 : 8, ranks == 1 ? 0 : 15);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void updatesReachEveryGhostSinglyTogetherAndInAnyOrderOfWaiting(int ranks) {
    for (int seed = 0; seed < 6; seed++) {
      onRandomMesh(
          seed,
          ranks,
          (comm, model, mesh) -> {
            Marked fields = new Marked(mesh);
            fields.fill(1);
            Stream.of(fields.all()).forEach(MeshField::updateGhosts);
            fields.check(1, fields.all());
            for (int version = 2; version < 4; version++) {
              fields.fill(version);
              mesh.updateGhosts(fields.onCells, fields.onNodes);
              fields.check(version, fields.onCells, fields.onNodes);
            }
            fields.fill(4);
            Request all = mesh.postUpdateGhosts(fields.all());
            while (!all.test()) {
              LockSupport.parkNanos(1000);
            }
            fields.check(4, fields.all());
            fields.fill(5);
            List<Request> requests =
                new ArrayList<>(Stream.of(fields.all()).map(MeshField::postUpdateGhosts).toList());
            Collections.rotate(requests, comm.rank());
            requests.forEach(Request::await);
            fields.check(5, fields.all());
          });
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 6})
  void accumulatingBringsEachOwnerWhatEveryCopyHeld(int ranks) {
    for (int seed = 0; seed < 6; seed++) {
      onRandomMesh(
          seed,
          ranks,
          (comm, model, mesh) -> {
            Marked fields = new Marked(mesh);
            for (Entities entities : List.of(mesh.cells(), mesh.nodes())) {
              FixedField sums = entities instanceof Cells ? fields.onCells : fields.onNodes;
              ListField lists =
                  entities instanceof Cells ? mesh.cellLists("a", 1) : mesh.nodeLists("b", 1);
              Arrays.fill(sums.values(), comm.rank());
              lists.set(
                  IntStream.rangeClosed(0, entities.count()).toArray(),
                  Arrays.copyOf(sums.values(), entities.count()));
              Request posted = lists.postAccumulate();
              sums.accumulate(Reduction.SUM);
              posted.await();
              long[] ids = comm.allGather(entities.ids());
              int[] holders =
                  comm.allGather(
                      IntStream.range(0, entities.count()).map(any -> comm.rank()).toArray());
              Map<Long, List<Integer>> copies =
                  IntStream.range(0, ids.length)
                      .boxed()
                      .collect(Collectors.groupingBy(at -> ids[at]));
              for (int index = 0; index < entities.ownedCount(); index++) {
                double[] expected =
                    IntStream.concat(
                            IntStream.of(comm.rank()),
                            copies.get(entities.ids()[index]).stream()
                                .mapToInt(at -> holders[at])
                                .filter(rank -> rank != comm.rank()))
                        .asDoubleStream()
                        .toArray();
                assertThat(
                        Arrays.copyOfRange(
                            lists.values(), lists.offsets()[index], lists.offsets()[index + 1]))
                    .isEqualTo(expected);
                assertThat(sums.values()[index * sums.width()])
                    .isEqualTo(Arrays.stream(expected).sum());
              }
              assertThat(lists.offsets()[entities.count()])
                  .isEqualTo(lists.offsets()[entities.ownedCount()]);
            }
          });
    }
  }

  /** Returns a rank's rows of a grid of squares. */
  static Mesh strip(int columns, int firstRow, int rows) {
    Mesh.Builder mesh = Mesh.builder();
    long width = columns + 1L;
    for (int y = firstRow; y <= firstRow + rows; y++) {
      for (int x = 0; x <= columns; x++) {
        long node = y * width + x;
        mesh.addNode(node, x, y, 0);
        if (x > 0 && y > firstRow) {
          mesh.addElement(
              (y - 1L) * columns + x - 1,
              Shape.QUADRILATERAL,
              node - width - 1,
              node - width,
              node,
              node - 1);
        }
      }
    }
    return mesh.build();
  }

  @Test
  void particlesWalkFromCellToCellAcrossRanks() {
    Ranks.run(
        3,
        comm -> {
          DistributedMesh mesh = DistributedMesh.builder(comm).build(strip(1, 2 * comm.rank(), 2));
          Cells cells = mesh.cells();
          ListField particles = mesh.cellLists("particles", 1);
          particles.set(
              new int[] {0, 1, 2}, new double[] {(double) cells.ids()[0], (double) cells.ids()[1]});
          for (int step = 1; step <= 3; step++) {
            particles.updateGhosts();
            int walked = step;
            particles.relocate(
                Arrays.stream(particles.values(), 0, particles.offsets()[2])
                    .mapToInt(start -> cells.indexOf((long) start + walked))
                    .toArray());
            particles.accumulate();
          }
          assertThat(particles.values())
              .isEqualTo(
                  Arrays.stream(cells.ids(), 0, 2)
                      .filter(id -> id >= 3)
                      .mapToDouble(id -> (double) (id - 3))
                      .toArray());
          assertThatThrownBy(() -> particles.set(new int[] {0, 1, 3}, new double[2]))
              .hasMessageContaining("stay within its 2 values");
        });
  }

  /**
   * A fair lot for each shared node would leave the two outer ranks a fifth more than the others.
   */
  @Test
  void ranksOwnAboutAsManyNodesEach() {
    Ranks.run(
        6,
        comm -> {
          DistributedMesh mesh =
              DistributedMesh.builder(comm).build(strip(299, 2 * comm.rank(), 2));
          assertThat((double) mesh.nodes().ownedCount()).isCloseTo(300 * 13 / 6.0, within(20.0));
        });
  }

  @Test
  void cellsGoToTheRanksThatAreGivenAndAnEvenLoadMovesNothing() {
    Ranks.run(
        2,
        comm -> {
          DistributedMesh mesh =
              DistributedMesh.builder(comm)
                  .localOrder(LocalOrder.ID)
                  .build(
                      comm.rank() == 0 ? strip(2, 0, 2) : Mesh.empty(),
                      comm.rank() == 0 ? new int[] {1, 0, 1, 0} : new int[0]);
          Cells cells = mesh.cells();
          assertThat(cells.ids()).startsWith(1L - comm.rank(), 3L - comm.rank());
          assertThat(
                  mesh.rebalance(
                      Balancer.builder(comm).rebalanceAbove(1.5).build(),
                      new double[] {1, 1.0 + comm.rank()}))
              .isFalse();
          assertThat(mesh.cells()).isSameAs(cells);
        });
  }

  @Test
  void aRebalanceEvensOutEveryWeight() {
    Ranks.run(
        2,
        comm -> {
          DistributedMesh mesh =
              DistributedMesh.builder(comm)
                  .build(
                      comm.rank() == 0 ? strip(4, 0, 2) : Mesh.empty(),
                      comm.rank() == 0 ? new int[] {0, 0, 0, 0, 1, 1, 1, 1} : new int[0]);
          double[] particles =
              Arrays.stream(mesh.cells().ids()).mapToDouble(id -> id < 4 ? 1 : 0).toArray();
          assertThat(
                  mesh.rebalance(
                      Balancer.builder(comm).method(Method.GRAPH).build(),
                      new double[] {1, 1, 1, 1},
                      particles))
              .isTrue();
          assertThat(Arrays.stream(mesh.cells().ids(), 0, mesh.cells().ownedCount()).boxed())
              .hasSize(4)
              .filteredOn(id -> id < 4)
              .hasSize(2);
        });
  }

  @Test
  void aHypergraphBalancerSeesTheNodesThatCellsShare() {
    // Two stars of triangles that meet only at their centres, so that no cell has a neighbour.
    Mesh.Builder stars = Mesh.builder().addNode(0, 0, 0, 0).addNode(1, 10, 0, 0);
    for (int cell = 0; cell < 12; cell++) {
      int star = cell / 3 % 2;
      stars
          .addNode(100 + cell, 10 * star + Math.cos(cell), Math.sin(cell), 0)
          .addNode(200 + cell, 10 * star + Math.cos(cell + 0.1), Math.sin(cell + 0.1), 0)
          .addElement(cell, Shape.TRIANGLE, star, 100 + cell, 200 + cell);
    }
    Mesh whole = stars.build();
    Ranks.run(
        2,
        comm -> {
          Balancer balancer = Balancer.builder(comm).method(Method.HYPERGRAPH).build();
          DistributedMesh mesh =
              DistributedMesh.builder(comm).build(comm.rank() == 0 ? whole : Mesh.empty());
          double[] weights = new double[mesh.cells().ownedCount()];
          Arrays.fill(weights, 1);
          mesh.rebalance(balancer, weights);
          assertThat(Arrays.stream(mesh.cells().ids()).map(cell -> cell / 3 % 2).distinct())
              .hasSize(1);
        });
  }

  @Test
  void aMeshWithoutCellsWorks(@TempDir Path folder) {
    Ranks.run(
        2,
        comm -> {
          DistributedMesh mesh = DistributedMesh.builder(comm).build(Mesh.empty());
          mesh.updateGhosts(new Marked(mesh).all());
          assertThat(mesh.rebalance(Balancer.builder(comm).build(), new double[0])).isFalse();
          mesh.checkpoint(folder);
          assertThat(DistributedMesh.builder(comm).restore(folder).fields()).hasSize(4);
        });
  }

  @Test
  void ranksInDifferentCallsAreToldSo(@TempDir Path folder) {
    Ranks.run(
        2,
        comm -> {
          DistributedMeshBuilder builder = DistributedMesh.builder(comm);
          Mesh own = strip(2, comm.rank(), 1);
          DistributedMesh mesh = builder.build(own);
          Balancer balancer = Balancer.builder(comm).build();
          CellCosts costs = mesh.cellCosts("cost", TimerRegistry.create(comm).timer("work"));
          List<ThrowingCallable> calls =
              List.of(
                  () -> builder.read(folder),
                  () -> builder.build(own, new int[2]),
                  () -> builder.restore(folder),
                  () -> builder.hasCheckpoint(folder),
                  () -> builder.split(own, new int[2], 1, folder),
                  () -> mesh.cellField("q", 1),
                  () -> mesh.cells().number(),
                  () -> mesh.nodes().number(),
                  costs::weights,
                  () -> mesh.rebalance(balancer, new double[2]),
                  () -> mesh.writeVtk(folder.resolve("a.pvtu")),
                  () -> mesh.appendVtk(folder.resolve("a.pvd"), 0),
                  () -> mesh.checkpoint(folder));
          for (int first = 0; first < calls.size(); first++) {
            for (int second = 0; second < first; second++) {
              assertThatThrownBy(calls.get(comm.rank() == 0 ? first : second))
                  .isInstanceOf(IllegalStateException.class)
                  .hasMessageContainingAll("rank 0 is in", "rank 1 is in");
            }
          }
          assertThat(mesh.cells().number().total()).isEqualTo(4);
        });
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aBadArgumentOnOneRankThrowsOnAllAndLeavesTheMeshWorking() {
    Ranks.run(
        2,
        comm -> {
          int rank = comm.rank();
          Mesh own = strip(2, rank, 1);
          assertThatThrownBy(
                  () -> DistributedMesh.builder(comm).ghostLayers(rank, Adjacency.FACE).build(own))
              .hasMessageContainingAll("different builders", "0 layers", "1 layers");
          assertThatThrownBy(
                  () -> DistributedMesh.builder(comm).ghostLayers(-1, Adjacency.FACE).build(own))
              .hasMessageContaining("ghost layers is -1");
          assertThatThrownBy(() -> DistributedMesh.builder(comm).build(own, new int[] {0, -rank}))
              .hasMessageContaining("rank 1: ranks[1] is -1");
          assertThatThrownBy(() -> DistributedMesh.builder(comm).read(Path.of("absent.msh")))
              .isInstanceOf(IOException.class)
              .hasMessage("cannot read absent.msh: no such file or folder");
          DistributedMesh mesh = DistributedMesh.builder(comm).build(own);
          Balancer balancer = Balancer.builder(comm).build();
          CellField q = mesh.cellField("q", 1);
          assertThat(mesh.cellField("q", 1)).isSameAs(q);
          assertThatThrownBy(() -> mesh.cellField("p", 1 + rank))
              .hasMessageContainingAll("cells x 1", "cells x 2");
          assertThatThrownBy(() -> mesh.nodeField("q", 1))
              .hasMessageContaining("has a field \"q\" (cells x 1)");
          assertThatThrownBy(() -> mesh.rebalance(balancer, new double[2 - rank]))
              .hasMessageContaining("rank 1: weights has length 1");
          assertThatThrownBy(() -> mesh.rebalance(balancer, new double[] {1, -rank}))
              .hasMessageContaining("weight -1");
          assertThatThrownBy(() -> mesh.cellsTagged("stel"))
              .hasMessage("the mesh has no tag named \"stel\"; it has none");
          assertThat(mesh.rebalance(balancer, new double[] {1 + 2 * rank, 1 + 2 * rank})).isTrue();
          mesh.remove(q);
          assertThatThrownBy(q::updateGhosts).hasMessageContaining("has been removed");
        });
  }

  @Test
  void itemsInTransitAreNeitherLostNorDoubled(@TempDir Path folder) {
    Ranks.run(
        2,
        comm -> {
          DistributedMesh mesh = DistributedMesh.builder(comm).build(strip(1, comm.rank(), 1));
          ListField particles = mesh.cellLists("particles", 1);
          particles.set(new int[] {0, 2}, new double[] {comm.rank(), 5 - comm.rank()});
          particles.updateGhosts();
          particles.accumulate();
          assertThat(particles.values()).containsExactly(comm.rank(), 5 - comm.rank());

          particles.relocate(new int[] {1, 0});
          particles.relocate(new int[] {0});
          assertThatThrownBy(particles::updateGhosts).hasMessageContaining("accumulate() first");
          assertThatThrownBy(() -> mesh.checkpoint(folder))
              .hasMessageContaining("accumulate() first");
          assertThatThrownBy(() -> mesh.rebalance(Balancer.builder(comm).build(), new double[1]))
              .hasMessageContaining("accumulate() first");
          particles.accumulate();
          particles.sortEachBy(0);
          assertThat(particles.values()).containsExactly(1 - comm.rank(), 5 - comm.rank());
        });
  }

  @Test
  void slipsInExchangesAndNamesAreRefused(@TempDir Path folder) {
    Ranks.run(
        2,
        comm -> {
          DistributedMesh mesh = DistributedMesh.builder(comm).build(strip(1, comm.rank(), 1));
          CellField p = mesh.cellField("p", 1);
          CellField q = mesh.cellField("q", 1);
          Request posted = q.postUpdateGhosts();
          if (comm.rank() == 0) {
            posted.await();
          }
          assertThatThrownBy(() -> mesh.checkpoint(folder))
              .hasMessageContaining("rank 1: a posted exchange");
          posted.await();
          mesh.checkpoint(folder);
          assertThatThrownBy(() -> mesh.writeVtk(folder.resolve(comm.rank() + ".pvtu")))
              .hasMessageContainingAll("0.pvtu", "1.pvtu");
          assertThatThrownBy(() -> mesh.cellField("part", 1))
              .hasMessageContaining("cannot be named");
          assertThatThrownBy(() -> mesh.cellField("a" + (char) 0xFFFF, 1))
              .hasMessageContaining("a line of text");
          assertThatThrownBy(
                  () ->
                      mesh.updateGhosts(
                          comm.rank() == 0 ? new MeshField[] {p, q} : new MeshField[] {q, p}))
              .hasMessageContaining("another order");
        });
  }

  @Test
  void aLoadThatCannotBeBalancedIsTriedAgainOnlyOnceItChanges() {
    Ranks.run(
        2,
        comm -> {
          List<String> warnings = new ArrayList<>();
          DistributedMesh mesh =
              DistributedMesh.builder(comm).warnings(warnings::add).build(strip(4, comm.rank(), 1));
          Balancer balancer = Balancer.builder(comm).method(Method.GRAPH).build();
          for (double heavy : new double[] {100, 100, 101, 20, 20}) {
            mesh.rebalance(
                balancer,
                Arrays.stream(mesh.cells().ids()).mapToDouble(id -> id == 0 ? heavy : 1).toArray());
          }
          assertThat(warnings).hasSize(comm.rank() == 0 ? 2 : 0);
        });
  }

  /** A face makes a positive volume with its cell's centre, whichever way the cell is numbered. */
  @Test
  void cornersFaceOutwardsAndATagOfAnotherDimensionIsRefused() {
    for (int seed = 0; seed < 12; seed++) {
      onRandomMesh(
          seed,
          1,
          (comm, model, mesh) -> {
            double[] xyz = mesh.nodes().coordinates();
            double[] centres = mesh.cells().centroids();
            for (int face = 0; face < mesh.faces().count(); face++) {
              int cell = mesh.faces().cell(face);
              double[][] from =
                  Arrays.stream(mesh.faces().corners(face))
                      .mapToObj(
                          node ->
                              IntStream.range(0, 3)
                                  .mapToDouble(
                                      axis -> xyz[3 * node + axis] - centres[3 * cell + axis])
                                  .toArray())
                      .toArray(double[][]::new);
              double[] third = from.length > 2 ? from[2] : new double[] {0, 0, 1};
              assertThat(
                      IntStream.range(0, 3)
                          .mapToDouble(
                              x ->
                                  third[x]
                                      * (from[0][(x + 1) % 3] * from[1][(x + 2) % 3]
                                          - from[0][(x + 2) % 3] * from[1][(x + 1) % 3]))
                          .sum())
                  .isPositive();
            }
            assertThatThrownBy(() -> mesh.cellsTagged("left"))
                .hasMessageContaining("none of the mesh's cells");
            assertThatThrownBy(() -> mesh.facesTagged("steel"))
                .hasMessageContaining("none of the mesh's faces");
          });
    }
  }
}
