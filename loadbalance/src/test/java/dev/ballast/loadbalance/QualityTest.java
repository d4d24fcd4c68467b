package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ballast.transport.Ranks;
import dev.ballast.transport.engine.Group;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QualityTest {
  @Test
  void matchesASequentialCount() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      int size = 1 + random.nextInt(80);
      int partCount = 1 + random.nextInt(12);
      int[] parts = random.ints(size, 0, partCount).toArray();
      Problem problem = new Problem(Problem.randomIds(random, size), 1, new double[size][1]);
      problem.weights = random.nextBoolean() ? random.doubles(size).toArray() : null;

      List<List<Long>> rows = new ArrayList<>();
      for (int i = 0; i < size; i++) {
        rows.add(new ArrayList<>());
      }
      int[] pieces = IntStream.range(0, size).toArray();
      Set<List<Integer>> touching = new HashSet<>();
      int edges = 0;
      int cut = 0;
      Set<List<Integer>> copies = new HashSet<>();
      for (int a = 0; a < size; a++) {
        for (int b = 0; b < a; b++) {
          if (random.nextInt(size) < 5) {
            rows.get(a).add(problem.ids[b]);
            rows.get(b).add(problem.ids[a]);
            edges++;
            if (parts[a] != parts[b]) {
              cut++;
              copies.add(List.of(a, parts[b]));
              copies.add(List.of(b, parts[a]));
              touching.add(List.of(parts[a], parts[b]));
              touching.add(List.of(parts[b], parts[a]));
            } else {
              int from = pieces[a];
              int to = pieces[b];
              Arrays.setAll(pieces, i -> pieces[i] == from ? to : pieces[i]);
            }
          }
        }
        if (random.nextInt(10) == 0) {
          rows.get(a).add(problem.ids[a]); // a loop, which is no edge
        }
      }
      problem.neighbours =
          rows.stream()
              .map(row -> row.stream().mapToLong(id -> id).toArray())
              .toArray(long[][]::new);
      double[] loads = problem.loads(parts, partCount);
      double imbalance =
          Arrays.stream(loads).max().orElseThrow() / Arrays.stream(loads).average().orElseThrow();

      int[] neighbours = new int[partCount];
      touching.forEach(pair -> neighbours[pair.get(0)]++);
      int[] piecesOfPart = new int[partCount];
      Arrays.stream(pieces).distinct().forEach(root -> piecesOfPart[parts[root]]++);

      for (Quality quality : problem.evaluate(parts, partCount, 1 + random.nextInt(7), random)) {
        assertThat(quality.partNeighbours()).as("seed %d", seed).isEqualTo(neighbours);
        assertThat(quality.disconnectedParts())
            .as("seed %d", seed)
            .isEqualTo(Arrays.stream(piecesOfPart).filter(count -> count > 1).count());
        assertThat(quality.movedObjects()).isZero();
        assertThat(quality.objects()).isEqualTo(size);
        assertThat(quality.partCount()).isEqualTo(partCount);
        assertThat(quality.hasNeighbours()).isTrue();
        assertThat(quality.edges()).as("seed %d", seed).isEqualTo(edges);
        assertThat(quality.edgeCut()).as("seed %d", seed).isEqualTo(cut);
        assertThat(quality.commVolume()).as("seed %d", seed).isEqualTo(copies.size());
        assertThat(quality.imbalance()).as("seed %d", seed).isCloseTo(imbalance, within(1e-12));
        assertThat(quality.emptyParts())
            .isEqualTo(partCount - Arrays.stream(parts).distinct().count());
      }
    }
  }

  @Test
  void aNeighbourThatDoesNotListBackIsFoundAtAnyRankCount() {
    Problem star = Problem.grid(4, 2);
    Arrays.setAll(star.neighbours, i -> i == 0 ? new long[] {1, 2, 3, 4, 5, 6, 7} : new long[0]);
    for (int ranks = 1; ranks <= 4; ranks++) {
      int[] parts = {0, 0, 1, 2, 3, 3, 4, 5};
      for (Quality quality : star.evaluate(parts, 6, ranks, new Random(ranks))) {
        // The centre sees five other parts, and six of the rest see the centre's.
        assertThat(quality.commVolume()).isEqualTo(5 + 6);
        assertThat(quality.edges()).isEqualTo(7);
        assertThat(quality.edgeCut()).isEqualTo(6);
      }
    }
  }

  @Test
  void aLongPathIsOnePieceHoweverItIsScattered() {
    Problem path = Problem.grid(20_000, 1);
    int[] parts = new int[path.size()];
    for (int ranks = 1; ranks <= 4; ranks++) {
      parts[10_000] = ranks % 2;
      assertThat(path.evaluate(parts, 2, ranks, new Random(ranks))[0].disconnectedParts())
          .isEqualTo(ranks % 2);
    }
  }

  @Test
  void noRankAnswersForAllTheObjectsOfAScatteredPart() {
    int ranks = 32;
    Problem grid = Problem.grid(160, 160);
    int[] owners = new Random(1).ints(grid.size(), 0, ranks).toArray();
    long[] sent = new long[ranks];
    Ranks.run(
        ranks,
        comm -> {
          int[] hand =
              IntStream.range(0, grid.size()).filter(i -> owners[i] == comm.rank()).toArray();
          Quality quality =
              Balancer.builder(comm)
                  .parts(4)
                  .build()
                  .evaluate(grid.workload(hand), Arrays.stream(hand).map(i -> i / 6400).toArray());
          assertThat(quality.disconnectedParts()).isZero();
          sent[comm.rank()] = Group.of(comm).endpoint().bytesSent();
        });
    assertThat(Arrays.stream(sent).max().orElseThrow())
        .isLessThan(2 * Arrays.stream(sent).sum() / ranks);
  }

  @Test
  void theMigrationVolumeCountsSizesAndLeavesOutNewObjects() {
    Ranks.run(
        2,
        comm -> {
          long first = 3L * comm.rank();
          Workload work =
              Workload.builder(new long[] {first, first + 1, first + 2})
                  .migrationSizes(new int[] {1, 4, 11})
                  .build();
          Quality quality =
              Balancer.builder(comm)
                  .build()
                  .evaluate(work, new int[] {0, 1, 1}, new int[] {0, 0, -1});
          assertThat(quality.movedObjects()).isEqualTo(2);
          assertThat(quality.movedSize()).isEqualTo(8);
          assertThat(quality.movedShare()).isEqualTo(0.25);
        });
  }

  @Test
  void anEmptyPartCountsTowardsTheMean() {
    Problem grid = Problem.grid(2, 2);
    grid.neighbours = null;
    for (Quality quality : grid.evaluate(new int[4], 2, 3, new Random(1))) {
      assertThat(quality.imbalance()).isEqualTo(2.0);
      assertThat(quality.emptyParts()).isEqualTo(1);
      assertThat(quality.toleranceMet()).isFalse();
      assertThat(quality.hasNeighbours()).isFalse();
      assertThat(quality.edges()).isZero();
    }
  }
}
