package dev.ballast.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Region;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  static {
    System.setProperty("org.slf4j.simpleLogger.log." + Schedule.class.getName(), "trace");
  }

  private static Schedule toSelf(Communicator comm) {
    return Schedule.create()
        .appendSend(comm, 0, Region.of(new double[12]).strided(3, 2, 4))
        .prependReceive(comm, 0, Region.of(new double[8]).slice(2, 6));
  }

  @Test
  void printsALineForEachEntry() {
    Ranks.run(
        1,
        comm ->
            assertThat(toSelf(comm))
                .hasToString(
                    """
                    schedule of 2 entries
                      0. rank 0 of 1 receives from 0: 6 doubles at 2
                      1. rank 0 of 1 sends to 0: 6 doubles in 3 runs from 0\
                    """));
  }

  @Test
  void logsEachMessageAtTraceLevel() {
    PrintStream standard = System.err;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    System.setErr(new PrintStream(log, true, UTF_8));
    try {
      Ranks.run(1, comm -> toSelf(comm).execute());
    } finally {
      System.setErr(standard);
    }
    assertThat(log.toString(UTF_8).lines())
        .hasSize(2)
        .allMatch(line -> line.contains("TRACE") && line.contains("6 doubles"));
  }

  @Test
  void anEmptyScheduleIsAlwaysDone() {
    Schedule schedule = Schedule.create();
    schedule.execute();
    assertThat(schedule.progress()).isTrue();
  }

  @Test
  void entriesOfAnotherJobAreRefused() {
    Ranks.run(
        1,
        outer -> {
          Schedule schedule = toSelf(outer);
          assertThatThrownBy(
                  () -> Ranks.run(1, inner -> schedule.appendSend(inner, 0, Region.of(new int[1]))))
              .hasMessageContaining("another rank or job");
        });
  }
}
