package dev.ballast.mesh.distributed;

import dev.ballast.mesh.overlap.Roster;
import dev.ballast.mesh.table.IdIndex;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * One rank's cells, or its nodes. Each has a 64-bit <em>id</em>, which means the same on every
 * rank, and a local <em>index</em>. Indices run through the {@linkplain #interiorCount interior},
 * then the rank's other own, then the ghosts, which are copies of other ranks'.
 *
 * <p>It describes the mesh until a rebalance moves something. Its arrays are the mesh's own, and
 * must not be changed.
 */
public abstract sealed class Entities permits Cells, Nodes {
  final Halo halo;
  private final Group group;
  private final Roster roster;
  final IdIndex index;

  /** Collective. */
  Entities(Group group, Roster roster) {
    this.group = group;
    this.roster = roster;
    index = group.agree(() -> IdIndex.of(roster.ids()));
    halo = new Halo(group, roster);
  }

  /** Returns how many this rank has, ghosts included. */
  public final int count() {
    return roster.size();
  }

  /** Returns how many this rank owns. They come first. */
  public final int ownedCount() {
    return roster.owned();
  }

  /**
   * Returns how many of the first are on no other rank. Such a cell is further from every ghost
   * than there are ghost layers, so it can be computed while the ghosts are being updated.
   */
  public final int interiorCount() {
    return roster.interior();
  }

  /** Returns each one's id. */
  public final long[] ids() {
    return roster.ids();
  }

  /** Returns the rank that owns the one at an index. */
  public final int owner(int index) {
    return roster.owners()[index];
  }

  /** Returns the index of an id, or -1 if this rank has no such one. */
  public final int indexOf(long id) {
    return index.find(id);
  }

  /**
   * Returns a new array of all indices, by ascending id. A sum that is taken in this order has the
   * same bits however the mesh is spread.
   */
  public final int[] inIdOrder() {
    int[] order = Rows.range(0, count());
    LongArrays.radixSortIndirect(order, ids(), /* stable= */ false);
    return order;
  }

  /** Collective: numbers all of them from 0, without gaps. */
  public final Numbering number() {
    return number(any -> true);
  }

  /**
   * Collective: numbers some of them from 0, without gaps, such as the nodes that are not fixed.
   *
   * @param included is asked of each index that this rank owns; ghosts follow their owners
   */
  public final Numbering number(IntPredicate included) {
    try (CollectiveCall call =
        group.begin("Entities.number", "entities", getClass().getSimpleName())) {
      int[] chosen = group.agree(() -> IntStream.range(0, ownedCount()).filter(included).toArray());
      long[] numbers = group.agree(() -> new long[count()]);
      long first = group.exclusiveScan(chosen.length, Reduction.SUM);
      Arrays.fill(numbers, Numbering.NONE);
      for (int at = 0; at < chosen.length; at++) {
        numbers[chosen[at]] = first + at;
      }
      halo.update(Region.of(numbers));
      return new Numbering(
          numbers, first, chosen.length, group.allReduce(chosen.length, Reduction.SUM));
    }
  }
}
