package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Parts that the user has chosen become a partition like any other. */
class AdoptionTest {
  private static long[] ids(Communicator comm) {
    return LongStream.range(0, 4).map(i -> 4L * comm.rank() + i).toArray();
  }

  @Test
  void theyMigrateAsGivenWhateverTheMethodNeeds() {
    Ranks.run(
        3,
        comm -> {
          long[] ids = ids(comm);
          int[] parts = LongStream.of(ids).mapToInt(id -> (int) (id % 6)).toArray();
          Partition partition =
              Balancer.builder(comm).parts(6).build().adopt(Workload.builder(ids).build(), parts);
          Arrays.fill(parts, 0);
          Fields fields = new Fields();
          Field<long[]> doubled = fields.add(LongStream.of(ids).map(id -> 2 * id).toArray(), 1);
          Arrivals arrived = partition.migrate(fields);

          long[] expected =
              LongStream.range(0, 12).filter(id -> id % 6 / 2 == comm.rank()).toArray();
          assertThat(arrived.ids()).isEqualTo(expected);
          assertThat(arrived.parts())
              .isEqualTo(LongStream.of(expected).mapToInt(id -> (int) (id % 6)).toArray());
          assertThat(arrived.get(doubled))
              .isEqualTo(LongStream.of(expected).map(id -> 2 * id).toArray());
          assertThat(partition.imbalance()).isEqualTo(1);
          assertThat(partition.toleranceMiss()).isEmpty();
          assertThat(partition.warnings()).isEmpty();
          assertThat(partition.hasCuts()).isFalse();
        });
  }

  @Test
  void theyAreMeasuredAndCanBeRepartitionedFrom() {
    Ranks.run(
        2,
        comm -> {
          Workload work = Workload.builder(ids(comm)).build();
          Balancer balancer = Balancer.builder(comm).method(Method.BLOCK).build();
          Partition given =
              balancer.adopt(
                  work, comm.rank() == 0 ? new int[] {1, 1, 1, 1} : new int[] {1, 1, 0, 0});
          assertThat(given.toleranceMiss())
              .contains(
                  "part 1 weighs 1.50000 times its target, above the tolerance of 1.03: the parts are as they were given");
          Partition mended = balancer.repartition(work, given);
          assertThat(mended.imbalance()).isEqualTo(1);
          assertThat(mended.movedObjects()).isEqualTo(2);
        });
  }

  @Test
  void aRuleThatTheyBreakIsAWarning() {
    Ranks.run(
        2,
        comm -> {
          Workload work =
              Workload.builder(ids(comm))
                  .groups(new long[] {5, -1, -1, -1})
                  .fixedParts(new int[] {-1, 0, -1, -1})
                  .build();
          Balancer balancer = Balancer.builder(comm).build();
          int[] parts = {comm.rank(), comm.rank(), 0, 1};
          Partition partition = balancer.adopt(work, parts);
          assertThat(partition.parts()).isEqualTo(parts);
          assertThat(partition.warnings())
              .satisfiesExactly(
                  warning -> assertThat(warning).contains("split a keep-together group"),
                  warning -> assertThat(warning).contains("fixed"));
          assertThat(balancer.adopt(work, new int[] {0, 0, 1, 1}).warnings()).isEmpty();
        });
  }

  @Test
  void anObjectInAPartOfNoSizeAndAPartInPiecesAreWarnings() {
    Ranks.run(
        2,
        comm -> {
          Workload apart = Workload.builder(ids(comm)).neighbours(new int[5], new long[0]).build();
          Balancer balancer = Balancer.builder(comm).targetSizes(1, 0).connectedParts(true).build();
          assertThat(balancer.adopt(apart, new int[] {0, 0, 0, comm.rank()}).warnings())
              .satisfiesExactly(
                  warning -> assertThat(warning).contains("target size is 0"),
                  warning -> assertThat(warning).contains("1 of them in several pieces"));
        });
  }

  @Test
  void aPartOutOfRangeIsRefusedOnEveryRank() {
    Ranks.run(
        2,
        comm -> {
          Balancer balancer = Balancer.builder(comm).build();
          Workload work = Workload.builder(ids(comm)).build();
          assertThatIllegalArgumentException()
              .isThrownBy(() -> balancer.adopt(work, new int[] {0, 0, 0, 2 * comm.rank()}))
              .withMessageContainingAll("rank 1", "id 7", "has part 2");
          assertThatIllegalArgumentException()
              .isThrownBy(() -> balancer.adopt(work, new int[3]))
              .withMessageContaining("length 3");
          Workload fixed =
              Workload.builder(ids(comm)).fixedParts(new int[] {2, -1, -1, -1}).build();
          assertThatIllegalArgumentException()
              .isThrownBy(() -> balancer.adopt(fixed, new int[4]))
              .withMessageContaining("is fixed to part 2");
        });
  }
}
