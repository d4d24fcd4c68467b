package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.loadbalance.graph.DistributedGraph;
import dev.ballast.loadbalance.graph.Neighbourhood;
import dev.ballast.loadbalance.input.Input;
import dev.ballast.transport.Ranks;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The graph that methods and measures see, against one worked out pair by pair. */
class NeighbourhoodTest {
  private record Entry(long id, double weight) {}

  private record Seen(List<List<Entry>> rows, List<String> warnings) {}

  @Test
  void matchesTheModelAndIsTheSameAtAnyRankCount() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      Problem problem = flawed(random, () -> random.nextInt(4) / 2.0);
      Model model = new Model(problem);
      Seen alone = see(problem, 1, random);
      for (int i = 0; i < problem.size(); i++) {
        assertThat(alone.rows.get(i))
            .as("seed %d", seed)
            .containsExactlyInAnyOrderElementsOf(model.rows.get(i));
      }
      List<String> expected = model.warnings();
      assertThat(alone.warnings).as("seed %d", seed).hasSameSizeAs(expected);
      for (int i = 0; i < expected.size(); i++) {
        assertThat(alone.warnings.get(i)).as("seed %d", seed).matches(expected.get(i));
      }
      assertThat(see(problem, 2 + random.nextInt(5), random)).as("seed %d", seed).isEqualTo(alone);
    }
  }

  @Test
  void theCutIsTheExactSumRoundedOnce() {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      DoubleSupplier weight =
          switch (seed % 5) {
            case 0 -> random::nextDouble;
            case 1 -> () -> (double) (random.nextLong() >>> 20);
            case 2 -> () -> Double.MIN_VALUE * random.nextInt(9);
            case 3 -> () -> Math.scalb(random.nextDouble(), random.nextInt(80) - 1070);
            default -> () -> Math.scalb(random.nextDouble(), random.nextInt(2090) - 1070);
          };
      Problem problem = flawed(random, weight);
      int[] parts = random.ints(problem.size(), 0, 3).toArray();
      List<Long> ids = Arrays.stream(problem.ids).boxed().toList();
      List<List<Entry>> rows = new Model(problem).rows;
      BigDecimal cut = BigDecimal.ZERO;
      for (int i = 0; i < problem.size(); i++) {
        for (Entry entry : rows.get(i)) {
          if (entry.id < problem.ids[i] && parts[ids.indexOf(entry.id)] != parts[i]) {
            cut = cut.add(new BigDecimal(entry.weight));
          }
        }
      }
      for (Quality quality : problem.evaluate(parts, 3, 1 + random.nextInt(5), random)) {
        assertThat(quality.edgeCut()).as("seed %d", seed).isEqualTo(cut.doubleValue());
        assertThat(2 * quality.edges()).isEqualTo(rows.stream().mapToInt(List::size).sum());
      }
    }
  }

  @Test
  void aWholeCutIsPrintedWithoutAFraction() {
    assertThat(pathCutTwice(3e9)).contains("2 edges, edge cut 6000000000,");
    assertThat(pathCutTwice(1.25)).contains("edge cut 2.5,");
    assertThat(pathCutTwice(Double.MAX_VALUE)).contains("edge cut Infinity,");
  }

  @Test
  void flawsThatBalanceAtEveryVertexAreStillFound() {
    Problem ring = Problem.grid(3, 1);
    ring.neighbours = new long[][] {{1}, {2}, {0}};
    assertThat(see(ring, 2, new Random(1)).warnings)
        .containsExactly(
            "added the missing end of 3 edges listed from one end only: for example, id 0 lists id"
                + " 1, which does not list it");
    ring.neighbours = new long[][] {{1, 2}, {2, 0}, {0, 1}};
    ring.edgeWeights = new double[][] {{1, 2}, {1, 2}, {1, 2}};
    assertThat(see(ring, 2, new Random(1)).warnings)
        .containsExactly(
            "took the greater weight for 3 edges whose ends give different weights: for example,"
                + " between ids 0 and 1");
  }

  @Test
  void aCleanGraphIsNotCopiedEvenIfItsZerosDifferInSign() {
    int[] offsets = {0, 1, 2};
    double[] weights = {0.0, -0.0};
    Workload work =
        Workload.builder(new long[] {0, 1})
            .neighbours(offsets, new long[] {1, 0})
            .edgeWeights(weights)
            .build();
    Ranks.run(
        1,
        comm -> {
          try (Neighbourhood graph = Neighbourhood.of(Input.check(comm, work.objects()))) {
            assertThat(graph.edges().offsets()).isSameAs(offsets);
            assertThat(graph.weights()).isSameAs(weights);
          }
        });
  }

  @Test
  void aRankWithoutObjectsMayLeaveTheGraphOut() {
    Ranks.run(
        2,
        comm -> {
          Workload.Builder work =
              Workload.builder(comm.rank() == 0 ? new long[0] : new long[] {4, 9});
          if (comm.rank() == 1) {
            work.neighbours(new int[] {0, 2, 2}, new long[] {4, 9})
                .edgeWeights(new double[] {3, 5});
          }
          int[] parts = IntStream.range(0, 2 * comm.rank()).toArray();
          assertThat(Balancer.builder(comm).build().evaluate(work.build(), parts).edgeCut())
              .isEqualTo(5);
        });
  }

  private static String pathCutTwice(double weight) {
    Problem path = Problem.grid(3, 1);
    path.edgeWeights = new double[][] {{weight}, {weight, weight}, {weight}};
    return path.evaluate(new int[] {0, 1, 0}, 2, 2, new Random(1))[0].toString();
  }

  /** A graph with loops and parallel edges, and none, a few or many entries without a match. */
  private static Problem flawed(Random random, DoubleSupplier weight) {
    int size = 1 + random.nextInt(30);
    Problem problem = new Problem(Problem.randomIds(random, size), 1, new double[size][1]);
    List<List<Entry>> rows = Stream.<List<Entry>>generate(ArrayList::new).limit(size).toList();
    double flawRate = new double[] {0, 0.03, 0.5}[random.nextInt(3)];
    for (int edge = random.nextInt(5 * size); edge > 0; edge--) {
      int from = random.nextInt(size);
      int to = random.nextInt(size);
      double given = weight.getAsDouble();
      rows.get(from).add(new Entry(problem.ids[to], given));
      if (random.nextDouble() >= flawRate) {
        rows.get(to).add(new Entry(problem.ids[from], given));
      } else if (random.nextBoolean()) {
        rows.get(to).add(new Entry(problem.ids[from], weight.getAsDouble()));
      }
    }
    rows.forEach(row -> Collections.shuffle(row, random));
    problem.neighbours =
        rows.stream()
            .map(row -> row.stream().mapToLong(Entry::id).toArray())
            .toArray(long[][]::new);
    if (random.nextInt(4) > 0) {
      problem.edgeWeights =
          rows.stream()
              .map(row -> row.stream().mapToDouble(Entry::weight).toArray())
              .toArray(double[][]::new);
    }
    return problem;
  }

  /** Returns every object's row, by id, and the warnings that all ranks must share. */
  private static Seen see(Problem problem, int ranks, Random random) {
    int[][] hands = problem.deal(ranks, random);
    List<List<Entry>> rows =
        Stream.<List<Entry>>generate(ArrayList::new).limit(problem.size()).toList();
    List<List<String>> warnings = Collections.synchronizedList(new ArrayList<>());
    Ranks.run(
        ranks,
        comm -> {
          int[] hand = hands[comm.rank()];
          Input input = Input.check(comm, problem.workload(hand).objects());
          try (Neighbourhood graph = Neighbourhood.of(input)) {
            long[] ids = graph.halo().extend(input.local().ids());
            DistributedGraph edges = graph.edges();
            assertThat(graph.weights())
                .hasSize(problem.edgeWeights == null ? 0 : edges.offsets()[hand.length]);
            for (int i = 0; i < hand.length; i++) {
              for (int edge = edges.offsets()[i]; edge < edges.offsets()[i + 1]; edge++) {
                rows.get(hand[i]).add(new Entry(ids[edges.ends()[edge]], graph.weight(edge)));
              }
            }
            warnings.add(graph.warnings());
          }
        });
    assertThat(warnings).containsOnly(warnings.get(0));
    return new Seen(rows, warnings.get(0));
  }

  private static final class Model {
    private static final List<String> FLAWS =
        List.of("one end only", "different weights", "more often");

    final List<List<Entry>> rows;

    /** For each kind of flaw, a pattern for each edge that has it, in order of id. */
    private final List<List<String>> examples =
        Stream.<List<String>>generate(ArrayList::new).limit(FLAWS.size()).toList();

    Model(Problem problem) {
      rows = Stream.<List<Entry>>generate(ArrayList::new).limit(problem.size()).toList();
      int[] order = problem.inOrderOfId();
      for (int from : order) {
        for (int to : order) {
          if (from != to) {
            join(problem, from, to);
          }
        }
      }
    }

    private void join(Problem problem, int from, int to) {
      List<Double> out = weights(problem, from, to);
      List<Double> in = weights(problem, to, from);
      long id = problem.ids[from];
      long otherId = problem.ids[to];
      if (out.equals(in)) {
        out.forEach(weight -> rows.get(from).add(new Entry(otherId, weight)));
        return;
      }
      double greatest = Collections.max(Stream.concat(out.stream(), in.stream()).toList());
      rows.get(from).add(new Entry(otherId, greatest));
      if (in.isEmpty()) {
        examples.get(0).add("id " + id + " lists id " + otherId + ",.*");
      } else if (!out.isEmpty() && id < otherId) {
        examples.get(out.size() == in.size() ? 1 : 2).add("ids " + id + " and " + otherId);
      }
    }

    private static List<Double> weights(Problem problem, int from, int to) {
      return IntStream.range(0, problem.neighbours[from].length)
          .filter(at -> problem.neighbours[from][at] == problem.ids[to])
          .mapToObj(at -> problem.edgeWeights == null ? 1.0 : problem.edgeWeights[from][at])
          .sorted()
          .toList();
    }

    /** Returns a pattern for each warning. */
    List<String> warnings() {
      return IntStream.range(0, FLAWS.size())
          .filter(kind -> !examples.get(kind).isEmpty())
          .mapToObj(
              kind ->
                  ".* %d edges? .*%s.* %s"
                      .formatted(
                          examples.get(kind).size(), FLAWS.get(kind), examples.get(kind).get(0)))
          .toList();
    }
  }
}
