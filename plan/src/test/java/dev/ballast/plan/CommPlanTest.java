package dev.ballast.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.Request;
import dev.ballast.transport.engine.Endpoint;
import dev.ballast.transport.engine.Group;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What does not depend on the transport. The contract module has the rest. */
class CommPlanTest {
  @Test
  void interleavedItemsOfVaryingSizeGoAndComeBack() {
    Ranks.run(
        2,
        comm -> {
          int base = 10 * comm.rank();
          int[] items = {base, base + 1, base + 2, base + 3, base + 4, base + 5};
          try (CommPlan plan = CommPlan.create(comm, new int[] {1, 0, 1, 0})) {
            CommPlan sized = plan.resize(new int[] {2, 0, 3, 1});
            int[] arrived = new int[(int) sized.receiveSize()];
            sized.doForward(items, 1, arrived);
            assertThat(arrived)
                .isEqualTo(
                    comm.rank() == 0
                        ? new int[] {5, 15}
                        : new int[] {0, 1, 2, 3, 4, 10, 11, 12, 13, 14});
            int[] back = new int[items.length];
            sized.doReverse(arrived, 1, back);
            assertThat(back).isEqualTo(items);
          }
        });
  }

  @Test
  void hugeSizesAddUpAsLongsAndSmallArraysAreRefusedBeforeAnythingMoves() {
    Ranks.run(
        2,
        comm -> {
          try (CommPlan plan = CommPlan.create(comm, new int[] {0, 0, 0})) {
            CommPlan sized = plan.resize(new int[] {1 << 30, 1 << 30, 1 << 30});
            assertThat(sized.sendSize()).isEqualTo(3L << 30);
            assertThat(sized.receiveSize()).isEqualTo(comm.rank() == 0 ? 6L << 30 : 0);
            assertThat(sized.largestMessage()).isEqualTo(comm.rank() == 0 ? 0 : 3L << 30);
            Endpoint endpoint = Group.of(comm).endpoint();
            long before = endpoint.messagesSent();
            for (int width : new int[] {1, 4, Integer.MAX_VALUE}) {
              assertThatIllegalArgumentException()
                  .isThrownBy(() -> sized.doForward(new byte[8], width, new byte[8]))
                  .withMessageContainingAll("items holds 8 bytes", "3221225472");
            }
            assertThat(endpoint.messagesSent()).isEqualTo(before);
          }
        });
  }

  @Test
  void anExchangeChecksItsOwnArguments() {
    Ranks.run(
        1,
        comm -> {
          try (CommPlan plan = CommPlan.create(comm, new int[2])) {
            Region two = Region.of(new int[2]);
            assertThatThrownBy(() -> plan.doForward(two, -1, two))
                .hasMessageContaining("width is -1");
            assertThatThrownBy(() -> plan.doReverse(two, 1, two.slice(0, 1)))
                .hasMessageContaining("items holds 1 int");
            assertThatThrownBy(() -> plan.doForward(two, 1, Region.of(new float[2])))
                .hasMessageContainingAll("ints", "floats");
            assertThatThrownBy(() -> plan.postForward(two, 1, Reduction.SUM, new int[] {0, 2}, two))
                .hasMessageContaining("totals holds 2 ints");
          }
        });
  }

  @Test
  void closingClosesDerivedPlansButLetsExchangesFinish() {
    Ranks.run(
        2,
        comm -> {
          CommPlan plan = CommPlan.create(comm, new int[] {1 - comm.rank()});
          CommPlan derived = plan.resize(new int[] {1}).inverse();
          plan.inverse().close();
          int[] arrived = {-1};
          Request request =
              derived.postForward(Region.of(new int[] {comm.rank()}), 1, Region.of(arrived));
          plan.close();
          request.await();
          assertThat(arrived[0]).isEqualTo(1 - comm.rank());
          assertThatIllegalStateException()
              .isThrownBy(() -> derived.doForward(arrived, 1, arrived));
          assertThatIllegalStateException()
              .isThrownBy(plan::inverse)
              .withMessageContaining("closed");
        });
  }

  @Test
  void ranksInDifferentSetUpCallsAreTold() {
    Ranks.run(
        2,
        comm -> {
          try (CommPlan plan = CommPlan.create(comm, new int[] {1 - comm.rank()})) {
            int[] sizes = {3};
            assertThatIllegalStateException()
                .isThrownBy(
                    comm.rank() == 0 ? () -> plan.resize(sizes) : () -> plan.resizeReverse(sizes))
                .withMessageContaining("different collective calls");
          }
        });
  }

  @Test
  void aRankThatSendsNoneOfItsItemsMayPassEmptyArrays() {
    Ranks.run(
        1,
        comm -> {
          try (CommPlan plan = CommPlan.create(comm, new int[] {-1, -1})) {
            plan.doForward(new int[0], 3, new int[0]);
            plan.doReverse(new int[0], 3, new int[0]);
            assertThat(plan.sendSize()).isEqualTo(2);
          }
        });
  }

  @Test
  void aCodecMaySkipAheadAndWriteItemsOfAnyLength() {
    Codec<Integer> padded =
        new Codec<>() {
          @Override
          public void write(Integer padding, ByteBuffer out) {
            out.position(out.position() + 5).put(new byte[padding]);
          }

          @Override
          public Integer read(ByteBuffer in) {
            int padding = in.remaining() - 5;
            in.position(in.limit());
            return padding;
          }
        };
    List<Integer> items = IntStream.range(0, 9000).mapToObj(i -> i == 8000 ? 1 << 20 : 0).toList();
    Ranks.run(
        1,
        comm -> {
          try (CommPlan plan = CommPlan.create(comm, new int[items.size()])) {
            assertThat(plan.doForward(items, padded)).isEqualTo(items);
          }
        });
  }

  @Test
  void groupedDestinationsInAnyOrderNeedNoIndexList() {
    Side side = Grouping.byDestination(new int[] {2, 2, -1, 0, -5, -1, 3, 3, 3, 1}, 4);
    assertThat(side.selections()).allMatch(selection -> selection.runs() == 1).hasSize(4);
  }

  @Test
  void aRepeatedExchangeSendsOneMessageToEachOtherPeer() {
    Ranks.run(
        4,
        comm -> {
          try (CommPlan plan = CommPlan.create(comm, new int[] {0, 1, 2, 3, 0, 1})) {
            Endpoint endpoint = Group.of(comm).endpoint();
            long before = endpoint.messagesSent();
            plan.doForward(new long[6], 1, new long[plan.receiveCount()]);
            assertThat(endpoint.messagesSent() - before).isEqualTo(3);
          }
        });
  }

  @Test
  void setUpTrafficGrowsNoFasterThanTheLogarithmOfTheRanks() {
    long[] at64 = busiestRank(64);
    long[] at256 = busiestRank(256);
    long[] at1024 = busiestRank(1024);
    // A logarithm rises by the same step each time its argument is quadrupled.
    assertThat(at1024[0] - at256[0]).as("messages").isLessThanOrEqualTo(at256[0] - at64[0]);
    assertThat(at1024[1] - at256[1]).as("bytes").isLessThanOrEqualTo(at256[1] - at64[1]);
    assertThat(at1024[0]).as("messages").isLessThanOrEqualTo(5 * 10);
  }

  /** Returns the most messages and bytes that a rank sends to build a plan with 6 neighbours. */
  private static long[] busiestRank(int ranks) {
    long[] most = new long[2];
    Ranks.run(
        ranks,
        comm -> {
          int[] neighbours = {1, -1, 4, -4, 16, -16};
          Arrays.setAll(neighbours, i -> Math.floorMod(comm.rank() + neighbours[i], ranks));
          try (CommPlan plan = CommPlan.create(comm, neighbours)) {
            Endpoint endpoint = Group.of(comm).endpoint();
            long[] sent = {endpoint.messagesSent(), endpoint.bytesSent()};
            assertThat(plan.receiveCount()).isEqualTo(6);
            comm.allReduce(Region.of(sent), Reduction.MAX);
            if (comm.rank() == 0) {
              System.arraycopy(sent, 0, most, 0, 2);
            }
          }
        });
    return most;
  }
}
