package dev.ballast.transport.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ballast.transport.ElementType;
import dev.ballast.transport.Region;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ViewTest {
  private static final int ROOM = 6000;

  /** A region, with the positions that it should select. */
  private static final class Drawn {
    final View view;
    final int[] positions;

    Drawn(Region region, IntStream positions, int offset) {
      this.view = (View) region;
      this.positions = positions.map(position -> position + offset).toArray();
    }
  }

  private static Drawn draw(Region whole, Random random, int most) {
    int offset = random.nextInt(50);
    Region rest = whole.slice(offset, ROOM - offset);
    int width = 1 + random.nextInt(8);
    int count = random.nextInt(most);
    List<Integer> shuffled = new ArrayList<>(IntStream.range(0, 600).boxed().toList());
    Collections.shuffle(shuffled, random);
    int[] items = shuffled.stream().limit(count).mapToInt(i -> i).toArray();
    int stride = width + random.nextInt(2);
    int[] starts = Arrays.stream(items).map(item -> 9 * item).toArray();
    int[] lengths = random.ints(count, 0, 10).toArray();
    return switch (random.nextInt(4)) {
      case 0 -> new Drawn(rest.slice(0, count * 9L), IntStream.range(0, count * 9), offset);
      case 1 ->
          new Drawn(
              rest.strided(count, width, stride),
              IntStream.range(0, count * width).map(i -> i / width * stride + i % width),
              offset);
      case 2 ->
          new Drawn(
              rest.indexed(items, width),
              IntStream.range(0, count * width).map(i -> items[i / width] * width + i % width),
              offset);
      default ->
          new Drawn(
              rest.runs(starts, lengths),
              IntStream.range(0, count)
                  .flatMap(r -> IntStream.range(starts[r], starts[r] + lengths[r])),
              offset);
    };
  }

  @Test
  void aBoxSelectsWhatNestedLoopsDo() {
    Random random = new Random(7);
    for (int trial = 0; trial < 2000; trial++) {
      int[] shape = random.ints(1 + random.nextInt(4), 1, 5).toArray();
      int[] corner =
          Arrays.stream(shape).map(size -> random.nextInt(2) * random.nextInt(size)).toArray();
      int[] extent = new int[shape.length];
      int[] expected = {0};
      for (int axis = 0; axis < shape.length; axis++) {
        int size = shape[axis];
        int low = corner[axis];
        int high = random.nextBoolean() ? size : low + random.nextInt(size - low + 1);
        extent[axis] = high - low;
        expected =
            Arrays.stream(expected)
                .flatMap(at -> IntStream.range(at * size + low, at * size + high))
                .toArray();
      }
      Region whole = Region.of(IntStream.range(-3, 256).toArray()).slice(3, 256);
      int[] selected = new int[expected.length];
      View box = (View) whole.box(shape, corner, extent);
      new Copier().copy(box, (View) Region.of(selected));
      assertThat(selected).isEqualTo(expected);
    }
  }

  @Test
  void aBoxOutsideItsShapeOrAShapeOutsideItsRegionIsRefused() {
    Region whole = Region.of(new int[12]);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> whole.box(new int[] {3, 4}, new int[] {0, 3}, new int[] {1, 2}))
        .withMessageContaining("not inside the shape [3, 4]");
    int[] huge = {1 << 30, 1 << 30, 1 << 30};
    assertThatIllegalArgumentException()
        .isThrownBy(() -> whole.box(huge, new int[3], new int[] {1, 1, 1}))
        .withMessageContaining("more than the region's 12");
  }

  @Test
  void copiesAnyStretchBetweenAnyTwoSelections() {
    Random random = new Random(1);
    int[] source = IntStream.rangeClosed(1, ROOM).toArray();
    ByteBuffer buffer = ByteBuffer.allocateDirect(4 * ROOM).order(ByteOrder.nativeOrder());
    View packed = View.ofBuffer(buffer, ElementType.INT);
    for (int round = 0; round < 3000; round++) {
      int[] target = new int[ROOM];
      Drawn from = draw(Region.of(source), random, 600);
      Drawn to = draw(Region.of(target), random, 600);
      assertThat(from.view.length()).isEqualTo(from.positions.length);
      int count = random.nextInt(Math.min(from.positions.length, to.positions.length) + 1);
      int fromAt = random.nextInt(from.positions.length - count + 1);
      int toAt = random.nextInt(to.positions.length - count + 1);

      new Copier().copy(from.view, fromAt, to.view, toAt, count);

      int[] expected = new int[ROOM];
      for (int i = 0; i < count; i++) {
        expected[to.positions[toAt + i]] = source[from.positions[fromAt + i]];
      }
      assertThat(Arrays.mismatch(target, expected)).as("round %d", round).isEqualTo(-1);

      Arrays.fill(target, 0);
      new Copier().copy(from.view, fromAt, packed, round % 7, count);
      new Copier().copy(packed, round % 7, to.view, toAt, count);
      assertThat(Arrays.mismatch(target, expected)).as("staged round %d", round).isEqualTo(-1);
    }
  }

  @Test
  void findsOverlapExactlyEvenAcrossSlicesOfADirectBuffer() {
    Random random = new Random(2);
    ByteBuffer buffer = ByteBuffer.allocateDirect(ROOM + 16);
    byte[] array = new byte[ROOM + 16];
    for (int round = 0; round < 2000; round++) {
      boolean direct = round % 2 == 0;
      int shift = random.nextInt(16);
      Drawn read =
          draw(direct ? Region.of(buffer, ElementType.BYTE) : Region.of(array), random, 30);
      Region shifted =
          direct
              ? Region.of(buffer.slice(shift, ROOM), ElementType.BYTE)
              : Region.of(array).slice(shift, ROOM);
      Drawn written = draw(shifted, random, 30);
      boolean shared =
          Arrays.stream(written.positions)
              .anyMatch(w -> Arrays.stream(read.positions).anyMatch(r -> r == w + shift));

      Throwable refusal =
          catchThrowable(() -> Aliasing.requireApart(List.of(read.view), List.of(written.view)));
      assertThat(refusal != null).as("round %d", round).isEqualTo(shared);
    }
    assertThat(buffer).isEqualTo(ByteBuffer.allocate(buffer.capacity()));
  }

  @Test
  void refusesWhatReachesOutsideOrCannotBeRead() {
    Region ten = Region.of(new double[10]);
    ByteOrder foreign =
        ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN)
            ? ByteOrder.LITTLE_ENDIAN
            : ByteOrder.BIG_ENDIAN;
    List<Runnable> mistakes =
        List.of(
            () -> ten.slice(5, 6),
            () -> ten.slice(-1, 1),
            () -> ten.slice(Long.MAX_VALUE, Long.MAX_VALUE),
            () -> ten.strided(3, 2, 5),
            () -> ten.strided(Integer.MAX_VALUE, 2, Integer.MAX_VALUE),
            () -> ten.indexed(new int[] {0, 5}, 2),
            () -> ten.indexed(new int[] {-1}, 1),
            () -> ten.runs(new int[] {8}, new int[] {3}),
            () -> ten.strided(2, 1, 2).slice(0, 1),
            () -> Region.of(ByteBuffer.allocate(8), ElementType.BYTE),
            () -> Region.of(ByteBuffer.allocateDirect(8).order(foreign), ElementType.DOUBLE));
    mistakes.forEach(mistake -> assertThatIllegalArgumentException().isThrownBy(mistake::run));
  }
}
