package dev.ballast.mesh.listing;

import dev.ballast.plan.CommPlan;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import dev.ballast.plan.columns.Shipment;
import dev.ballast.plan.ids.Homes;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntOpenCustomHashMap;
import it.unimi.dsi.fastutil.ints.IntHash;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Merges the elements that have the shape and nodes of an earlier one. Gmsh's format 2.2 lists a
 * cell once for each of its physical groups, under a new tag and perhaps reversed, and the copies
 * survive a conversion to 4.1. Only hashes travel, unless two are equal.
 */
@Internal
public final class Repeats implements IntHash.Strategy {
  private static final int BITS_A_HASH = 8;

  private final ListedElements elements;
  private final Lists<long[]> sortedNodes;

  private Repeats(ListedElements elements) {
    this.elements = elements;
    sortedNodes = elements.nodes();
    for (int element = 0; element < elements.size(); element++) {
      Arrays.sort(sortedNodes.values(), sortedNodes.start(element), sortedNodes.end(element));
    }
  }

  /** Collective: returns the first of each kind, with the tags of all. */
  public static ListedElements merge(Group group, ListedElements listed) {
    long[] hashes = group.agree(() -> hashes(listed));
    int[] suspects = suspects(group, hashes);
    if (group.allReduce(suspects.length, Reduction.MAX) == 0) {
      return listed;
    }
    try (Shipment shipment =
        Shipment.sending(
            group, suspects, Homes.of(ArrayKind.LONGS.select(hashes, suspects, 1), group.size()))) {
      ListedElements arrived = listed.carriedBy(shipment);
      int[] firsts = group.agree(() -> new Repeats(arrived).firstOfEach());
      Lists<long[]> merged =
          group
              .agree(() -> arrived.tags().joinedBy(Buckets.byKey(firsts, firsts.length)))
              .moveBack(group, shipment.plan());
      int[] repeated =
          ArrayKind.INTS.reverse(
              group,
              shipment.plan(),
              IntStream.range(0, firsts.length).map(at -> at - firsts[at]).toArray(),
              1);
      return group.agree(() -> withoutRepeats(listed, suspects, repeated, merged));
    }
  }

  private static long[] hashes(ListedElements listed) {
    long[] hashes = new long[listed.size()];
    for (int element = 0; element < hashes.length; element++) {
      hashes[element] = hashInAnyOrder(listed.nodes(), element);
    }
    return hashes;
  }

  private static long hashInAnyOrder(Lists<long[]> nodes, int element) {
    long hash = 0;
    for (int at = nodes.start(element); at < nodes.end(element); at++) {
      hash += HashCommon.murmurHash3(nodes.values()[at] + 1);
    }
    return hash;
  }

  /** Collective: returns the elements whose hash another has too. */
  private static int[] suspects(Group group, long[] hashes) {
    try (CommPlan plan =
        CommPlan.create(group, group.agree(() -> Homes.of(hashes, group.size())))) {
      long[] arrived = ArrayKind.LONGS.forward(group, plan, hashes, 1);
      LongOpenHashSet twice = group.agree(() -> repeated(arrived));
      if (group.allReduce(twice.size(), Reduction.MAX) == 0) {
        return new int[0];
      }
      int[] flags =
          ArrayKind.INTS.reverse(
              group,
              plan,
              group.agree(
                  () ->
                      Arrays.stream(arrived)
                          .mapToInt(hash -> twice.contains(hash) ? 1 : 0)
                          .toArray()),
              1);
      return group.agree(
          () -> IntStream.range(0, flags.length).filter(element -> flags[element] != 0).toArray());
    }
  }

  /** A bitmap small enough for the cache clears nearly all of them, and a table tells the rest. */
  private static LongOpenHashSet repeated(long[] hashes) {
    int words = HashCommon.nextPowerOfTwo(hashes.length / Long.SIZE * BITS_A_HASH + 1);
    long[] hit = new long[words];
    long[] hitAgain = new long[words];
    for (long hash : hashes) {
      int word = (int) (hash >>> 6) & (words - 1);
      hitAgain[word] |= hit[word] & 1L << hash;
      hit[word] |= 1L << hash;
    }
    LongOpenHashSet seen = new LongOpenHashSet(hashes.length / BITS_A_HASH);
    LongOpenHashSet twice = new LongOpenHashSet();
    for (long hash : hashes) {
      if ((hitAgain[(int) (hash >>> 6) & (words - 1)] & 1L << hash) != 0 && !seen.add(hash)) {
        twice.add(hash);
      }
    }
    return twice;
  }

  /**
   * Returns for each element the first that it repeats, or itself. They have arrived in the file's
   * order.
   */
  private int[] firstOfEach() {
    Int2IntOpenCustomHashMap seen = new Int2IntOpenCustomHashMap(elements.size(), this);
    seen.defaultReturnValue(-1);
    int[] firsts = new int[elements.size()];
    for (int element = 0; element < firsts.length; element++) {
      int first = seen.putIfAbsent(element, element);
      firsts[element] = first < 0 ? element : first;
    }
    return firsts;
  }

  private static ListedElements withoutRepeats(
      ListedElements listed, int[] suspects, int[] repeated, Lists<long[]> merged) {
    // Each row takes its own tags, or else its merged ones, which follow all those.
    int[] tagRows = Rows.range(0, listed.size());
    for (int at = 0; at < suspects.length; at++) {
      tagRows[suspects[at]] = repeated[at] == 0 ? listed.size() + at : -1;
    }
    int[] kept =
        IntStream.range(0, listed.size()).filter(element -> tagRows[element] >= 0).toArray();
    ListedElements firsts = listed.select(kept);
    return new ListedElements(
        firsts.shapes(),
        firsts.nodes(),
        ListedElements.concat(listed.tags(), merged)
            .select(ArrayKind.INTS.select(tagRows, kept, 1)),
        firsts.lines());
  }

  @Override
  public int hashCode(int element) {
    return Long.hashCode(hashInAnyOrder(sortedNodes, element));
  }

  @Override
  public boolean equals(int element, int other) {
    long[] nodes = sortedNodes.values();
    return elements.shapes()[element] == elements.shapes()[other]
        && Arrays.equals(
            nodes,
            sortedNodes.start(element),
            sortedNodes.end(element),
            nodes,
            sortedNodes.start(other),
            sortedNodes.end(other));
  }
}
