package dev.ballast.contract;

import static dev.ballast.contract.PlanErrorContract.assertAllRefuse;
import static dev.ballast.contract.PlanErrorContract.isLast;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.contract.Values.Storage;
import dev.ballast.plan.WindowExchange;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.ElementType;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

final class WindowContract {
  private WindowContract() {}

  /** Returns elements in the exchange's layout, each value telling where it belongs. */
  private static int[] laidOut(int first, int elements, int values, int variables) {
    return IntStream.range(0, values * elements * variables)
        .map(i -> i % values + 4 * (first + i / values % elements) + 1000 * (i / values / elements))
        .toArray();
  }

  private static Region[] eachVariable(Values all, int variables) {
    long each = all.region().length() / variables;
    return IntStream.range(0, variables)
        .mapToObj(k -> all.region().slice(k * each, each))
        .toArray(Region[]::new);
  }

  public static void anyWindowsAreFilledAndCounted(Communicator comm) {
    SplittableRandom same = new SplittableRandom(5);
    SplittableRandom own = new SplittableRandom(comm.rank());
    WindowExchange exchange =
        WindowExchange.create(comm, 0, 0, -1, ScheduleContract.limited(comm, 2));
    long remote = 0;
    long bytes = 0;
    long messages = 0;
    for (int trial = 0; trial < 40; trial++) {
      int[] owners = same.ints(same.nextInt(30), 0, comm.size()).sorted().toArray();
      int values = same.nextInt(4);
      int variables = 1 + same.nextInt(3);
      int start = (int) Arrays.stream(owners).filter(owner -> owner < comm.rank()).count();
      int owned = (int) Arrays.stream(owners).filter(owner -> owner == comm.rank()).count();
      int first = own.nextInt(owners.length + 1);
      int wanted = own.nextInt(owners.length - first + 1);
      Storage storage = own.nextBoolean() ? Storage.ARRAY : Storage.DIRECT;
      Values old = new Values(ElementType.LONG, storage, laidOut(start, owned, values, variables));
      Values window = new Values(ElementType.LONG, storage, laidOut(99, wanted, values, variables));

      exchange.setRanges(owned, first, first + wanted - 1L);
      if (own.nextBoolean()) {
        exchange.start(old.region(), values, variables, window.region());
      } else {
        exchange.start(eachVariable(old, variables), values, eachVariable(window, variables));
      }
      comm.barrier();
      exchange.end();
      assertThat(window.content()).isEqualTo(laidOut(first, wanted, values, variables));

      int[] others =
          Arrays.stream(owners, first, first + wanted)
              .filter(owner -> owner != comm.rank())
              .toArray();
      remote += others.length;
      bytes += 8L * others.length * values * variables;
      messages += Arrays.stream(others).distinct().count() * variables;
    }
    assertThat(exchange.remoteElements()).isEqualTo(remote);
    assertThat(exchange.bytesReceived()).isEqualTo(bytes);
    assertThat(exchange.messagesReceived()).isEqualTo(messages);
    assertThat(comm.allReduce(exchange.bytesSent() - bytes, Reduction.SUM)).isZero();
    assertThat(comm.allReduce(exchange.messagesSent() - messages, Reduction.SUM)).isZero();
  }

  public static void aRankThatSitsOutWithNoVariablesStaysInStep(Communicator comm) {
    WindowExchange exchange = WindowExchange.create(comm, 0, 0, -1);
    Region nothing = Region.of(new int[0]);
    exchange.start(nothing, 1, isLast(comm) ? 0 : 1, nothing);
    exchange.end();

    exchange.setRanges(1, 0, 0);
    // Enough rounds for the messages' numbers to wrap round.
    for (int round = 0; round < (comm.size() == 2 ? 4100 : 3); round++) {
      int[] window = new int[2];
      exchange.start(Region.of(new int[] {round, -round - 1}), 1, 2, Region.of(window));
      exchange.end();
      assertThat(window).containsExactly(round, -round - 1);
    }
  }

  public static void aBadWindowIsRefused(Communicator comm) {
    boolean bad = isLast(comm);
    long total = 2L * comm.size();
    assertAllRefuse(comm, () -> WindowExchange.create(comm, bad ? -2 : 2, 0, 0), "owned is -2");
    assertAllRefuse(
        comm, () -> WindowExchange.create(comm, 2, 0, bad ? total : 0), "[0, " + total + "]");

    WindowExchange exchange = WindowExchange.create(comm, 2, 0, 1);
    Region two = Region.of(new int[2]);
    assertThatThrownBy(() -> exchange.start(two, 1, 1, two)).hasMessageContaining("overlap");
    assertThatThrownBy(() -> exchange.start(two, 1, 1, Region.of(new long[2])))
        .hasMessageContaining("cannot send");
    // Each of these products is 0 in 32 bits, and the last is in 64 too.
    assertThatThrownBy(() -> exchange.start(two, 1 << 20, 1 << 11, two))
        .hasMessageContaining("old holds 2 ints");
    exchange.setRanges(1L << 40, 1L << 39, 1L << 39);
    assertThatThrownBy(() -> exchange.start(two, 1 << 24, 1, two))
        .hasMessageContaining("old holds 2 ints");
  }
}
