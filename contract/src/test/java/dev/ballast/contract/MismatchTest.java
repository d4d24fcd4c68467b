package dev.ballast.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.RankFailedException;
import dev.ballast.transport.Ranks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tries every collective method against every other. */
class MismatchTest {
  private static List<String> names() {
    List<String> names = new ArrayList<>();
    Ranks.run(1, comm -> names.addAll(new CollectiveCalls(comm).all().keySet()));
    return names;
  }

  @Test
  void everyCallWorksWhenAllRanksMakeIt() {
    Ranks.run(
        3,
        comm -> {
          for (CollectiveCalls.Call call : new CollectiveCalls(comm).all().values()) {
            call.run();
          }
        });
  }

  @Test
  void differentSetUpCallsAreNamedOnEveryRankAndLeaveItUsable() {
    Ranks.run(
        3,
        comm -> {
          Map<String, CollectiveCalls.Call> calls = new CollectiveCalls(comm).setUps;
          for (String usual : calls.keySet()) {
            for (String odd : calls.keySet()) {
              if (!odd.equals(usual)) {
                assertThatThrownBy(calls.get(comm.rank() == 2 ? odd : usual)::run)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContainingAll(
                        "different collective calls",
                        "rank 0 is in " + usual,
                        "rank 2 is in " + odd);
              }
            }
            calls.get(usual).run();
          }
        });
  }

  /** Takes a job for each pair, since a mismatch outside the set-up calls may end it. */
  @Tag("slow")
  @Test
  void noRankReturnsFromACallThatTheOtherIsNotIn() {
    List<String> names = names();
    for (String first : names) {
      names.stream()
          .filter(second -> !second.equals(first))
          .forEach(second -> assertBothThrow(first, second));
    }
  }

  @Test
  void noRankReturnsFromACallThatMeetsAReduction() {
    for (String reduction : List.of("allReduce by sum", "allReduce by max", "allReduce by min")) {
      names().stream()
          .filter(name -> !name.equals(reduction))
          .forEach(name -> assertBothThrow(reduction, name));
    }
  }

  private static void assertBothThrow(String first, String second) {
    Queue<Throwable> thrown = new ConcurrentLinkedQueue<>();
    Ranks.Body body =
        comm -> {
          CollectiveCalls.Call call =
              new CollectiveCalls(comm).all().get(comm.rank() == 0 ? first : second);
          try {
            call.run();
          } catch (CommunicationException | IllegalStateException e) {
            thrown.add(e);
            throw e;
          }
        };
    assertThatThrownBy(() -> Ranks.run(2, body), "%s against %s", first, second)
        .isInstanceOf(RankFailedException.class);
    assertThat(thrown)
        .as("%s against %s", first, second)
        .hasSize(2)
        .allMatch(
            e -> e.getMessage().matches(".*(disagree|deadlock|different collective calls).*"));
  }

  @ParameterizedTest
  @CsvSource({
    "forward, plan",
    "reverse, plan",
    "update, ghost exchange",
    "accumulate, ghost exchange",
    "halo exchange, halo exchange",
    "window exchange, window exchange",
    "TimerRegistry.report, timer registry"
  })
  void exchangesOnDifferentObjectsAreADeadlockThatNamesBoth(String name, String kind) {
    Ranks.Body body =
        comm -> {
          List<CollectiveCalls> sets =
              List.of(new CollectiveCalls(comm), new CollectiveCalls(comm));
          sets.get(comm.rank()).exchanges.get(name).run();
        };
    assertThatThrownBy(() -> Ranks.run(2, body))
        .hasMessageMatching(
            ".*deadlock: rank 0 waits .*\\(%s (\\d+).*; rank 1 waits .*\\(%s (?!\\1\\b).*"
                .formatted(kind, kind));
  }
}
