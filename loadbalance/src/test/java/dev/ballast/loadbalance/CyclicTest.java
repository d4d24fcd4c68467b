package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CyclicTest extends MethodContract {
  CyclicTest() {
    super(Method.CYCLIC);
  }

  /** Deals the objects out by hand. A group is dealt with its least id. */
  @Override
  void assertBalanced(Problem problem, Options options, Outcome outcome, String label) {
    int[] open = IntStream.range(0, options.parts()).filter(p -> options.share(p) > 0).toArray();
    Set<Long> dealt = new HashSet<>();
    int turn = 0;
    for (int i : problem.inOrderOfId()) {
      if (problem.groups == null || problem.groups[i] < 0 || dealt.add(problem.groups[i])) {
        assertThat(outcome.parts()[i]).as(label).isEqualTo(open[turn++ % open.length]);
      }
    }
  }

  @Test
  void blamesAMissOnWhatItIgnores() {
    Problem grid = Problem.grid(10, 10);
    Outcome sized = grid.partition(Options.sized(method, 1, 2), 2, random);
    grid.weights = IntStream.range(0, 100).mapToDouble(i -> 1 + i % 2).toArray();
    Outcome weighted = grid.partition(Options.of(method, 2), 2, random);
    for (Outcome outcome : List.of(sized, weighted)) {
      assertThat(outcome.partition().toleranceMiss().orElseThrow())
          .contains("ignores weights and target sizes");
    }
  }
}
