package dev.ballast.contract;

import static dev.ballast.contract.PlanErrorContract.assertAllRefuse;
import static dev.ballast.contract.PlanErrorContract.isLast;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.contract.Values.Storage;
import dev.ballast.plan.HaloExchange;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.ElementType;
import dev.ballast.transport.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

final class HaloContract {
  private static final int UNTOUCHED = -1;

  private HaloContract() {}

  public static void ghostRowsAreThoseOfTheWholeFieldAtAnyDepthAndOrder(Communicator comm) {
    Random same = new Random(4);
    for (int trial = 0; trial < 40; trial++) {
      int size = comm.size();
      int[] rows = same.ints(size, 0, trial == 0 ? 1 : 4).toArray();
      int rowLength = trial % 10 == 9 ? 700 : same.nextInt(4);
      int depth = same.nextInt(5);
      boolean periodic = trial == 0 || same.nextBoolean();
      List<Integer> order = new ArrayList<>(IntStream.range(0, size).boxed().toList());
      HaloExchange.Builder builder =
          HaloExchange.builder(comm, rows[comm.rank()], rowLength)
              .depth(depth)
              .ring(periodic)
              .options(ScheduleContract.limited(comm, trial % 3));
      if (same.nextBoolean()) {
        Collections.shuffle(order, same);
        int at = order.indexOf(comm.rank());
        builder.neighbours(
            at > 0 || periodic ? order.get((at + size - 1) % size) : -1,
            at < size - 1 || periodic ? order.get((at + 1) % size) : -1);
      }

      int total = Arrays.stream(rows).sum();
      int first =
          order.stream().takeWhile(rank -> rank != comm.rank()).mapToInt(rank -> rows[rank]).sum();
      int[] expected = new int[(rows[comm.rank()] + 2 * depth) * rowLength];
      int[] given = new int[expected.length];
      for (int i = 0; i < expected.length; i++) {
        int ownRow = i / rowLength - depth;
        int row = periodic && total > 0 ? Math.floorMod(first + ownRow, total) : first + ownRow;
        expected[i] = row < 0 || row >= total ? UNTOUCHED : row * rowLength + i % rowLength;
        given[i] = ownRow < 0 || ownRow >= rows[comm.rank()] ? UNTOUCHED : expected[i];
      }
      HaloExchange halo = builder.build();
      for (Storage storage : List.of(Storage.ARRAY, Storage.DIRECT)) {
        Values field = new Values(ElementType.DOUBLE, storage, given);
        halo.start(field.region());
        comm.barrier();
        halo.end();
        assertThat(field.content()).isEqualTo(expected);
      }
    }
  }

  public static void aBadHaloIsRefused(Communicator comm) {
    boolean bad = isLast(comm);
    assertAllRefuse(
        comm, () -> HaloExchange.builder(comm, 2, 3).depth(bad ? -1 : 1).build(), "depth is -1");
    assertAllRefuse(
        comm,
        () -> HaloExchange.builder(comm, bad ? 1 << 30 : 2, 4).build(),
        "do not fit one array");
    assertAllRefuse(
        comm,
        () -> HaloExchange.builder(comm, 2, 3).neighbours(bad ? 0 : -1, -1).build(),
        "up is 0, but that rank's down is -1");
    if (comm.size() > 1) {
      assertThatThrownBy(() -> HaloExchange.builder(comm, 2, bad ? 4 : 3).build())
          .hasMessageContaining("rowLength is 3, but 4 on rank " + (comm.size() - 1));
    }
    HaloExchange halo = HaloExchange.builder(comm, 2, 3).build();
    assertThatThrownBy(() -> halo.start(Region.of(new int[11])))
        .hasMessageContaining("needs 4 x 3");
    halo.execute(Region.of(new int[12]));
  }
}
