package dev.ballast.timers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.ballast.transport.Ranks;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class FormatTest {
  private static final TimerOptions BARRIER = TimerOptions.defaults().withBarrier(true);

  private static TimerReport example() {
    TimerReport[] reports = new TimerReport[2];
    Ranks.run(
        2,
        comm -> {
          ManualClocks clocks = new ManualClocks();
          TimerRegistry timers = clocks.registry(comm);
          timers.timer("total").start();
          for (int call = 0; call <= comm.rank(); call++) {
            clocks.time(timers.timer("pack", TimerOptions.defaults().withClock(TimerClock.CPU)), 5);
          }
          try (Timer.Scope scope = timers.timer("solve", BARRIER).scope()) {
            clocks.jumpBeforeReadings(1 + 2L * comm.rank(), 2 - 2L * comm.rank());
          }
          reports[comm.rank()] = timers.report();
        });
    assertThat(reports[1].toJson()).isEqualTo(reports[0].toJson());
    return reports[0];
  }

  @Test
  void theTableIsTheSameInAnyLocale() {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.GERMANY);
    try {
      assertThat(example().toTable())
          .isEqualTo(
              """
              Timer            Ranks  Calls     Min s     Mean s      Max s  Max/mean  Slowest
              total [running]      2      1  8.000000  10.500000  13.000000      1.24        1
                pack [cpu]         2    1-2  5.000000   7.500000  10.000000      1.33        1
                solve              2      1  3.000000   3.000000   3.000000      1.00        0
                  (busy)                     1.000000   2.000000   3.000000      1.50        1
                  (wait)                     0.000000   1.000000   2.000000      2.00        0
              """);
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void jsonHoldsEveryFigure() {
    String solve =
        """
        {"name": "solve", "parent": "total", "depth": 1, "clock": "wall", "barrier": true,
         "running": false, "ranks": 2, "calls": {"min": 1, "max": 1, "total": 2},
         "time": {"min": 3.0, "mean": 3.0, "max": 3.0, "maxOverMean": 1.0, "slowestRank": 0},
         "busy": {"min": 1.0, "mean": 2.0, "max": 3.0, "maxOverMean": 1.5, "slowestRank": 1},
         "barrierWait": {"min": 0.0, "mean": 1.0, "max": 2.0, "maxOverMean": 2.0, "slowestRank": 0},
         "messagesSent": 0, "bytesSent": 0, "messagesReceived": 0, "bytesReceived": 0}
        """;
    assertThat(example().toJson())
        .startsWith("[{\"name\":\"total\",\"parent\":null,")
        .endsWith(solve.replaceAll("\\s", "") + "]");
  }

  @Test
  void namesStayText() {
    String name = "Löser \"50%s\" $1\\\n" + (char) 0x1b + "[2J";
    Ranks.run(
        2,
        comm -> {
          TimerRegistry timers = TimerRegistry.create(comm);
          timers.timer(name);
          TimerReport report = timers.report();
          assertThat(report.toTable())
              .hasLineCount(2)
              .contains("Löser \"50%s\" $1\\" + "\\u000a\\u001b[2J");
          try (JsonParser json = new JsonFactory().createParser(report.toJson())) {
            json.nextToken();
            json.nextToken();
            assertThat(json.nextFieldName()).isEqualTo("name");
            assertThat(json.nextTextValue()).isEqualTo(name);
          }
        });
  }
}
