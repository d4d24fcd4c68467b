package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ballast.transport.Ranks;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NetQualityTest {
  private final Random random = new Random(5);

  @Test
  void theMeasuresOfNetsAreThoseOfAPlainCount() {
    for (int seed = 0; seed < 80; seed++) {
      random.setSeed(seed);
      Problem problem = Problem.cloud(random, 1 + random.nextInt(60), 1);
      Nets nets = Nets.awkward(problem, random);
      problem.nets = nets;
      int count = 1 + random.nextInt(7);
      int[] parts = random.ints(problem.size(), 0, count).toArray();
      double[] sent = new double[count];
      double[] received = new double[count];
      for (int net = 0; net < nets.ids().length; net++) {
        int source = parts[source(problem, net)];
        for (int part : nets.touched(net, parts)) {
          sent[source] += part == source ? 0 : nets.weight(net);
          received[part] += part == source ? 0 : nets.weight(net);
        }
      }
      for (Quality quality : problem.evaluate(parts, count, 1 + random.nextInt(4), random)) {
        assertThat(quality.hasNets()).isTrue();
        assertThat(quality.connectivity()).as("seed %d", seed).isEqualTo(nets.connectivity(parts));
        assertThat(quality.cutNets()).isEqualTo(nets.cut(parts));
        assertThat(quality.partSent()).isEqualTo(sent);
        assertThat(quality.partReceived()).isEqualTo(received);
      }
    }
  }

  private static int source(Problem problem, int net) {
    long id = problem.nets.ids()[net];
    return Arrays.stream(problem.nets.pins()[net])
        .boxed()
        .min(
            Comparator.<Integer, Boolean>comparing(pin -> problem.ids[pin] != id)
                .thenComparingLong(pin -> problem.ids[pin]))
        .orElseThrow();
  }

  @Test
  void withoutNetsAnObjectWithItsNeighboursIsOne() {
    Problem grid = Problem.grid(9, 8);
    int[] parts = random.ints(grid.size(), 0, 5).toArray();
    Quality ofNeighbours = grid.evaluate(parts, 5, 3, random)[0];
    grid.nets =
        new Nets(
            grid.ids,
            IntStream.range(0, grid.size())
                .mapToObj(
                    object ->
                        IntStream.concat(
                                IntStream.of(object),
                                Arrays.stream(grid.neighbours[object]).mapToInt(id -> (int) id))
                            .toArray())
                .toArray(int[][]::new),
            null,
            false);
    Quality ofNets = grid.evaluate(parts, 5, 2, random)[0];
    assertThat(ofNeighbours.hasNets()).isFalse();
    assertThat(ofNeighbours.connectivity())
        .isEqualTo((double) ofNeighbours.commVolume())
        .isEqualTo(ofNets.connectivity());
    assertThat(ofNeighbours.cutNets()).isEqualTo(ofNets.cutNets());
    assertThat(ofNeighbours.partSent()).isEqualTo(ofNets.partSent());
    assertThat(ofNeighbours.partReceived()).isEqualTo(ofNets.partReceived());
  }

  @Test
  void eachLevelOfAHierarchyHasItsConnectivity() {
    Problem problem = Problem.cloud(random, 80, 1);
    problem.nets = Nets.awkward(problem, random);
    int[] parts = random.ints(80, 0, 6).toArray();
    int[][] hands = problem.deal(3, random);
    Ranks.run(
        3,
        comm -> {
          int[] hand = hands[comm.rank()];
          assertThat(
                  Balancer.builder(comm)
                      .hierarchy(3, 2)
                      .build()
                      .evaluate(problem.workload(hand), Problem.pick(parts, hand))
                      .levelConnectivities())
              .containsExactly(
                  problem.nets.connectivity(Arrays.stream(parts).map(part -> part / 2).toArray()),
                  problem.nets.connectivity(parts));
        });
  }

  @Test
  void aNetGivenInPiecesIsOneAndHasItsGreatestWeight() {
    Ranks.run(
        3,
        comm -> {
          Workload.Builder work = Workload.builder(new long[] {comm.rank()});
          if (comm.rank() == 0) {
            work.nets(new int[] {0, 1}, new long[] {-7}).netWeights(new double[] {2});
          } else if (comm.rank() == 1) {
            work.pins(new long[] {-7, -7}, new int[] {0, 1, 3}, new long[] {2, 2, 1})
                .netWeights(new double[] {5, 3});
          }
          assertThat(
                  Balancer.builder(comm)
                      .build()
                      .evaluate(work.build(), new int[] {comm.rank()})
                      .connectivity())
              .isEqualTo(10);
        });
  }

  @Test
  void aRankMayGiveTheWeightOfANetWithoutItsPins() {
    Ranks.run(
        2,
        comm -> {
          Workload.Builder work = Workload.builder(new long[] {comm.rank()});
          if (comm.rank() == 0) {
            work.pins(new long[] {5}, new int[] {0, 2}, new long[] {0, 1})
                .netWeights(new double[] {1});
          } else {
            work.pins(new long[] {5, 6}, new int[3], new long[0]).netWeights(new double[] {10, 99});
          }
          assertThat(
                  Balancer.builder(comm)
                      .build()
                      .evaluate(work.build(), new int[] {comm.rank()})
                      .connectivity())
              .isEqualTo(10);
        });
  }

  @Test
  void badNetsOnOneRankAreRefusedOnAll() {
    long[] net = {9};
    int[] onePin = {0, 1};
    assertRefused(
        work -> work.pins(net, onePin, new long[] {44}),
        "the net with id 9 has object 44, which no rank owns");
    assertRefused(work -> work.nets(new int[] {0}, net), "offsets have length 1");
    assertRefused(work -> work.nets(new int[] {0, 2}, net), "offsets[1] is 2");
    assertRefused(
        work -> work.nets(onePin, net).netWeights(new double[] {-1}),
        "the net with id 9 has weight -1");
    assertRefused(
        work -> work.nets(onePin, net).netWeights(new double[] {Double.NaN}), "has weight NaN");
    assertRefused(work -> work.netWeights(new double[] {1}), "netWeights has length 1");
    assertRefused(work -> work, "HYPERGRAPH needs nets or neighbours");
  }

  private static void assertRefused(UnaryOperator<Workload.Builder> onLastRank, String message) {
    Ranks.run(
        3,
        comm -> {
          Workload.Builder work = Workload.builder(new long[] {comm.rank()});
          Workload given = (comm.rank() == 2 ? onLastRank.apply(work) : work).build();
          Balancer balancer = Balancer.builder(comm).method(Method.HYPERGRAPH).build();
          assertThatIllegalArgumentException()
              .isThrownBy(() -> balancer.partition(given))
              .withMessageContaining(message);
        });
  }
}
