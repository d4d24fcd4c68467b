package dev.ballast.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.transport.engine.Group;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RanksTest {
  private static Region one() {
    return Region.of(new int[1]);
  }

  @Test
  void aThrowFailsEveryWaitWithItsCause() {
    IOException cause = new IOException("disk full");
    Queue<Throwable> seen = new ConcurrentLinkedQueue<>();
    Ranks.Body body =
        comm -> {
          if (comm.rank() == 1) {
            throw cause;
          }
          try {
            comm.barrier();
          } catch (CommunicationException e) {
            seen.add(e.getCause());
            throw e;
          }
        };
    assertThatThrownBy(() -> Ranks.run(3, body))
        .isInstanceOfSatisfying(RankFailedException.class, e -> assertThat(e.rank()).isEqualTo(1))
        .hasCause(cause);
    assertThat(seen).containsExactly(cause, cause);
  }

  @Test
  void aThrowEndsRanksThatPollOrSleep() {
    Ranks.Body body =
        comm -> {
          switch (comm.rank()) {
            case 0 -> new CountDownLatch(1).await();
            case 1 -> poll(comm.postReceive(0, one()));
            default -> throw new ArithmeticException("first");
          }
        };
    assertThatThrownBy(() -> Ranks.run(3, body)).hasMessageContainingAll("rank 2", "first");
  }

  private static void poll(Request request) {
    while (!request.test()) {
      Thread.onSpinWait();
    }
  }

  @Test
  void aStackOverflowAnywhereInACallEndsTheJob() {
    for (int round = 0; round < 10; round++) {
      Ranks.Body body =
          comm -> {
            while (comm.rank() != 1) {
              comm.barrier();
            }
            descend(comm);
          };
      assertThatThrownBy(() -> Ranks.run(2, body))
          .hasMessageStartingWith("rank 1 failed")
          .hasCauseInstanceOf(StackOverflowError.class);
    }
  }

  @SuppressWarnings("InfiniteRecursion")
  private static void descend(Communicator comm) {
    comm.barrier();
    descend(comm);
  }

  @Test
  void aFailureThatCannotBePutIntoWordsEndsTheJob() {
    class Mute extends RuntimeException {
      private static final long serialVersionUID = 1;

      @Override
      public String getMessage() {
        throw new UnsupportedOperationException("mute");
      }
    }
    Ranks.Body body =
        comm -> {
          if (comm.rank() == 1) {
            throw new Mute();
          }
          comm.barrier();
        };
    assertThatThrownBy(() -> Ranks.run(3, body)).hasMessage("mute");
  }

  @Test
  void aRankThatReturnsEarlyIsNamed() {
    Ranks.Body waits =
        comm -> {
          if (comm.rank() != 2) {
            comm.barrier();
          }
        };
    Ranks.Body polls =
        comm -> {
          if (comm.rank() != 2) {
            poll(comm.postSend(2, one()));
          }
        };
    for (int round = 0; round < 50; round++) {
      assertThatThrownBy(() -> Ranks.run(3, waits)).hasMessageContaining("rank 2 has returned");
      assertThatThrownBy(() -> Ranks.run(3, polls)).hasMessageContaining("rank 2 has returned");
    }
  }

  @Test
  void aDeadlockSaysWhoWaitsForWhom() {
    assertThatThrownBy(() -> Ranks.run(3, comm -> comm.receive((comm.rank() + 1) % 3, one())))
        .hasMessageContainingAll(
            "deadlock",
            "rank 0 waits to receive from rank 1",
            "rank 1 waits to receive from rank 2",
            "rank 2 waits to receive from rank 0");
    assertThatThrownBy(() -> Ranks.run(1, comm -> comm.send(0, one())))
        .hasMessageContaining("rank 0 waits to send to rank 0");
  }

  @Test
  void aDeadlockThatEveryRankSwallowsStillFailsTheJob() {
    Ranks.Body body =
        comm ->
            assertThatThrownBy(() -> comm.receive(1 - comm.rank(), one()))
                .isInstanceOf(CommunicationException.class);
    assertThatThrownBy(() -> Ranks.run(2, body)).hasMessageContaining("deadlock");
  }

  @Test
  void aSlowRankIsNoDeadlock() {
    AtomicInteger arrived = new AtomicInteger();
    Ranks.run(
        4,
        comm -> {
          Thread.sleep(comm.rank() == 3 ? 300 : 0);
          arrived.incrementAndGet();
          comm.barrier();
          assertThat(arrived.get()).isEqualTo(4);
        });
  }

  @Test
  void sleepingAndWakingLosesNothing() {
    Ranks.run(
        5,
        comm -> {
          int[] out = new int[40_000];
          int[] in = new int[out.length];
          for (int round = 0; round < 3000; round++) {
            int length = round % 7 == 0 ? out.length : 1;
            out[length - 1] = round;
            Request arrival =
                comm.postReceive((comm.rank() + 4) % 5, Region.of(in).slice(0, length));
            comm.send((comm.rank() + 1) % 5, Region.of(out).slice(0, length));
            arrival.await();
            assertThat(in[length - 1]).isEqualTo(round);
          }
        });
  }

  @Test
  void aWaitInCloseDoesNotHideTheCause() {
    Ranks.Body body =
        comm -> {
          try (AutoCloseable scope = comm::barrier) {
            if (comm.rank() == 2) {
              throw new IOException("the real cause");
            }
            comm.receive(2, one());
          }
        };
    for (int round = 0; round < 20; round++) {
      assertThatThrownBy(() -> Ranks.run(3, body)).hasMessageContainingAll("rank 2", "real cause");
    }
  }

  @Test
  void aWaitInCloseDoesNotHideACauseThatIsWrappedLater() {
    Ranks.Body body =
        comm -> {
          try (AutoCloseable scope = comm::barrier) {
            if (comm.rank() == 2) {
              throw new IOException("the real cause");
            }
            comm.receive(2, one());
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        };
    for (int round = 0; round < 20; round++) {
      assertThatThrownBy(() -> Ranks.run(3, body)).hasMessageContainingAll("rank 2", "real cause");
    }
  }

  @Test
  void anAgreedErrorReachesTheCallerFromItsOrigin() {
    ArithmeticException origin = new ArithmeticException();
    Ranks.Body body =
        comm ->
            Group.of(comm)
                .check(
                    () -> {
                      if (comm.rank() == 3) {
                        throw origin;
                      }
                    });
    for (int round = 0; round < 30; round++) {
      assertThatThrownBy(() -> Ranks.run(4, body))
          .hasMessageStartingWith("rank 3 failed")
          .hasRootCause(origin);
    }
  }

  @Test
  void aRankMayHandItsWaitToAnotherThread() {
    Ranks.run(
        2,
        comm -> {
          Thread.sleep(200L * comm.rank());
          assertThat(CompletableFuture.supplyAsync(() -> comm.allReduce(1, Reduction.SUM)).get())
              .isEqualTo(2);
        });
  }

  @Test
  void aSendToSelfOverItsOwnReceiveIsRefused() {
    Region whole = Region.of(new int[100_001]);
    Ranks.Body body =
        comm -> {
          comm.postReceive(0, whole.slice(1, 100_000));
          comm.send(0, whole.slice(0, 100_000));
        };
    assertThatThrownBy(() -> Ranks.run(1, body)).hasMessageContaining("overlap");
  }

  @Test
  void ranksInDifferentCollectivesAreTold() {
    Ranks.Body body = comm -> comm.allReduce(1, comm.rank() == 0 ? Reduction.SUM : Reduction.MAX);
    assertThatThrownBy(() -> Ranks.run(2, body))
        .hasMessageContainingAll("allReduce by sum", "allReduce by max");
  }

  @Test
  void aThousandRanksShareTwoCores() {
    Ranks.run(
        1024,
        comm -> {
          assertThat(comm.allReduce(comm.rank(), Reduction.SUM)).isEqualTo(1023 * 512);
          assertThat(comm.scan(1, Reduction.SUM)).isEqualTo(comm.rank() + 1);
          assertThat(comm.allGather(new int[] {comm.rank()}))
              .isEqualTo(IntStream.range(0, 1024).toArray());
        });
  }

  @Test
  void anInterruptedCallerEndsTheJob() {
    Thread caller = Thread.currentThread();
    Ranks.Body body =
        comm -> {
          caller.interrupt();
          poll(comm.postReceive(0, one()));
        };
    assertThatThrownBy(() -> Ranks.run(1, body)).hasMessageContaining("interrupted");
    assertThat(Thread.interrupted()).isTrue();
  }
}
