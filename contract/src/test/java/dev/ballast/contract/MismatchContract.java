package dev.ballast.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Workload;
import dev.ballast.transport.Communicator;
import java.util.Map;
import java.util.stream.LongStream;

/** Ranks in different set-up calls, or in one call on different objects, all get an error. */
final class MismatchContract {
  private MismatchContract() {}

  public static void differentBalancersAreRefusedByEveryMethod(Communicator comm) {
    long[] ids = LongStream.range(0, 20).map(i -> 20L * comm.rank() + i).toArray();
    Workload work =
        Workload.builder(ids)
            .coordinates(1, LongStream.of(ids).asDoubleStream().toArray())
            .neighbours(new int[ids.length + 1], new long[0])
            .build();
    for (Method method : Method.values()) {
      Balancer even = Balancer.builder(comm).method(method).targetSizes(1, 1).seed(1).build();
      Balancer uneven = Balancer.builder(comm).method(method).targetSizes(1, 3).seed(2).build();
      if (comm.size() > 1) {
        assertThatIllegalStateException()
            .isThrownBy(() -> (comm.rank() == 0 ? even : uneven).partition(work))
            .withMessageMatching(
                "the ranks called different balancers: rank 0 is in Balancer.partition on balancer"
                    + " \\d+, but rank 1 is in Balancer.partition on balancer \\d+");
      }
      assertThat(even.partition(work).imbalance()).isLessThan(1.2);
    }
  }

  public static void differentSetUpCallsAreBothNamed(Communicator comm) throws Exception {
    Map<String, CollectiveCalls.Call> calls = new CollectiveCalls(comm).setUps;
    String usual = "Directory.find";
    int last = comm.size() - 1;
    for (String odd : calls.keySet()) {
      if (last > 0 && !odd.equals(usual)) {
        assertThatThrownBy(calls.get(comm.rank() == last ? odd : usual)::run)
            .isInstanceOf(IllegalStateException.class)
            .hasMessageContainingAll("rank 0 is in " + usual, "rank " + last + " is in " + odd);
      }
    }
    calls.get(usual).run();
  }

  public static void oneCallOnDifferentObjectsIsRefused(Communicator comm) throws Exception {
    CollectiveCalls one = new CollectiveCalls(comm);
    CollectiveCalls another = new CollectiveCalls(comm);
    int last = comm.size() - 1;
    for (String name : one.setUps.keySet()) {
      CollectiveCalls.Call call = (comm.rank() == last ? another : one).setUps.get(name);
      if (last == 0
          || name.matches(
              ".*(Colourer.*|order|create|build|spreadPlan|machines|workloadWithNets|readWeights)")) {
        call.run();
      } else {
        assertThatThrownBy(call::run, name)
            .isInstanceOf(IllegalStateException.class)
            .hasMessageStartingWith("the ranks called different ")
            .hasMessageContaining("rank 0 is in " + name + " on ")
            .hasMessageContaining("rank " + last + " is in " + name + " on ");
      }
    }
  }
}
