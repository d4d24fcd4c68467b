package dev.ballast.loadbalance;

import dev.ballast.loadbalance.input.Nesting;
import dev.ballast.transport.Communicator;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How parts nest: in nodes, those in racks, and so on. The parts of a node are consecutive. Level 0
 * is the outermost, and the last level is the parts themselves. It is immutable.
 *
 * @see Balancer.Builder#hierarchy(Hierarchy)
 */
public final class Hierarchy {
  private static final int MOST_LEVELS = 32;

  private final Nesting nesting;

  private Hierarchy(Nesting nesting) {
    this.nesting = nesting;
  }

  /**
   * Returns an even hierarchy: {@code of(4, 8)} is 4 nodes of 8 parts, and {@code of(2, 4, 8)} is 2
   * racks of those.
   */
  public static Hierarchy of(int... sizes) {
    requireLevels(sizes.length);
    long parts = 1;
    for (int size : sizes) {
      parts = requireParts(parts * requireSize(size));
    }
    int[][] bounds = new int[sizes.length - 1][];
    for (int level = 0, nodes = 1; level < bounds.length; level++) {
      nodes *= sizes[level];
      int each = (int) parts / nodes;
      bounds[level] = IntStream.rangeClosed(0, nodes).map(node -> node * each).toArray();
    }
    return new Hierarchy(new Nesting((int) parts, bounds));
  }

  /**
   * Returns a hierarchy with one more level, whose outermost nodes hold these. All must have as
   * many levels.
   */
  public static Hierarchy of(List<Hierarchy> nodes) {
    int parts = (int) requireParts(nodes.stream().mapToLong(Hierarchy::partCount).sum());
    int levels = nodes.get(0).levelCount();
    requireLevels(levels + 1);
    IntArrayList[] bounds = new IntArrayList[levels];
    Arrays.setAll(bounds, level -> new IntArrayList());
    int first = 0;
    for (Hierarchy node : nodes) {
      if (node.levelCount() != levels) {
        throw new IllegalArgumentException(
            "the nodes must have as many levels, but one has %d and another %d"
                .formatted(levels, node.levelCount()));
      }
      bounds[0].add(first);
      for (int level = 1; level < levels; level++) {
        for (int inner = 0; inner < node.nodeCount(level - 1); inner++) {
          bounds[level].add(first + node.nesting.first(level - 1, inner));
        }
      }
      first += node.partCount();
    }
    Arrays.stream(bounds).forEach(level -> level.add(parts));
    return new Hierarchy(
        new Nesting(
            parts, Arrays.stream(bounds).map(IntArrayList::toIntArray).toArray(int[][]::new)));
  }

  /**
   * Returns nodes of different sizes: {@code ofNodes(8, 8, 4)} is two nodes of 8 parts and one of
   * 4.
   */
  public static Hierarchy ofNodes(int... parts) {
    return of(Arrays.stream(parts).mapToObj(Hierarchy::of).toList());
  }

  /**
   * Collective: returns a node for each {@linkplain Communicator#machines machine}, and a part for
   * each rank. The parts then depend on where the ranks run.
   *
   * @throws IllegalArgumentException on every rank, if a machine's ranks are not consecutive
   */
  public static Hierarchy ofMachines(Communicator comm) {
    return ofMachines(comm.machines());
  }

  static Hierarchy ofMachines(int[] machines) {
    int[] ranks = new int[Arrays.stream(machines).max().orElseThrow() + 1];
    for (int rank = 0; rank < machines.length; rank++) {
      if (rank > 0 && machines[rank] < machines[rank - 1]) {
        throw new IllegalArgumentException(
            "rank %d shares a machine with earlier ranks, but not with rank %d; start each machine's ranks together, or use comm.split(0, comm.machines()[comm.rank()])"
                .formatted(rank, rank - 1));
      }
      ranks[machines[rank]]++;
    }
    return ofNodes(ranks);
  }

  private static int requireSize(int size) {
    if (size < 1) {
      throw new IllegalArgumentException("a hierarchy's sizes must be at least 1, not " + size);
    }
    return size;
  }

  private static long requireParts(long parts) {
    if (parts < 1 || parts > Balancer.MAX_PARTS) {
      throw new IllegalArgumentException(
          "a hierarchy must have from 1 to " + Balancer.MAX_PARTS + " parts");
    }
    return parts;
  }

  private static void requireLevels(int levels) {
    if (levels < 1 || levels > MOST_LEVELS) {
      throw new IllegalArgumentException(
          "a hierarchy must have from 1 to " + MOST_LEVELS + " levels, not " + levels);
    }
  }

  /** Returns the number of parts. */
  public int partCount() {
    return nesting.items();
  }

  /** Returns the number of levels, that of the parts included. */
  public int levelCount() {
    return nesting.levels();
  }

  /** Returns the number of nodes that a level has in all. */
  public int nodeCount(int level) {
    return nesting.nodes(Objects.checkIndex(level, levelCount()));
  }

  /** Returns which of a level's nodes holds a part. */
  public int nodeOf(int level, int part) {
    return nesting.nodeOf(
        Objects.checkIndex(level, levelCount()), Objects.checkIndex(part, partCount()));
  }

  Nesting nesting() {
    return nesting;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Hierarchy that
        && partCount() == that.partCount()
        && Arrays.deepEquals(nesting.bounds(), that.nesting.bounds());
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.deepHashCode(nesting.bounds()) + partCount();
  }

  @Override
  public String toString() {
    return "Hierarchy of "
        + partCount()
        + IntStream.range(0, levelCount() - 1)
            .mapToObj(level -> " in " + nodeCount(levelCount() - 2 - level))
            .collect(Collectors.joining());
  }
}
