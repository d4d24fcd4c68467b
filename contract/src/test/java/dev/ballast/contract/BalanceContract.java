package dev.ballast.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Partition;
import dev.ballast.loadbalance.Workload;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

final class BalanceContract {
  private static final int OBJECTS = 3000;
  private static final int PARTS = 7;

  private BalanceContract() {}

  private static Partition partition(Communicator comm, Method method, long[] ids) {
    double[] weights = Arrays.stream(ids).mapToDouble(id -> 1 + (id % 3) / 7.0).toArray();
    double[] xyz =
        Arrays.stream(ids)
            .boxed()
            .flatMapToDouble(id -> new SplittableRandom(id).doubles(3))
            .toArray();
    Workload work = Workload.builder(ids).weights(weights).coordinates(3, xyz).build();
    return Balancer.builder(comm).method(method).parts(PARTS).build().partition(work);
  }

  public static void everyMethodGivesThePartsOfOneRankAloneAndMigrates(Communicator comm) {
    Communicator alone = comm.split(comm.rank(), 0);
    long[] mine =
        LongStream.range(0, OBJECTS).filter(id -> id % comm.size() == comm.rank()).toArray();
    for (Method method : Method.values()) {
      int[] expected = partition(alone, method, LongStream.range(0, OBJECTS).toArray()).parts();
      Partition partition = partition(comm, method, mine);
      assertThat(partition.parts())
          .isEqualTo(Arrays.stream(mine).mapToInt(id -> expected[(int) id]).toArray());

      try (CommPlan move = partition.migrationPlan()) {
        long[] arrived = new long[move.receiveCount()];
        move.doForward(mine, 1, arrived);
        Arrays.sort(arrived);
        assertThat(arrived)
            .isEqualTo(
                LongStream.range(0, OBJECTS)
                    .filter(id -> expected[(int) id] * comm.size() / PARTS == comm.rank())
                    .toArray());
      }
    }
  }

  public static void aDuplicateIdThrowsOnEveryRank(Communicator comm) {
    long[] ids = PlanErrorContract.isLast(comm) ? new long[] {77, 1000} : new long[0];
    long[] mine =
        comm.rank() == 0 ? LongStream.concat(Arrays.stream(ids), LongStream.of(77)).toArray() : ids;
    assertThatThrownBy(() -> partition(comm, Method.RCB, mine))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("77");
  }
}
