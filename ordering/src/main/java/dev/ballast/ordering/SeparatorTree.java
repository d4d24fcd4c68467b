package dev.ballast.ordering;

import dev.ballast.loadbalance.graph.Records;
import dev.ballast.ordering.dissection.Subtree;
import dev.ballast.transport.Communicator;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * How an {@link Ordering} falls into <em>blocks</em> of consecutive positions. A block with
 * children is a separator, and comes after them. An edge stays within a block or joins it to an
 * ancestor, so siblings can be factorised independently.
 *
 * <p>Blocks are numbered from 0 in order of position, and the last is the root. A separator is
 * empty if its children are not connected anyway. Every rank has the whole tree.
 */
public final class SeparatorTree {
  /** The parent of the root. */
  public static final int NONE = -1;

  // A subtree, as it travels. Of those that end together, the deepest sorts first.
  private static final int END = 0;
  private static final int MINUS_DEPTH = 1;
  private static final int WIDTH = 2;

  /** Each block's first position, then the total. */
  private final long[] starts;

  private final int[] parents;

  /** Collective: takes this rank's share of the subtrees. */
  SeparatorTree(Communicator comm, List<Subtree> share) {
    long[] all =
        Records.sorted(
            comm.allGather(
                share.stream()
                    .flatMapToLong(subtree -> LongStream.of(subtree.end(), -subtree.depth()))
                    .toArray()),
            WIDTH);
    parents = new int[all.length / WIDTH];
    starts = new long[parents.length + 1];
    IntArrayList orphans = new IntArrayList();
    for (int block = 0; block < parents.length; block++) {
      starts[block + 1] = all[WIDTH * block + END];
      while (!orphans.isEmpty()
          && all[WIDTH * orphans.topInt() + MINUS_DEPTH] < all[WIDTH * block + MINUS_DEPTH]) {
        parents[orphans.popInt()] = block;
      }
      parents[block] = NONE;
      orphans.add(block);
    }
  }

  /** Returns the number of blocks: none for a graph without vertices. */
  public int blockCount() {
    return parents.length;
  }

  /** Returns a block's first position. */
  public long start(int block) {
    return starts[Objects.checkIndex(block, parents.length)];
  }

  /** Returns the position after a block's last. */
  public long end(int block) {
    return starts[Objects.checkIndex(block, parents.length) + 1];
  }

  /** Returns the separator that split a block's subtree off, or {@link #NONE}. */
  public int parent(int block) {
    return parents[block];
  }

  /** Returns a new array of the blocks without children, ascending. */
  public int[] leaves() {
    return IntStream.range(0, parents.length)
        .filter(block -> block == 0 || parents[block - 1] != block)
        .toArray();
  }
}
