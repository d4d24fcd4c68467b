package dev.ballast.loadbalance.multilevel;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.loadbalance.graph.Records;
import dev.ballast.loadbalance.graph.SparseAllToAll;
import dev.ballast.loadbalance.input.Keys;
import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongHeapIndirectPriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among the moves that would relieve overloaded parts, cheapest for their weight first. A
 * part's home picks enough to shed its overload; then the destination's home takes those that it
 * has room for.
 */
@Internal
public final class Auction {
  // A bid's fields. It is sorted by a part, its price and its key.
  private static final int SOURCE = 0;
  private static final int PRICE = 1;
  private static final int KEY = 2;
  private static final int WEIGHT = 3;
  private static final int DESTINATION = 4;
  private static final int FORCED = 5;
  private static final int ADDRESS = 6;
  private static final int WIDTH = 7;

  private final PartLoads loads;
  private final Level level;
  private final LongArrayList bids = new LongArrayList();

  public Auction(PartLoads loads, Level level) {
    this.loads = loads;
    this.level = level;
  }

  /**
   * Offers to move one of this rank's vertices.
   *
   * @param forced whether the destination must take it even without room, to pass the weight on
   */
  public void bid(int vertex, int source, int destination, long gain, boolean forced) {
    long weight = level.weight(vertex);
    bids.add(source);
    bids.add(Keys.of((double) -gain / (double) weight));
    bids.add(level.keys()[vertex]);
    bids.add(weight);
    bids.add(destination);
    bids.add(forced ? 1 : 0);
    bids.add(level.ownership().address(vertex));
  }

  /** Collective: returns the destination of each of this rank's vertices that is to move. */
  public Int2IntOpenHashMap settle() {
    long[] offered = toHomes(cheapestOfSources(), DESTINATION);
    LongArrayList accepted = new LongArrayList();
    long part = Anchors.NO_PART;
    long room = 0;
    for (int at : Records.order(offered, WIDTH, DESTINATION, PRICE, KEY)) {
      if (offered[at + DESTINATION] != part) {
        part = offered[at + DESTINATION];
        room = loads.room((int) part);
      }
      if (offered[at + WEIGHT] <= room || offered[at + FORCED] != 0) {
        room -= offered[at + WEIGHT];
        accepted.add(offered[at + ADDRESS]);
        accepted.add(part);
      }
    }
    Ownership ownership = level.ownership();
    long[] own = SparseAllToAll.deliver(loads.group(), accepted.toLongArray(), 2, ownership::owner);
    Int2IntOpenHashMap moves = new Int2IntOpenHashMap(own.length / 2);
    for (int at = 0; at < own.length; at += 2) {
      moves.put(ownership.vertex(own[at]), (int) own[at + 1]);
    }
    return moves;
  }

  /**
   * Collective: sends each vertex to the roomiest part, whatever its bid named, if that leaves the
   * two parts more even. Every rank sees all parts and all chosen bids, so this is the last resort.
   * Returns null if nothing can move on any rank.
   */
  public @Nullable Int2IntOpenHashMap settleAnywhere() {
    long[] offered = loads.group().allGather(cheapestOfSources());
    long[] overloads =
        IntStream.range(0, loads.parts()).mapToLong(part -> -loads.room(part)).toArray();
    LongHeapIndirectPriorityQueue roomiest =
        new LongHeapIndirectPriorityQueue(
            overloads, IntStream.range(0, overloads.length).toArray());
    Int2IntOpenHashMap moves = new Int2IntOpenHashMap();
    boolean any = false;
    for (int at = 0; at < offered.length; at += WIDTH) {
      int source = (int) offered[at + SOURCE];
      int destination = roomiest.first();
      long weight = offered[at + WEIGHT];
      if (overloads[destination] + weight < overloads[source]) {
        // The heap can follow only one change at a time.
        overloads[destination] += weight;
        roomiest.changed(destination);
        overloads[source] -= weight;
        roomiest.changed(source);
        any = true;
        if (level.ownership().owns(offered[at + ADDRESS])) {
          moves.put(level.ownership().vertex(offered[at + ADDRESS]), destination);
        }
      }
    }
    return any ? moves : null;
  }

  private long[] cheapestOfSources() {
    long[] own = cheapest(bids.toLongArray());
    return loads.group().size() == 1 ? own : cheapest(toHomes(own, SOURCE));
  }

  private long[] toHomes(long[] records, int field) {
    return SparseAllToAll.deliver(loads.group(), records, WIDTH, field, loads::home);
  }

  /** Keeps as many of each part's bids as shed its overload, and leave it a vertex. */
  private long[] cheapest(long[] all) {
    LongArrayList kept = new LongArrayList();
    long part = Anchors.NO_PART;
    long overload = 0;
    long left = 0;
    for (int at : Records.order(all, WIDTH, SOURCE, PRICE, KEY)) {
      if (all[at + SOURCE] != part) {
        part = all[at + SOURCE];
        overload = -loads.room((int) part);
        left = loads.vertices((int) part);
      }
      if (overload > 0 && left-- > 1) {
        overload -= all[at + WEIGHT];
        kept.addElements(kept.size(), all, at, WIDTH);
      }
    }
    return kept.toLongArray();
  }
}
