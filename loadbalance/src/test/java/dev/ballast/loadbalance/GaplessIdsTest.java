package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.transport.Ranks;
import dev.ballast.transport.engine.Group;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Ids that fill a range are checked where they lie. */
class GaplessIdsTest {
  @Test
  void findsRepeatsThatKeepTheCountTheRangeAndTheSum() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      long first = seed % 2 == 0 ? -10 : random.nextLong() / 2;
      long[] ids = LongStream.range(first, first + 100).toArray();
      ids[1 + random.nextInt(45)]++;
      ids[54 + random.nextInt(45)]--;
      Problem problem = new Problem(ids, 1, new double[ids.length][1]);

      assertThatThrownBy(() -> problem.partition(Method.RCB, 2, 1 + random.nextInt(5), random))
          .as("seed %d", seed)
          .hasMessageContaining("duplicate id");
    }
  }

  @Test
  void trafficDoesNotDependOnTheNumberOfIds() {
    assertThat(bytesSent(10_000)).isEqualTo(bytesSent(10));
  }

  /** Deals the ids out in turn, and asks for one part, so that there is no cut to search for. */
  private static long[] bytesSent(int idsEach) {
    long[] sent = new long[5];
    Ranks.run(
        sent.length,
        comm -> {
          long[] ids =
              LongStream.range(0, idsEach).map(i -> i * comm.size() + comm.rank()).toArray();
          Workload work = Workload.builder(ids).coordinates(1, new double[idsEach]).build();
          Balancer.builder(comm).parts(1).build().partition(work);
          sent[comm.rank()] = Group.of(comm).endpoint().bytesSent();
        });
    return sent;
  }
}
