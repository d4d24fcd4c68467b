package dev.ballast.timers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.ballast.transport.Ranks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Merging across ranks. */
class TimerReportTest {
  private static final int NAMES = 12;
  private static final int ABSENT = -1;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 67})
  void mergesByNameWhateverTheRanksCreate(int ranks) {
    Random random = new Random(ranks);
    int[][] calls = new int[NAMES][];
    for (int name = 0; name < NAMES; name++) {
      calls[name] = random.ints(ranks, ABSENT, 4).toArray();
    }
    Ranks.run(
        ranks,
        comm -> {
          ManualClocks clocks = new ManualClocks();
          TimerRegistry timers = clocks.registry(comm);
          List<Integer> order = new ArrayList<>(IntStream.range(0, NAMES).boxed().toList());
          Collections.shuffle(order, new Random(comm.rank()));
          order.removeIf(name -> calls[name][comm.rank()] == ABSENT);
          for (int name : order) {
            Timer timer = timers.timer("t" + name);
            for (int call = 0; call < calls[name][comm.rank()]; call++) {
              clocks.time(timer, name);
            }
          }
          TimerReport report = timers.report();
          assertThat(report.rankCount()).isEqualTo(ranks);
          for (int name = 0; name < NAMES; name++) {
            assertMatchesModel(report, "t" + name, calls[name], name);
          }
        });
  }

  private static void assertMatchesModel(
      TimerReport report, String name, int[] calls, int secondsEach) {
    int[] owners = IntStream.range(0, calls.length).filter(r -> calls[r] != ABSENT).toArray();
    if (owners.length == 0) {
      assertThat(report.find(name)).isEmpty();
      return;
    }
    LongSummaryStatistics counts =
        IntStream.of(owners).mapToLong(r -> calls[r]).summaryStatistics();
    long max = counts.getMax() * secondsEach;
    double mean = (double) (counts.getSum() * secondsEach) / owners.length;
    int slowest =
        IntStream.of(owners).filter(r -> (long) calls[r] * secondsEach == max).min().orElseThrow();
    TimerReport.Entry entry = report.find(name).orElseThrow();
    assertThat(entry.rankCount()).isEqualTo(owners.length);
    assertThat(entry.minCalls()).isEqualTo(counts.getMin());
    assertThat(entry.maxCalls()).isEqualTo(counts.getMax());
    assertThat(entry.totalCalls()).isEqualTo(counts.getSum());
    assertThat(entry.time().min()).isEqualTo((double) (counts.getMin() * secondsEach));
    assertThat(entry.time().mean()).isEqualTo(mean);
    assertThat(entry.time().max()).isEqualTo((double) max);
    assertThat(entry.time().slowestRank()).isEqualTo(slowest);
    assertThat(entry.time().maxOverMean()).isEqualTo(max == 0 ? 1 : max / mean);
  }

  @Test
  void runningTimersAreReadAtOneInstantAndKeepRunning() {
    Ranks.run(
        2,
        comm -> {
          ManualClocks clocks = new ManualClocks();
          TimerRegistry timers = clocks.registry(comm);
          timers.timer("outer").start();
          timers.timer("inner").start();
          clocks.jumpBeforeReadings(2, 5);
          TimerReport report = timers.report();
          timers.timer("inner").stop();
          assertThat(report.entries()).extracting(e -> e.time().max()).containsExactly(2.0, 2.0);
          assertThat(report.entries()).allMatch(TimerReport.Entry::running);
          assertThat(timers.timer("inner").seconds()).isEqualTo(7);
        });
  }

  @Test
  void reportsOneTimer() {
    Ranks.run(
        3,
        comm -> {
          ManualClocks clocks = new ManualClocks();
          TimerRegistry timers = clocks.registry(comm);
          assertThat(timers.report().toJson()).isEqualTo("[]");
          timers.timer("outer").start();
          if (comm.rank() == 2) {
            clocks.time(timers.timer("read"), 4);
          }
          assertThatIllegalArgumentException()
              .isThrownBy(() -> timers.report("write"))
              .withMessageContaining("\"write\"");
          TimerReport report = timers.report("read");
          assertThat(outline(report)).isEqualTo("read");
          assertThat(report.entries().get(0).time().slowestRank()).isEqualTo(2);
        });
  }

  @Test
  void differentNamesForOneReportFailOnEveryRank() {
    Ranks.run(
        2,
        comm -> {
          TimerRegistry timers = TimerRegistry.create(comm);
          String name = comm.rank() == 0 ? "read" : "two\nlines";
          timers.timer(name);
          assertThatIllegalStateException()
              .isThrownBy(() -> timers.report(name))
              .withMessageContainingAll("different timers", "\"read\"", "\"two?lines\"");
        });
  }

  @Test
  void differentClocksUnderOneNameFailOnEveryRank() {
    Ranks.run(
        4,
        comm -> {
          TimerRegistry timers = TimerRegistry.create(comm);
          TimerClock clock = comm.rank() == 3 ? TimerClock.CPU : TimerClock.WALL;
          Timer timer = timers.timer("solve", TimerOptions.defaults().withClock(clock));
          assertThatIllegalStateException()
              .isThrownBy(timers::report)
              .withMessageContainingAll("\"solve\"", "wall", "cpu clock on rank 3");
          timer.reset("solve", TimerOptions.defaults());
          assertThat(timers.report().entries()).hasSize(1);
        });
  }

  /** In a script, "A" starts timer a, "a" stops it, "!a" resets it and "?a" only creates it. */
  @ParameterizedTest
  @CsvSource({
    "ABCcbDda, ABCcbDda, a a/b b/c a/d",
    "?cABCcba, '',       a a/b b/c",
    "AaDdABba, '',       a a/b d",
    "ABDdbCDdca, '',     a a/b a/d a/c",
    "ABbaBb,   '',       a b",
    "ABab,     '',       a b",
    "ABCbca,   '',       a a/b a/c",
    "ABba,     BAab,     a b",
    "ABba,     ?b,       a a/b",
    "?b,       ABba,     a a/b",
    "ABCcba,   ACca,     a a/b a/c",
    "ABa!aA,   '',       b b/a",
    "ABCDEFGHIJ, '',     a a/b b/c c/d d/e e/f f/g g/h h/i i/j",
  })
  void aTimerNestsInWhatEnclosesAllItsCalls(String rank0, String rank1, String expected) {
    Ranks.run(
        2,
        comm -> {
          TimerRegistry timers = TimerRegistry.create(comm);
          play(comm.rank() == 0 ? rank0 : rank1, timers);
          assertThat(outline(timers.report())).isEqualTo(expected);
        });
  }

  private static void play(String script, TimerRegistry timers) {
    char previous = ' ';
    for (int i = 0; i < script.length(); i++) {
      char step = script.charAt(i);
      if (Character.isLetter(step)) {
        Timer timer = timers.timer(String.valueOf(Character.toLowerCase(step)));
        if (Character.isUpperCase(step)) {
          timer.start();
        } else if (previous == '!') {
          timer.reset();
        } else if (previous != '?') {
          timer.stop();
        }
      }
      previous = step;
    }
  }

  private static String outline(TimerReport report) {
    return String.join(
        " ",
        report.entries().stream()
            .map(entry -> entry.parent().map(parent -> parent + "/").orElse("") + entry.name())
            .toList());
  }
}
