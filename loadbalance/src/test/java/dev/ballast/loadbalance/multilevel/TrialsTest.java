package dev.ballast.loadbalance.multilevel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.transport.Ranks;
import dev.ballast.transport.engine.Group;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrialsTest {
  @Test
  void theEarliestOfTheBestWinsAtAnyRankCount() {
    List<Score> scores =
        List.of(
            new Score(1, 0, 0),
            new Score(0, 1, 0),
            new Score(0, 0, 9),
            new Score(0, 0, 5),
            new Score(0, 0, 5));
    for (int ranks = 1; ranks <= 7; ranks++) {
      Ranks.run(
          ranks,
          comm -> {
            Trials.Winner winner =
                Trials.best(
                    Group.of(comm),
                    scores.size(),
                    trial -> new Solution(new int[] {trial}, scores.get(trial)));
            assertThat(winner.rank()).isEqualTo(3 % comm.size());
            if (comm.rank() == winner.rank()) {
              assertThat(winner.parts()).containsExactly(3);
            }
          });
    }
  }
}
