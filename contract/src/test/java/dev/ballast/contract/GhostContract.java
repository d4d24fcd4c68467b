package dev.ballast.contract;

import static dev.ballast.contract.PlanErrorContract.assertAllRefuse;
import static dev.ballast.contract.PlanErrorContract.isLast;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.contract.Values.Storage;
import dev.ballast.plan.GhostExchange;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.ElementType;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Request;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

final class GhostContract {
  private GhostContract() {}

  /** Objects 0 to n - 1, each with an owner, and every rank's ghosts of them. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Pattern(int[] owners, int[][] ghosts) {
    static Pattern draw(int ranks, SplittableRandom same) {
      int[] owners = same.ints(1 + same.nextInt(40), 0, ranks).toArray();
      int[][] ghosts = new int[ranks][];
      Arrays.setAll(ghosts, rank -> same.ints(same.nextInt(3) * 15L, 0, owners.length).toArray());
      return new Pattern(owners, ghosts);
    }

    int[] owned(int rank) {
      return IntStream.range(0, owners.length).filter(object -> owners[object] == rank).toArray();
    }

    GhostExchange exchange(Communicator comm, int limit) {
      return GhostExchange.create(
          comm,
          ids(owned(comm.rank())),
          ids(ghosts[comm.rank()]),
          ScheduleContract.limited(comm, limit));
    }

    private static long[] ids(int[] objects) {
      return Arrays.stream(objects).mapToLong(object -> (20L - object) << 35).toArray();
    }
  }

  private static int[] valuesOf(int[] objects, int width) {
    return Arrays.stream(objects)
        .flatMap(object -> IntStream.range(3 * object, 3 * object + width))
        .toArray();
  }

  public static void anUpdateGivesEveryGhostItsOwnersValues(Communicator comm) {
    SplittableRandom same = new SplittableRandom(7);
    for (int trial = 0; trial < 9; trial++) {
      Pattern pattern = Pattern.draw(comm.size(), same);
      int[] ghosts = pattern.ghosts[comm.rank()];
      int width = same.nextInt(4);
      ElementType type = same.nextBoolean() ? ElementType.INT : ElementType.DOUBLE;
      Values owned =
          new Values(
              type, Values.any(Storage.class, same), valuesOf(pattern.owned(comm.rank()), width));
      Values first =
          new Values(type, Values.any(Storage.class, same), new int[width * ghosts.length]);
      Values second =
          new Values(type, Values.any(Storage.class, same), new int[width * ghosts.length]);
      try (GhostExchange exchange = pattern.exchange(comm, trial % 3)) {
        Request posted = exchange.postUpdate(owned.region(), width, first.region());
        exchange.update(owned.region(), width, second.region());
        posted.await();
        assertThat(exchange.ghostOwners())
            .isEqualTo(Arrays.stream(ghosts).map(object -> pattern.owners[object]).toArray());
      }
      assertThat(first.content()).isEqualTo(valuesOf(ghosts, width)).isEqualTo(second.content());
    }
  }

  /** The values differ so in size that a sum in any other order has other bits. */
  public static void accumulatingGoesInRankOrder(Communicator comm) {
    SplittableRandom same = new SplittableRandom(8);
    for (int trial = 0; trial < 9; trial++) {
      Pattern pattern = Pattern.draw(comm.size(), same);
      Reduction reduction = List.of(Reduction.values()).get(trial / 3);
      DoubleBinaryOperator operator =
          switch (reduction) {
            case SUM -> Double::sum;
            case MIN -> Math::min;
            case MAX -> Math::max;
          };
      int[] owned = pattern.owned(comm.rank());
      int[] local =
          IntStream.concat(Arrays.stream(owned), Arrays.stream(pattern.ghosts[comm.rank()]))
              .toArray();
      double[] totals = same.doubles(pattern.owners.length).toArray();
      double[] values = Arrays.stream(local).mapToDouble(object -> totals[object]).toArray();
      for (int rank = 0; rank < comm.size(); rank++) {
        for (int ghost = 0; ghost < pattern.ghosts[rank].length; ghost++) {
          double value = Math.scalb(same.nextDouble() - 0.5, same.nextInt(50));
          int object = pattern.ghosts[rank][ghost];
          totals[object] = operator.applyAsDouble(totals[object], value);
          if (rank == comm.rank()) {
            values[owned.length + ghost] = value;
          }
        }
      }
      try (GhostExchange exchange = pattern.exchange(comm, trial % 3)) {
        exchange.accumulate(values, 1, reduction);
        exchange.update(values, 1);
      }
      assertThat(values)
          .isEqualTo(Arrays.stream(local).mapToDouble(object -> totals[object]).toArray());
    }
  }

  public static void wholeNumbersAndTheSendListsFollowThePattern(Communicator comm) {
    SplittableRandom same = new SplittableRandom(9);
    for (int trial = 0; trial < 3; trial++) {
      Pattern pattern = Pattern.draw(comm.size(), same);
      int[] owned = pattern.owned(comm.rank());
      int[] local =
          IntStream.concat(IntStream.of(owned), IntStream.of(pattern.ghosts[comm.rank()]))
              .toArray();
      int[] everyGhost = Arrays.stream(pattern.ghosts).flatMapToInt(IntStream::of).toArray();
      int[] holders =
          IntStream.of(local)
              .map(
                  object ->
                      1 + (int) IntStream.of(everyGhost).filter(ghost -> ghost == object).count())
              .toArray();
      int[][] sent =
          Arrays.stream(pattern.ghosts)
              .map(
                  ghosts ->
                      IntStream.of(ghosts)
                          .filter(object -> pattern.owners[object] == comm.rank())
                          .toArray())
              .toArray(int[][]::new);
      int[] peers = IntStream.range(0, comm.size()).filter(peer -> sent[peer].length > 0).toArray();

      int[] ints = IntStream.of(local).map(object -> 1).toArray();
      long[] longs = IntStream.of(local).mapToLong(object -> 1L << 40).toArray();
      try (GhostExchange exchange = pattern.exchange(comm, trial)) {
        exchange.accumulate(ints, 1, Reduction.SUM);
        exchange.update(ints, 1);
        exchange.accumulate(longs, 1, Reduction.SUM);
        exchange.update(longs, 1);
        assertThat(exchange.sendRanks()).isEqualTo(peers);
        assertThat(exchange.sendCounts())
            .isEqualTo(IntStream.of(peers).map(peer -> sent[peer].length).toArray());
        assertThat(IntStream.of(exchange.sendIndices()).map(index -> owned[index]).toArray())
            .isEqualTo(Arrays.stream(sent).flatMapToInt(IntStream::of).toArray());
      }
      assertThat(ints).isEqualTo(holders);
      assertThat(longs)
          .isEqualTo(IntStream.of(holders).mapToLong(count -> (long) count << 40).toArray());
    }
  }

  public static void anIdWithNoOwnerOrTwoIsNamed(Communicator comm) {
    long[] owned = {comm.rank()};
    long[] ghosts = {0, isLast(comm) ? 4242 : 0};
    assertAllRefuse(
        comm, () -> GhostExchange.create(comm, owned, ghosts), "4242, which no rank owns");
    assertThatThrownBy(() -> GhostExchange.create(comm, new long[] {9, 9}, new long[0]))
        .hasMessageContaining("duplicate id 9");

    GhostExchange exchange = GhostExchange.create(comm, owned, new long[] {0});
    assertThatThrownBy(() -> exchange.update(new double[3], 2)).hasMessageContaining("needs 2 x 2");
    exchange.close();
    assertThatThrownBy(() -> exchange.update(new double[2], 1)).hasMessageContaining("closed");
  }
}
