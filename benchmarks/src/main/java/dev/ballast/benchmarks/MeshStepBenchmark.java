package dev.ballast.benchmarks;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.mesh.distributed.CellField;
import dev.ballast.mesh.distributed.Cells;
import dev.ballast.mesh.distributed.DistributedMesh;
import dev.ballast.plan.ExactSum;
import dev.ballast.plan.GhostExchange;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Times what a solver repeats on a distributed mesh, each beside its plain counterpart. It prints
 * for each: name, microseconds, the counterpart's microseconds.
 */
public final class MeshStepBenchmark {
  private static final int TURNS = 31;
  private static final int UPDATES_A_TURN = 2000;
  private static final int REBALANCES = 5;

  /** Keeps the compiler from dropping the sums. */
  private static volatile double sink;

  private MeshStepBenchmark() {}

  /** Argument: {@code MESH}. */
  public static void main(String[] args) {
    Ranks.launch(args, MeshStepBenchmark::run);
  }

  private static void run(Communicator comm, String[] args) throws IOException {
    DistributedMesh mesh = DistributedMesh.builder(comm).read(Path.of(args[0]));
    CellField field = mesh.cellField("q", 1);
    timeUpdates(comm, mesh.cells(), field);
    timeSums(comm, new Random(comm.rank()).doubles(mesh.cells().ownedCount(), -1, 1).toArray());
    for (Method method : List.of(Method.GRAPH, Method.RCB)) {
      timeRebalances(comm, mesh, method);
    }
  }

  private static void timeUpdates(Communicator comm, Cells cells, CellField field) {
    long[] ids = cells.ids();
    double[] values = field.values();
    try (GhostExchange bare =
        GhostExchange.create(
            comm,
            Arrays.copyOf(ids, cells.ownedCount()),
            Arrays.copyOfRange(ids, cells.ownedCount(), ids.length))) {
      compare(comm, "update", UPDATES_A_TURN, field::updateGhosts, () -> bare.update(values, 1));
    }
  }

  private static void timeSums(Communicator comm, double[] values) {
    compare(
        comm,
        "sum",
        1,
        () -> sink = ExactSum.of(comm, values, values.length),
        () -> sink = comm.allReduce(plainSum(values), Reduction.SUM));
  }

  private static double plainSum(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum;
  }

  private static void compare(
      Communicator comm, String name, int calls, Runnable ours, Runnable plain) {
    List<Measure.Cost> costs =
        Measure.inTurns(
            comm,
            TURNS,
            1,
            Stream.of(ours, plain)
                .<Runnable>map(call -> () -> Measure.batch(calls, call))
                .toList());
    print(comm, name, costs.get(0).microseconds() / calls, costs.get(1).microseconds() / calls);
  }

  /** The ranks take turns to have the heavier cells. The first turn only warms up. */
  private static void timeRebalances(Communicator comm, DistributedMesh mesh, Method method) {
    Balancer balancer = Balancer.builder(comm).method(method).rebalanceAbove(1.1).build();
    double[] moving = new double[REBALANCES + 1];
    double[] staying = new double[moving.length];
    CellField weights = mesh.cellField("weight", 1);
    for (int turn = 0; turn < moving.length; turn++) {
      double weight = comm.rank() == turn % comm.size() ? 2 : 1;
      Arrays.fill(weights.values(), weight * 1e6 / mesh.cells().ownedCount());
      moving[turn] =
          Measure.cost(comm, 1, 1, () -> expect(true, mesh.rebalance(balancer, weights.values())))
              .microseconds();
      staying[turn] =
          Measure.cost(comm, 1, () -> expect(false, mesh.rebalance(balancer, weights.values())))
              .microseconds();
    }
    print(
        comm,
        method.name(),
        Measure.median(Arrays.copyOfRange(staying, 1, staying.length)),
        Measure.median(Arrays.copyOfRange(moving, 1, moving.length)));
  }

  private static void expect(boolean expected, boolean moved) {
    if (moved != expected) {
      throw new IllegalStateException("a rebalance " + (moved ? "moved cells" : "moved nothing"));
    }
  }

  private static void print(Communicator comm, String name, double ours, double other) {
    if (comm.rank() == 0) {
      System.out.printf(Locale.ROOT, "%s\t%.3f\t%.3f%n", name, ours, other);
    }
  }
}
