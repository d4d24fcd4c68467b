package dev.ballast.transport.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ballast.transport.ElementType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AliasingTest {
  private static View bytes(ByteBuffer buffer) {
    return View.ofBuffer(buffer, ElementType.BYTE);
  }

  /** Comparing all pairs of these would pass the tests' time limit many times over. */
  @Test
  void copesWithManyInterleavedRegionsOfOneBuffer() {
    int columns = 100_000;
    ByteBuffer matrix = ByteBuffer.allocateDirect(2 * columns);
    List<View> read = new ArrayList<>();
    List<View> written = new ArrayList<>();
    for (int column = 0; column < columns; column++) {
      read.add(bytes(matrix).slice(0, 1));
      if (column > 0) {
        written.add(bytes(matrix.slice(column, columns + 1)).strided(2, 1, columns));
      }
    }
    Aliasing.requireApart(read, written);

    read.add(bytes(matrix).slice(columns + 777, 1));
    assertThatThrownBy(() -> Aliasing.requireApart(read, written))
        .hasMessageContaining("a send and a receive overlap");
  }

  @Test
  void namesTwoReceivesAsSuchInSeparateRegionsOfABuffer() {
    ByteBuffer buffer = ByteBuffer.allocateDirect(8);
    assertThatThrownBy(
            () -> Aliasing.requireApart(List.of(), List.of(bytes(buffer), bytes(buffer))))
        .hasMessageContaining("two receives overlap");
  }

  @Test
  void agreesWithCountingTheUsersOfEachByte() {
    Random random = new Random(3);
    ByteBuffer buffer = ByteBuffer.allocateDirect(100);
    for (int round = 0; round < 2000; round++) {
      List<View> read = new ArrayList<>();
      List<View> written = new ArrayList<>();
      int[] users = new int[buffer.capacity()];
      int[] writers = new int[buffer.capacity()];
      for (int view = 0; view < 6; view++) {
        int start = random.nextInt(80);
        int length = random.nextInt(20);
        boolean writes = random.nextInt(3) == 0;
        (writes ? written : read).add(bytes(buffer.slice(start, length)));
        for (int at = start; at < start + length; at++) {
          users[at]++;
          writers[at] += writes ? 1 : 0;
        }
      }
      boolean clash = false;
      for (int at = 0; at < users.length; at++) {
        clash |= writers[at] > 0 && users[at] > 1;
      }
      assertThat(catchThrowable(() -> Aliasing.requireApart(read, written)) != null)
          .as("round %d", round)
          .isEqualTo(clash);
    }
  }
}
