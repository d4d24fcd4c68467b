package dev.ballast.loadbalance.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SortedRowsTest {
  @Test
  void putsManyParallelEdgesInOrderOfWeight() {
    int count = 1_000_000;
    SortedRows rows = new SortedRows(new int[] {0, count, 2 * count});
    for (int entry = 0; entry < 2 * count; entry++) {
      rows.add(entry / count, 1 - entry / count, count - entry % count);
    }
    long[] ascending = LongStream.range(0, 2L * count).map(entry -> 1 + entry % count).toArray();
    assertThat(rows.weights()).isEqualTo(ascending);
  }
}
