package dev.ballast.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A rank's communicators take one thread at a time. */
class TwoThreadsTest {
  private static Thread helper(Runnable task, Queue<Throwable> thrown) {
    Thread helper = new Thread(task, "helper");
    helper.setUncaughtExceptionHandler((thread, e) -> thrown.add(e));
    helper.start();
    return helper;
  }

  private static void awaitSleep(Thread thread) throws InterruptedException {
    while (thread.getState() != Thread.State.WAITING) {
      Thread.sleep(1);
    }
  }

  static Stream<Ranks.Body> calls() {
    Region one = Region.of(new int[1]);
    return Stream.of(
        Communicator::barrier,
        comm -> comm.allReduce(1, Reduction.SUM),
        comm -> comm.postSend(1, one),
        comm -> comm.receive(1, one),
        comm -> comm.gather(0, new int[1]),
        comm -> comm.split(0, 0),
        comm -> {}); // Returning ends the communicator under the helper.
  }

  @ParameterizedTest
  @MethodSource("calls")
  void theSecondThreadIsRefusedAndTheFirstIsTold(Ranks.Body call) throws InterruptedException {
    Queue<Throwable> thrown = new ConcurrentLinkedQueue<>();
    Queue<Thread> helpers = new ConcurrentLinkedQueue<>();
    Ranks.Body body =
        comm -> {
          Communicator split = comm.split(0, 0);
          if (comm.rank() == 0) {
            helpers.add(helper(split::barrier, thrown));
            awaitSleep(helpers.element());
            call.run(comm);
          } else {
            comm.receive(0, Region.of(new long[1]));
          }
        };
    String both = "threads \"helper\" and \"ballast-rank-0\" are both in";
    assertThatThrownBy(() -> Ranks.run(2, body)).hasMessageContaining(both);
    helpers.element().join();
    assertThat(thrown).singleElement().asString().contains(both);
  }

  @Test
  void aRaceOfTwoThreadsIsRightOrNamesBothButIsNoDeadlock() {
    Ranks.Body body =
        comm -> {
          Communicator split = comm.split(0, -comm.rank());
          FutureTask<Void> reducing = new FutureTask<>(() -> reduce(split, 2), null);
          new Thread(reducing, "helper").start();
          reduce(comm, 1);
          reducing.get();
        };
    int refused = 0;
    for (int round = 0; round < 40; round++) {
      try {
        Ranks.run(3, body);
      } catch (RankFailedException e) {
        assertThat(e).hasMessageContainingAll("\"helper\"", "\"ballast-rank-", "are both in");
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  private static void reduce(Communicator comm, int value) {
    for (int i = 0; i < 200; i++) {
      assertThat(comm.allReduce(value, Reduction.SUM)).isEqualTo((long) value * comm.size());
    }
  }

  @Test
  void threadsMayTakeTurnsEvenOnOneRequest() {
    Executor newThread = task -> new Thread(task).start();
    Ranks.run(
        3,
        comm -> {
          for (int round = 0; round < 50; round++) {
            int[] arrived = new int[1];
            Request arrival =
                CompletableFuture.supplyAsync(
                        () -> comm.postReceive((comm.rank() + 2) % 3, Region.of(arrived)),
                        newThread)
                    .get();
            comm.send((comm.rank() + 1) % 3, Region.of(new int[] {round}));
            CompletableFuture.runAsync(arrival::await, newThread).get();
            assertThat(arrived).containsExactly(round);
          }
        });
  }

  @Test
  void aTrueDeadlockOfAHelperNamesIt() {
    Ranks.Body body =
        comm -> {
          FutureTask<Void> waiting =
              new FutureTask<>(() -> comm.receive(0, Region.of(new int[1])), null);
          new Thread(waiting, "helper").start();
          waiting.get();
        };
    assertThatThrownBy(() -> Ranks.run(1, body))
        .hasMessageContainingAll("deadlock", "on thread \"helper\" in place of \"ballast-rank-0\"");
  }
}
