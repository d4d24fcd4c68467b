package dev.ballast.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.Schedule;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Region;
import dev.ballast.transport.Request;
import dev.ballast.transport.engine.LongWait;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A rank that waits for long says what for, once, and goes on waiting. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class LongWaitTest {
  private static final String PROPERTY = "ballast.waitWarningSeconds";
  private static final long LIMIT_MILLIS = 200;

  @Parameter boolean overALink;

  private final PrintStream standard = System.err;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  @BeforeEach
  void listen() {
    System.setProperty(PROPERTY, String.valueOf(LIMIT_MILLIS / 1000.0));
    System.setErr(new PrintStream(printed, true, UTF_8));
  }

  @AfterEach
  void restore() {
    System.clearProperty(PROPERTY);
    System.setErr(standard);
  }

  private void run(int ranks, Ranks.Body body) throws InterruptedException {
    if (overALink) {
      assertThat(QueueLink.run(ranks, body).failedExits).as(printed.toString(UTF_8)).hasValue(0);
    } else {
      Ranks.run(ranks, body);
    }
  }

  /** A busy machine may hold up any rank, so a test looks only for the wait that it causes. */
  private List<String> warnings(String words) {
    return printed
        .toString(UTF_8)
        .lines()
        .filter(line -> line.contains("no progress for 0.2 s: ") && line.contains(words))
        .toList();
  }

  /** Stays away until a warning has come, and then long enough for it to come again. */
  private void outstay(String words) throws InterruptedException {
    while (warnings(words).isEmpty()) {
      Thread.sleep(10);
    }
    Thread.sleep(3 * LIMIT_MILLIS);
  }

  @Test
  void aPollAndAWaitEachWarnOnce() throws InterruptedException {
    String polling = "rank 0 waits to receive from rank 1 in a schedule, and also for rank 2.";

    run(
        3,
        comm -> {
          Region one = Region.of(new int[1]);
          if (comm.rank() == 0) {
            Schedule schedule =
                Schedule.create()
                    .appendReceive(comm, 1, one)
                    .appendReceive(comm, 2, Region.of(new int[1]));
            schedule.start();
            while (!schedule.progress()) {
              Thread.onSpinWait();
            }
          } else {
            if (comm.rank() == 1) {
              comm.receive(2, one);
            } else {
              outstay(polling);
              comm.send(1, one);
            }
            Schedule.create().appendSend(comm, 0, one).execute();
          }
        });
    assertThat(warnings(polling)).hasSize(1);
    assertThat(warnings("rank 1 waits to receive from rank 2 in a point-to-point message"))
        .hasSize(1);
  }

  @Test
  void eachLongWaitWarnsAndNamesItsCall() throws InterruptedException {
    List<String> waits = List.of("within Balancer.Builder.build", "(plan 1, forward)");
    run(
        2,
        comm -> {
          if (comm.rank() == 1) {
            outstay(waits.get(0));
          }
          Balancer.builder(comm).build();
          try (CommPlan plan = CommPlan.create(comm, new int[] {0})) {
            if (comm.rank() == 1) {
              outstay(waits.get(1));
            }
            plan.doForward(new int[1], 1, new int[2]);
          }
        });
    waits.forEach(
        wait ->
            assertThat(warnings(wait))
                .singleElement()
                .asString()
                .contains("rank 0 waits to receive from rank 1"));
  }

  @Test
  void computingBetweenAFewPollsIsNoWait() throws InterruptedException {
    run(
        1,
        comm -> {
          Request arrival = comm.postReceive(0, Region.of(new int[1]));
          for (int poll = 0; poll < 3; poll++) {
            assertThat(arrival.test()).isFalse();
            Thread.sleep(LIMIT_MILLIS);
          }
          comm.send(0, Region.of(new int[1]));
        });
    assertThat(printed.toString(UTF_8)).isEmpty();
  }

  @Test
  void aPollAmidOtherTrafficIsNoWait() throws InterruptedException {
    run(
        1,
        comm -> {
          Request rare = comm.postReceive(0, Region.of(new int[1]));
          Schedule traffic =
              Schedule.create()
                  .appendSend(comm, 0, Region.of(new int[1]))
                  .appendReceive(comm, 0, Region.of(new int[1]));
          for (int step = 0; step < 40; step++) {
            assertThat(rare.test()).isFalse();
            traffic.execute();
            Thread.sleep(LIMIT_MILLIS / 20);
          }
          comm.send(0, Region.of(new int[1]));
        });
    assertThat(printed.toString(UTF_8)).isEmpty();
  }

  @Test
  void theLimitIs30SecondsUnlessItIsSetAndZeroIsNone() {
    assumeFalse(overALink, "the limit is read in one place");
    System.setProperty(PROPERTY, "0");
    LongWait never = new LongWait();
    System.clearProperty(PROPERTY);
    LongWait usual = new LongWait();
    assertThat(never.nanosBetweenLooks()).isGreaterThan(Duration.ofDays(365).toNanos());
    assertThat(usual.nanosBetweenLooks()).isEqualTo(Duration.ofSeconds(3).toNanos());
    usual.warn(() -> "rank 0 waits");
    assertThat(printed.toString(UTF_8)).contains("no progress for 30 s: rank 0 waits");
  }

  @Test
  void zeroTurnsItOff() throws InterruptedException {
    System.setProperty(PROPERTY, "0");
    run(
        2,
        comm -> {
          Thread.sleep(comm.rank() * LIMIT_MILLIS);
          comm.barrier();
        });
    assertThat(printed.toString(UTF_8)).isEmpty();
  }

  @Test
  void aRankThatHasReturnedNamesThoseThatHaveNot() throws InterruptedException {
    assumeTrue(overALink, "a thread that has returned waits for nobody");
    String wait = "rank 0 has returned, and waits for ranks 2 and 3";
    run(
        4,
        comm -> {
          if (comm.rank() >= 2) {
            outstay("rank 0 has returned");
          }
        });
    assertThat(warnings(wait)).hasSize(1);
  }

  @Test
  void aBadLimitIsRefused() {
    System.setProperty(PROPERTY, "soon");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Ranks.run(1, comm -> {}))
        .withMessageContaining(PROPERTY + " is \"soon\"");
  }
}
