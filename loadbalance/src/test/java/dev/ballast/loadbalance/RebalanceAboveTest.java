package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.transport.Ranks;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RebalanceAboveTest {
  private static final int SIDE = 40;
  private static final int PARTS = 8;

  private final Problem grid = Problem.grid(SIDE, SIDE);
  private final int[] all = IntStream.range(0, grid.size()).toArray();

  /** The load leans further to one side at every step. */
  private Workload drifted(int step) {
    grid.weights =
        IntStream.of(all)
            .mapToDouble(at -> 1 + 0.025 * step * grid.positions[at][0] / SIDE)
            .toArray();
    return grid.workload(all);
  }

  @ParameterizedTest
  @CsvSource({"GRAPH, false", "GRAPH, true", "RCB, false"})
  void aDriftingLoadMigratesSeldomAndOnlyAboveTheTrigger(Method method, boolean connected) {
    Ranks.run(
        1,
        comm -> {
          Balancer balancer =
              Balancer.builder(comm)
                  .method(method)
                  .parts(PARTS)
                  .connectedParts(connected)
                  .tolerance(1.02)
                  .rebalanceAbove(1.1)
                  .build();
          int[] parts = balancer.partition(drifted(0)).parts();
          int migrations = 0;
          for (int step = 1; step <= 40; step++) {
            Workload work = drifted(step);
            double before = balancer.evaluate(work, parts).imbalance();
            assertThat(balancer.isBalanced(work, parts)).isEqualTo(before <= 1.1);
            Partition partition = balancer.repartition(work, parts);
            assertThat(partition.movedObjects() > 0).isEqualTo(before > 1.1);
            if (partition.movedObjects() > 0) {
              migrations++;
              assertThat(partition.imbalance()).isLessThanOrEqualTo(1.02);
            } else if (before > 1.02) {
              assertThat(partition.toleranceMiss().orElseThrow())
                  .endsWith("nothing moves up to an imbalance of 1.1");
            }
            parts = partition.parts();
          }
          assertThat(migrations).isBetween(1, 8);
        });
  }

  @Test
  void anEmptyPartOrOneOutOfRangeIsNotBalanced() {
    Ranks.run(
        2,
        comm -> {
          Balancer balancer = Balancer.builder(comm).rebalanceAbove(5).build();
          Workload work = Workload.builder(new long[] {comm.rank()}).build();
          assertThat(balancer.isBalanced(work, new int[] {comm.rank()})).isTrue();
          assertThat(balancer.isBalanced(work, new int[] {0})).isFalse();
          assertThat(balancer.isBalanced(work, new int[] {2 * comm.rank()})).isFalse();
        });
  }

  @Test
  void aTriggerBelowTheToleranceIsRefused() {
    Ranks.run(
        2,
        comm ->
            assertThatThrownBy(Balancer.builder(comm).tolerance(1.1).rebalanceAbove(1.05)::build)
                .hasMessageContaining(
                    "rebalanceAbove is 1.05, but must be at least the tolerance, 1.1"));
  }
}
