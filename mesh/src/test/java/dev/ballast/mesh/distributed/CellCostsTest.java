package dev.ballast.mesh.distributed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongToDoubleFunction;
import org.junit.jupiter.api.Test;

class CellCostsTest {
  private static final int COLUMNS = 60;

  /** Runs steps in which each rank's timer advances by what its cells cost, times any noise. */
  private static void run(
      Communicator comm,
      int steps,
      LongToDoubleFunction cost,
      IntToDoubleFunction noise,
      BiConsumer<Boolean, Double> observer) {
    DistributedMesh mesh =
        DistributedMesh.builder(comm).build(DistributedMeshTest.strip(COLUMNS, 5 * comm.rank(), 5));
    AtomicLong now = new AtomicLong();
    CellCosts costs =
        new CellCosts(Group.of(comm), mesh.cellField("cost", 1), () -> (double) now.get());
    Balancer balancer = Balancer.builder(comm).tolerance(1.02).rebalanceAbove(1.1).build();
    for (int step = 0; step < steps; step++) {
      double load =
          Arrays.stream(mesh.cells().ids(), 0, mesh.cells().ownedCount()).mapToDouble(cost).sum();
      long nanos = (long) (1e6 * load * noise.applyAsDouble(step));
      now.addAndGet(nanos);
      double imbalance =
          comm.allReduce(load, Reduction.MAX) * comm.size() / comm.allReduce(load, Reduction.SUM);
      observer.accept(mesh.rebalance(balancer, costs.weights()), imbalance);
    }
  }

  @Test
  void theWeightsLearnWhereTheWorkIs() {
    Ranks.run(
        4,
        comm -> {
          Random random = new Random(comm.rank());
          List<Double> imbalances = new ArrayList<>();
          run(
              comm,
              40,
              id -> id < 3 * COLUMNS && id % COLUMNS < 20 ? 8 : 1,
              step -> random.nextDouble(0.95, 1.05),
              (moved, imbalance) -> imbalances.add(imbalance));
          assertThat(imbalances.get(0)).isGreaterThan(1.7);
          assertThat(imbalances.subList(30, 40)).allMatch(imbalance -> imbalance < 1.15);
        });
  }

  @Test
  void noiseAndLonePausesMoveNothing() {
    Ranks.run(
        4,
        comm -> {
          Random random = new Random(comm.rank());
          run(
              comm,
              60,
              id -> 1,
              step -> step % 9 == 4 && comm.rank() == 1 ? 50 : random.nextDouble(0.95, 1.05),
              (moved, imbalance) -> assertThat(moved).isFalse());
        });
  }
}
