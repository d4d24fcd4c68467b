package dev.ballast.transport.engine;

import dev.ballast.transport.Reduction;
import dev.ballast.transport.memory.Combiner;
import dev.ballast.transport.memory.View;
import java.util.function.IntToLongFunction;

/**
 * The reduce-scatter and the all-gather of long vectors, after Träff (arXiv 2410.14234). The vector
 * has a block for each rank. In each of ceil(log P) steps a rank sends once and receives once, and
 * in all it sends less than the vector's length, for any P.
 */
final class Circulant {
  private final Steps steps;
  private final View whole;
  private final IntToLongFunction start;

  /** The blocks from this rank's on, round the ring, so that every message is one run. */
  private final View rotated;

  /**
   * Copies a contiguous vector, in which rank r's block runs from {@code start(r)} up to the next
   * rank's.
   */
  Circulant(Steps steps, View whole, IntToLongFunction start) {
    this.steps = steps;
    this.whole = whole;
    this.start = start;
    rotated = View.allocate(whole.type(), whole.length());
    rotate(whole, rotated, start.applyAsLong(steps.rank()));
  }

  /** Combines all ranks' values of this rank's block. */
  void reduceScatter(Reduction reduction) {
    View theirs = View.allocate(whole.type(), offset(steps.size() / 2));
    for (int held = steps.size(); held > 1; held = (held + 1) / 2) {
      int skip = (held + 1) / 2;
      View kept = blocks(0, held - skip);
      View arrived = theirs.slice(0, kept.length());
      steps.sendAndReceive(peer(skip), blocks(skip, held), peer(-skip), arrived);
      Combiner.combine(reduction, arrived, kept);
    }
  }

  /** Fills the vector with each rank's own block. */
  void allGather() {
    gather(steps.size());
    rotate(rotated, whole, whole.length() - start.applyAsLong(steps.rank()));
  }

  private void gather(int count) {
    if (count > 1) {
      int skip = (count + 1) / 2;
      gather(skip);
      steps.sendAndReceive(peer(-skip), blocks(0, count - skip), peer(skip), blocks(skip, count));
    }
  }

  private void rotate(View from, View to, long by) {
    long rest = from.length() - by;
    steps.copier().copy(from.slice(by, rest), to.slice(0, rest));
    steps.copier().copy(from.slice(0, by), to.slice(rest, by));
  }

  private int peer(int distance) {
    return Math.floorMod(steps.rank() + distance, steps.size());
  }

  private View blocks(int first, int end) {
    return rotated.slice(offset(first), offset(end) - offset(first));
  }

  private long offset(int block) {
    int rank = steps.rank() + block;
    long unrolled =
        rank <= steps.size()
            ? start.applyAsLong(rank)
            : whole.length() + start.applyAsLong(rank - steps.size());
    return unrolled - start.applyAsLong(steps.rank());
  }
}
