package dev.ballast.loadbalance.edgecut.refinement;

import dev.ballast.loadbalance.edgecut.twoway.BalancedCut;
import dev.ballast.loadbalance.edgecut.twoway.Bisection;
import dev.ballast.loadbalance.edgecut.twoway.FiducciaMattheyses;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongHeapIndirectPriorityQueue;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Redraws the border between each two parts as a whole, which finds what moves of single vertices
 * cannot. The band around a border goes to one rank, and that looks for a better cut through it.
 * Pairs that share no part do not affect each other, and are searched at the same time.
 */
final class FlowRefiner {

  private final PartitionedGraph partition;
  private final Group group;
  private final Bands bands;
  private boolean[] worthATry;

  FlowRefiner(PartitionedGraph partition) {
    this.partition = partition;
    group = partition.graph.group();
    bands = new Bands(partition);
    worthATry = new boolean[partition.loads.parts()];
    Arrays.fill(worthATry, true);
  }

  /** Collective: searches once each border of the parts that the last sweep changed. */
  void sweep(int thickness) {
    List<Pairing> pairings = Pairing.covering(partition, worthATry);
    boolean[] changed = new boolean[partition.loads.parts()];
    for (Pairing pairing : pairings) {
      long[] loads = IntStream.range(0, changed.length).mapToLong(partition.loads::load).toArray();
      bands.grow(pairing, thickness);
      search(pairing.partners());
      for (int part = 0; part < changed.length; part++) {
        changed[part] |= partition.loads.load(part) != loads[part];
      }
    }
    worthATry = changed;
    partition.keep();
  }

  private void search(int[] partners) {
    IntArrayList members = bands.members();
    int[] rankOfPart = deal(partners);
    int[] ranks = new int[members.size()];
    Arrays.setAll(ranks, i -> rankOfPart[partition.parts[members.getInt(i)]]);
    int[] newParts = new int[members.size()];
    try (CommPlan plan = CommPlan.create(group, ranks)) {
      BandRecords arrived =
          group.agree(() -> BandRecords.describe(partition, bands, partners)).send(plan);
      plan.doReverse(group.agree(() -> redrawAll(arrived, partners)), 1, newParts);
    }
    partition.move(changed(members, newParts), vertex -> partners[partition.parts[vertex]]);
  }

  private IntArrayList changed(IntArrayList members, int[] newParts) {
    IntArrayList movers = new IntArrayList();
    for (int i = 0; i < newParts.length; i++) {
      if (newParts[i] != partition.parts[members.getInt(i)]) {
        movers.add(members.getInt(i));
      }
    }
    return movers;
  }

  /** Returns the rank for each part's band: the largest band first, to the least busy. */
  private int[] deal(int[] partners) {
    int[] firsts =
        IntStream.range(0, partners.length).filter(part -> part < partners[part]).toArray();
    IntToLongFunction size = part -> bands.vertices(part) + bands.vertices(partners[part]);
    IntArrays.stableSort(firsts, (a, b) -> Long.compare(size.applyAsLong(b), size.applyAsLong(a)));
    long[] work = new long[group.size()];
    LongHeapIndirectPriorityQueue idlest =
        new LongHeapIndirectPriorityQueue(work, IntStream.range(0, work.length).toArray());
    int[] ranks = new int[partners.length];
    for (int part : firsts) {
      ranks[part] = idlest.first();
      ranks[partners[part]] = ranks[part];
      work[ranks[part]] += size.applyAsLong(part);
      idlest.changed();
    }
    return ranks;
  }

  /** Returns the new part of each record. */
  private int[] redrawAll(BandRecords records, int[] partners) {
    int[] parts = new int[records.count()];
    Int2ObjectOpenHashMap<IntArrayList> byFirstPart = new Int2ObjectOpenHashMap<>();
    for (int record = 0; record < parts.length; record++) {
      int part = records.part(record);
      parts[record] = part;
      byFirstPart
          .computeIfAbsent(Math.min(part, partners[part]), first -> new IntArrayList())
          .add(record);
    }
    for (Int2ObjectMap.Entry<IntArrayList> band : byFirstPart.int2ObjectEntrySet()) {
      int[] pair = {band.getIntKey(), partners[band.getIntKey()]};
      redraw(records, band.getValue().toIntArray(), pair, parts);
    }
    return parts;
  }

  private void redraw(BandRecords records, int[] band, int[] pair, int[] parts) {
    Bisection bisection =
        records.assemble(
            band,
            pair[0],
            new Bisection.Limits(
                both(pair, part -> partition.loads.load(part) - bands.weight(part)),
                both(pair, part -> partition.loads.target(part)),
                new long[] {limit(pair[0], pair[1]), limit(pair[1], pair[0])}));
    BalancedCut.improve(bisection);
    new FiducciaMattheyses(bisection).improve();
    long[] counts = both(pair, part -> partition.loads.vertices(part) - bands.vertices(part));
    for (int vertex = 0; vertex < band.length; vertex++) {
      counts[bisection.side(vertex)]++;
    }
    if (counts[0] > 0 && counts[1] > 0) {
      for (int vertex = 0; vertex < band.length; vertex++) {
        parts[band[vertex]] = pair[bisection.side(vertex)];
      }
    }
  }

  /** Returns the most that a part may weigh, if it takes only what its partner can spare. */
  private long limit(int part, int partner) {
    long spare = Math.max(0, partition.loads.load(partner) - partition.loads.floor(partner));
    return Math.min(partition.loads.limit(part), partition.loads.load(part) + spare);
  }

  private static long[] both(int[] pair, IntToLongFunction value) {
    return new long[] {value.applyAsLong(pair[0]), value.applyAsLong(pair[1])};
  }
}
