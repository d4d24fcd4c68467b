package dev.ballast.loadbalance.rebalance;

import dev.ballast.loadbalance.graph.SparseAllToAll;
import dev.ballast.loadbalance.input.Targets;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Names new leaves after the old parts, so that the most migration size stays in its part. Only
 * parts with equal targets trade names.
 */
@Internal
public final class Renumbering {
  /** The old parts considered for each leaf. It keeps the table from growing with the objects. */
  private static final int MOST_OVERLAPS = 32;

  private Renumbering() {}

  /**
   * Collective: returns each leaf's part. A current part outside the targets counts for nothing.
   */
  public static int[] partOfEachLeaf(
      Communicator comm,
      IntToLongFunction sizeOf,
      int[] leaves,
      int[] currentParts,
      Targets targets) {
    Group group = Group.of(comm);
    long[] mine = group.agree(() -> overlaps(sizeOf, leaves, currentParts, targets));
    long[] all = group.gather(0, sumOnHomes(group, mine, targets.leaves()));
    int[] names =
        group.agree(
            () ->
                group.rank() == 0
                    ? fillIn(Assignment.solve(all, targets.leaves(), targets.parts()), targets)
                    : new int[targets.leaves()]);
    group.broadcast(0, Region.of(names));
    return names;
  }

  /** Returns pairs of longs: a leaf above an old part, then the size that they share. */
  private static long[] overlaps(
      IntToLongFunction sizeOf, int[] leaves, int[] currentParts, Targets targets) {
    Long2LongOpenHashMap sizes = new Long2LongOpenHashMap();
    for (int object = 0; object < leaves.length; object++) {
      int part = currentParts[object];
      if (targets.takesObjects(part)
          && targets.shareOfPart(part) == targets.shareOfLeaves(leaves[object], 1)) {
        sizes.addTo((long) leaves[object] << Integer.SIZE | part, sizeOf.applyAsLong(object));
      }
    }
    LongArrayList pairs = new LongArrayList(2 * sizes.size());
    sizes
        .long2LongEntrySet()
        .fastForEach(
            entry -> {
              pairs.add(entry.getLongKey());
              pairs.add(entry.getLongValue());
            });
    return pairs.toLongArray();
  }

  /** Collective: returns the largest overlaps of this rank's share of the leaves, by leaf. */
  private static long[] sumOnHomes(Group group, long[] pairs, int leaves) {
    long[] arrived =
        SparseAllToAll.deliver(
            group, pairs, 2, key -> (int) ((key >>> Integer.SIZE) * group.size() / leaves));
    return group.agree(() -> largest(arrived));
  }

  private static long[] largest(long[] pairs) {
    Long2LongOpenHashMap sizes = new Long2LongOpenHashMap();
    for (int at = 0; at < pairs.length; at += 2) {
      sizes.addTo(pairs[at], pairs[at + 1]);
    }
    long[] keys = sizes.keySet().toLongArray();
    LongArrays.unstableSort(
        keys,
        (a, b) -> {
          int bySize =
              Assignment.row(a) == Assignment.row(b) ? Long.compare(sizes.get(b), sizes.get(a)) : 0;
          return bySize != 0 ? bySize : Long.compare(a, b);
        });
    LongArrayList kept = new LongArrayList();
    for (int i = 0; i < keys.length; i++) {
      if (i < MOST_OVERLAPS || Assignment.row(keys[i - MOST_OVERLAPS]) != Assignment.row(keys[i])) {
        kept.add(keys[i]);
        kept.add(sizes.get(keys[i]));
      }
    }
    return kept.toLongArray();
  }

  /** Gives the leaves that are left the parts that are left, target by target. */
  private static int[] fillIn(int[] partOfLeaf, Targets targets) {
    BitSet taken = new BitSet();
    Arrays.stream(partOfLeaf).filter(part -> part != Assignment.NONE).forEach(taken::set);
    int[] leaves =
        IntStream.range(0, partOfLeaf.length)
            .filter(leaf -> partOfLeaf[leaf] == Assignment.NONE)
            .toArray();
    int[] parts =
        Arrays.stream(targets.partOfEachLeaf()).filter(part -> !taken.get(part)).toArray();
    IntArrays.stableSort(
        leaves, (a, b) -> Long.compare(targets.shareOfLeaves(a, 1), targets.shareOfLeaves(b, 1)));
    IntArrays.stableSort(
        parts, (a, b) -> Long.compare(targets.shareOfPart(a), targets.shareOfPart(b)));
    for (int i = 0; i < leaves.length; i++) {
      partOfLeaf[leaves[i]] = parts[i];
    }
    return partOfLeaf;
  }
}
