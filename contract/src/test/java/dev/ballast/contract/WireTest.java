package dev.ballast.contract;

import static dev.ballast.contract.CommunicatorContract.next;
import static dev.ballast.contract.CommunicatorContract.previous;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.plan.CommPlan;
import dev.ballast.plan.PlanOptions;
import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.Request;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is particular to ranks that share no memory, tried without starting processes. */
class WireTest {
  /** Runs a job in which every rank must exit with a failure, and returns what was printed. */
  private static String failure(int ranks, Ranks.Body body) throws InterruptedException {
    PrintStream standard = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setErr(new PrintStream(printed, true, UTF_8));
    try {
      assertThat(QueueLink.run(ranks, body).failedExits).hasValue(ranks);
    } finally {
      System.setErr(standard);
    }
    return printed.toString(UTF_8);
  }

  private static QueueLink.Job success(int ranks, Ranks.Body body) throws InterruptedException {
    QueueLink.Job job = QueueLink.run(ranks, body);
    assertThat(job.failedExits).hasValue(0);
    return job;
  }

  @Tag("slow")
  @Test
  void onlyTheCauseOfAFailureIsPrinted() throws InterruptedException {
    String printed =
        failure(
            3,
            comm -> {
              if (comm.rank() == 1) {
                throw new ArithmeticException("diverged");
              }
              comm.barrier();
            });
    assertThat(printed)
        .startsWith("ballast: rank 1 failed: java.lang.ArithmeticException: diverged")
        .containsOnlyOnce("ballast: ");
  }

  @Tag("slow")
  @Test
  void theRankThatFillsASharedHeapIsNamedBeforeOneThatOnlyWaits() throws InterruptedException {
    String printed =
        failure(
            2,
            comm -> {
              if (comm.rank() == 1) {
                Thread.sleep(1000);
                throw new OutOfMemoryError("while hoarding");
              }
              Thread.currentThread().setName(QueueLink.NO_ROOM);
              comm.barrier();
            });
    assertThat(printed).startsWith("ballast: rank 1 failed: java.lang.OutOfMemoryError");
  }

  @Tag("slow")
  @Test
  void aRankCanStartWhileItsProcessExits() throws Exception {
    assertThat(Fork.on(Fork.Transport.THREADS, 1).run(StartsInAHook.class).outOnSuccess())
        .startsWith("2 ranks ran");
  }

  /** As do the late ranks of a JVM in which an early one has called {@code System.exit}. */
  public static final class StartsInAHook {
    private StartsInAHook() {}

    public static void main(String[] args) {
      Ranks.Body body = comm -> System.out.println(comm.allReduce(1, Reduction.SUM) + " ranks ran");
      Runtime.getRuntime().addShutdownHook(new Thread(new FutureTask<>(() -> success(2, body))));
    }
  }

  @Tag("slow")
  @Test
  void aFailureThatRanksShareIsPrintedOnceWhicheverThrowsFirst() throws InterruptedException {
    String printed =
        failure(
            3,
            comm -> {
              if (comm.rank() < 2) {
                assertThatThrownBy(comm::barrier).hasMessageContaining("rank 2 failed");
              }
              throw new ArithmeticException("diverged");
            });
    assertThat(printed).contains("diverged").containsOnlyOnce("ballast: ");
  }

  @Test
  void aFailureIsPrintedThoughTheLinkCannotTellTheOthers() throws InterruptedException {
    String printed =
        failure(
            2,
            comm -> {
              Thread.currentThread().setName(QueueLink.CUT_OFF);
              throw new ArithmeticException("diverged");
            });
    assertThat(printed).contains("rank 1 failed: java.lang.ArithmeticException: diverged");
  }

  @Tag("slow")
  @Test
  void aRankExitsThoughItsLinkBlocksForEver() throws InterruptedException {
    failure(
        2,
        comm -> {
          Thread.currentThread().setName(QueueLink.STUCK);
          throw new ArithmeticException("diverged");
        });
  }

  @Tag("slow")
  @Test
  void aDeadlockWithLongNamesStillFitsAFrame() throws InterruptedException {
    String printed =
        failure(
            12,
            comm -> {
              FutureTask<Void> waiting =
                  new FutureTask<>(() -> comm.receive(next(comm), Region.of(new int[1])), null);
              new Thread(waiting, "helper".repeat(100)).start();
              waiting.get();
            });
    assertThat(printed).contains("deadlock: rank 0 waits to receive from rank 1");
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aDeadlockIsReportedWithWhoWaitsForWhom(int ranks) throws InterruptedException {
    String printed =
        failure(
            ranks,
            comm -> {
              // Rank 0 runs the search, which must go on after its own body has returned.
              if (comm.rank() > 0 || ranks == 1) {
                comm.receive(ranks == 1 ? 0 : 3 - comm.rank(), Region.of(new int[1]));
              }
            });
    assertThat(printed)
        .contains(
            ranks == 1
                ? "deadlock: rank 0 waits"
                : "deadlock: rank 1 waits to receive from rank 2");
  }

  @Tag("slow")
  @Test
  void aRankThatIsSlowOrPollsIsNoDeadlock() throws InterruptedException {
    success(
        3,
        comm -> {
          if (comm.rank() == 1) {
            Thread.sleep(2000);
            comm.send(2, Region.of(new int[1]));
          } else if (comm.rank() == 2) {
            Request arrival = comm.postReceive(1, Region.of(new int[1]));
            while (!arrival.test()) {
              Thread.sleep(1);
            }
          }
          comm.barrier();
        });
  }

  @Test
  void waitsForARankThatHasReturnedFail() throws InterruptedException {
    success(
        2,
        comm -> {
          if (comm.rank() == 0) {
            Region data = Region.of(new int[10_000]);
            for (Request request : List.of(comm.postReceive(1, data), comm.postSend(1, data))) {
              assertThatThrownBy(request::await)
                  .isInstanceOf(CommunicationException.class)
                  .hasMessageContaining("rank 1 has returned");
            }
          }
        });
  }

  @Tag("slow")
  @Test
  void differentCollectivesAreBothNamed() throws InterruptedException {
    String printed =
        failure(
            2,
            comm -> {
              if (comm.rank() == 0) {
                comm.barrier();
              } else {
                comm.allReduce(1, Reduction.MAX);
              }
            });
    assertThat(printed).contains("disagree", "in barrier", "in allReduce by max");
  }

  @Tag("slow")
  @Test
  void aShortMessageThatNobodyReceivesFailsTheJob() throws InterruptedException {
    String printed =
        failure(
            2,
            comm -> {
              if (comm.rank() == 0) {
                comm.send(1, Region.of(new int[3]));
              }
              comm.barrier();
            });
    assertThat(printed).contains("rank 1 has returned without receiving 3 ints that rank 0 sent");
  }

  @Test
  void aSenderThatRunsAheadIsHeldBackAndLosesNothing() throws InterruptedException {
    int messages = 6000;
    success(
        2,
        comm -> {
          for (int round = 0; round < 2; round++) {
            List<Request> sends = new ArrayList<>();
            for (int i = 0; i < messages; i++) {
              sends.add(
                  comm.postSend(next(comm), Region.of(i % 2 == 0 ? new int[] {i} : new int[0])));
            }
            assertThat(sends.get(0).test()).isTrue();
            assertThat(sends.get(messages - 1).test()).isFalse();
            comm.barrier();
            for (int i = 0; i < messages; i++) {
              int[] in = new int[1 - i % 2];
              comm.receive(previous(comm), Region.of(in));
              assertThat(in).isEqualTo(i % 2 == 0 ? new int[] {i} : new int[0]);
            }
            sends.forEach(Request::await);
            comm.barrier();
          }
        });
  }

  @Test
  void theLibrarysAllToAllIsUsedOnlyWhenEveryRankBlocksAndFits() throws InterruptedException {
    assertThat(success(5, comm -> gather(comm, 2, 1, -1)).libraryCalls).hasValue(5);
    assertThat(success(5, comm -> gather(comm.split(0, -comm.rank()), 2, 1, -1)).libraryCalls)
        .hasValue(5);
    assertThat(success(5, comm -> gather(comm, 0, 1, -1)).libraryCalls).hasValue(0);
    assertThat(success(5, comm -> gather(comm, 2, 60_000, -1)).libraryCalls).hasValue(0);
    assertThat(success(5, comm -> gather(comm.split(comm.rank() / 4, 0), 1, 1, -1)).libraryCalls)
        .hasValue(0);
    for (int poster = 0; poster < 5; poster++) {
      int posting = poster;
      assertThat(success(5, comm -> gather(comm, 2, 1, posting)).libraryCalls).hasValue(0);
    }
  }

  @Test
  @Timeout(20)
  void noRankEntersTheLibraryOnVotesLeftFromAnEarlierExchange() throws InterruptedException {
    // Ranks 3 and 5 hear of rank 0 only through others.
    QueueLink.Job job =
        success(
            8,
            comm -> {
              PlanOptions options = PlanOptions.defaults().withReceiveLimit(1);
              try (CommPlan plan = CommPlan.create(comm, new int[] {0}, options)) {
                int[] arrived = new int[plan.receiveCount()];
                plan.doForward(new int[1], 1, arrived);
                if (comm.rank() > 0) {
                  Region never = Region.of(new int[1]);
                  assertThatThrownBy(() -> comm.receive(0, never)).hasMessageContaining("returned");
                  assertThatThrownBy(() -> plan.doForward(new int[1], 1, arrived))
                      .hasMessageContaining("rank 0 has returned");
                }
              }
            });
    assertThat(job.libraryCalls).hasValue(8);
  }

  private static void gather(Communicator comm, int limit, int width, int postingRank) {
    PlanOptions options = PlanOptions.defaults().withReceiveLimit(limit);
    try (CommPlan plan = CommPlan.create(comm, new int[] {0}, options)) {
      int[] mine = new int[width];
      Arrays.fill(mine, comm.rank());
      int[] arrived = new int[width * plan.receiveCount()];
      if (comm.rank() == postingRank) {
        plan.postForward(Region.of(mine), width, Region.of(arrived)).await();
      } else {
        plan.doForward(mine, width, arrived);
      }
      assertThat(arrived)
          .isEqualTo(IntStream.range(0, arrived.length).map(i -> i / width).toArray());
    }
  }
}
