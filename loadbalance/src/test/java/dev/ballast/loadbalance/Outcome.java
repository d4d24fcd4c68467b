package dev.ballast.loadbalance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/**
 * What one call gave on all ranks.
 *
 * @param parts every object's part, in the {@link Problem}'s order
 * @param partition rank 0's, whose figures every rank shares
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Outcome(int[] parts, Partition partition) {
  /** Makes the call on a rank for each hand. */
  static Outcome of(int[][] hands, BiFunction<Communicator, int[], Partition> call) {
    Partition[] results = new Partition[hands.length];
    Ranks.run(hands.length, comm -> results[comm.rank()] = call.apply(comm, hands[comm.rank()]));
    int[] all = new int[Arrays.stream(hands).mapToInt(hand -> hand.length).sum()];
    for (int rank = 0; rank < hands.length; rank++) {
      assertThat(figures(results[rank])).as("rank %d", rank).isEqualTo(figures(results[0]));
      int[] parts = results[rank].parts();
      for (int i = 0; i < parts.length; i++) {
        all[hands[rank][i]] = parts[i];
      }
    }
    return new Outcome(all, results[0]);
  }

  int[] sizes() {
    return Problem.sizes(parts, partition.partCount());
  }

  void assertSameAs(Outcome other, String description) {
    assertThat(parts).as(description).isEqualTo(other.parts);
    assertThat(figures(partition)).as(description).isEqualTo(figures(other.partition));
  }

  private static List<Object> figures(Partition partition) {
    return List.of(
        partition.imbalance(),
        partition.toleranceMiss(),
        partition.emptyParts(),
        partition.movedObjects(),
        partition.movedSize(),
        partition.hasCuts());
  }
}
