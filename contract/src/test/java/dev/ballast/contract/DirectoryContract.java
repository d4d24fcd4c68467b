package dev.ballast.contract;

import static dev.ballast.contract.PlanErrorContract.assertAllRefuse;
import static dev.ballast.contract.PlanErrorContract.isLast;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.plan.Directory;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

final class DirectoryContract {
  private record Entry(int owner, int localIndex, int part, byte payload) {
    static final Entry ABSENT = new Entry(-1, -1, -1, (byte) 0);
  }

  private static final long[] IDS =
      LongStream.concat(LongStream.range(-20, 20), LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE))
          .toArray();

  private DirectoryContract() {}

  public static void anyUpdatesAndRemovalsAgreeWithAMap(Communicator comm) {
    SplittableRandom same = new SplittableRandom(6);
    for (int limit = 0; limit <= 1; limit++) {
      Directory.Builder builder =
          Directory.builder(comm).payloadBytes(2).options(ScheduleContract.limited(comm, limit));
      Directory directory =
          (limit == 0 ? builder : builder.homes(id -> Math.floorMod(id, comm.size()))).build();
      Map<Long, Entry> model = new HashMap<>();
      for (int step = 0; step < 8; step++) {
        // Only the first and last ranks give ids, so those between have nothing but their homes.
        long[][] given = new long[comm.size()][0];
        long[] chosen = Arrays.stream(IDS).filter(id -> same.nextInt(3) == 0).toArray();
        int split = same.nextInt(chosen.length + 1);
        given[0] = Arrays.copyOf(chosen, split);
        given[comm.size() - 1] = Arrays.copyOfRange(chosen, split, chosen.length);
        if (step % 3 == 2) {
          directory.remove(given[comm.rank()]);
          Arrays.stream(given).flatMapToLong(Arrays::stream).forEach(model::remove);
        } else {
          update(comm, directory, model, given, same.nextBoolean() ? step + 1 : 0);
        }
        assertHolds(comm, directory, model);
      }
    }
  }

  /** A mark of 0 gives ids alone. Any other goes into each field. */
  private static void update(
      Communicator comm, Directory directory, Map<Long, Entry> model, long[][] given, int mark) {
    for (int rank = 0; rank < given.length; rank++) {
      for (int i = 0; i < given[rank].length; i++) {
        long id = given[rank][i];
        Entry old = model.getOrDefault(id, Entry.ABSENT);
        model.put(
            id,
            mark == 0
                ? new Entry(rank, i, old.part, old.payload)
                : new Entry(rank, 100 * mark + i, 7 * mark + i, (byte) (id + mark)));
      }
    }
    long[] mine = given[comm.rank()];
    if (mark == 0 || mine.length == 0) {
      directory.update(mine);
      return;
    }
    byte[] payloads = new byte[2 * mine.length];
    for (int i = 0; i < payloads.length; i++) {
      payloads[i] = model.get(mine[i / 2]).payload;
    }
    directory.update(
        mine,
        Arrays.stream(mine).mapToInt(id -> model.get(id).localIndex).toArray(),
        Arrays.stream(mine).mapToInt(id -> model.get(id).part).toArray(),
        payloads);
  }

  private static void assertHolds(Communicator comm, Directory directory, Map<Long, Entry> model) {
    long[] asked =
        new SplittableRandom(comm.rank()).ints(90, 0, IDS.length).mapToLong(i -> IDS[i]).toArray();
    Directory.Entries found = directory.find(asked);
    for (int i = 0; i < asked.length; i++) {
      assertThat(
              new Entry(
                  found.owners()[i],
                  found.localIndices()[i],
                  found.parts()[i],
                  found.payloads()[2 * i + 1]))
          .isEqualTo(model.getOrDefault(asked[i], Entry.ABSENT));
    }
    assertThat(comm.allReduce(directory.localSize(), Reduction.SUM)).isEqualTo(model.size());
  }

  public static void anIdClaimedTwiceIsNamedAndChangesNothing(Communicator comm) {
    Directory directory = Directory.create(comm);
    directory.update(isLast(comm) ? new long[] {5} : new long[0]);
    long[] claims = comm.rank() == 0 ? new long[] {5, 6, 900, 77} : new long[0];
    long[] more = isLast(comm) ? new long[] {900, 77} : new long[0];
    assertThatThrownBy(
            () ->
                directory.update(
                    LongStream.concat(Arrays.stream(claims), Arrays.stream(more)).toArray()))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(
            "rank 0: duplicate id 77: "
                + (comm.size() == 1
                    ? "this rank gives it more than once"
                    : "rank " + (comm.size() - 1) + " has it too"));
    assertThat(directory.find(new long[] {5, 6, 77}).owners())
        .containsExactly(comm.size() - 1, -1, -1);
    assertThat(comm.allReduce(directory.localSize(), Reduction.SUM)).isEqualTo(1);
  }

  public static void aBadArgumentOnOneRankThrowsOnAll(Communicator comm) {
    boolean bad = isLast(comm);
    long[] ids = {comm.rank()};
    Directory directory = Directory.create(comm);
    assertAllRefuse(comm, () -> directory.find(bad ? null : ids), "ids is null");
    assertAllRefuse(
        comm, () -> directory.update(ids, null, new int[bad ? 2 : 1], null), "parts has 2");
    assertAllRefuse(
        comm, () -> Directory.builder(comm).payloadBytes(bad ? -1 : 0).build(), "is -1");
    Directory astray = Directory.builder(comm).homes(id -> bad ? -1 : 0).build();
    assertAllRefuse(
        comm, () -> astray.update(ids), "the home of id " + (comm.size() - 1) + " is -1");
    if (comm.size() > 1) {
      Directory atOdds = Directory.builder(comm).homes(id -> bad ? 0 : comm.size() - 1).build();
      assertThatThrownBy(() -> atOdds.update(new long[] {7}))
          .hasMessageContaining(
              "the home of id 7 is %d here, but 0 on another rank", comm.size() - 1);
      assertAllRefuse(
          comm, () -> directory.update(ids, null, bad ? null : new int[1], null), "parts is null");
      assertThatThrownBy(bad ? () -> directory.find(ids) : () -> directory.remove(ids))
          .hasMessageContaining("different collective calls");
    }
  }

  public static void consecutiveStridedAndClusteredIdsSpreadEvenly(Communicator comm) {
    int each = 4000;
    for (LongUnaryOperator numbering :
        List.<LongUnaryOperator>of(
            i -> i, i -> i * comm.size(), i -> i << 32, i -> ((i / 100) << 40) + i % 100)) {
      Directory directory = Directory.create(comm);
      directory.update(
          LongStream.range(0, each)
              .map(i -> i + (long) each * comm.rank())
              .map(numbering)
              .toArray());
      assertThat(directory.localSize()).isBetween(each * 93 / 100, each * 107 / 100);
    }
  }
}
