package dev.ballast.loadbalance.edgecut.refinement;

import dev.ballast.loadbalance.graph.Records;
import dev.ballast.loadbalance.graph.SparseAllToAll;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Which parts touch: the same list of pairs on every rank, the longest border first. */
final class QuotientGraph {
  private static final int END = -1;

  /** For each border its length, negated, then its lower part above its higher. */
  private final long[] records;

  private QuotientGraph(long[] records) {
    this.records = records;
  }

  /** Collective. It also drops from the draft's border the vertices that have left it. */
  static QuotientGraph of(PartitionedGraph partition) {
    PartConnections connections = new PartConnections(partition);
    Long2LongOpenHashMap lengths = new Long2LongOpenHashMap();
    partition.border.sort();
    partition.border.retain(
        vertex -> {
          connections.scan(vertex);
          for (int i = 0; i < connections.count(); i++) {
            if (partition.parts[vertex] < connections.part(i)) {
              lengths.addTo(
                  pair(partition.parts[vertex], connections.part(i)),
                  connections.weight(connections.part(i)));
            }
          }
          return connections.count() > 0;
        });
    Group group = partition.graph.group();
    long[] arrived =
        SparseAllToAll.deliver(
            group, flatten(lengths), 2, pair -> Math.floorMod(HashCommon.mix(pair), group.size()));
    lengths.clear();
    for (int at = 0; at < arrived.length; at += 2) {
      lengths.addTo(arrived[at], arrived[at + 1]);
    }
    long[] all = group.allGather(flatten(lengths));
    long[] byLength = new long[all.length];
    Arrays.setAll(byLength, at -> at % 2 == 0 ? -all[at + 1] : all[at - 1]);
    return new QuotientGraph(Records.sorted(byLength, 2));
  }

  private static long[] flatten(Long2LongOpenHashMap map) {
    LongArrayList entries = new LongArrayList(2 * map.size());
    map.long2LongEntrySet()
        .fastForEach(
            entry -> {
              entries.add(entry.getLongKey());
              entries.add(entry.getLongValue());
            });
    return entries.toLongArray();
  }

  /** Returns one number for two parts, in either order. */
  static long pair(int part, int other) {
    return (long) Math.min(part, other) << Integer.SIZE | Math.max(part, other);
  }

  int count() {
    return records.length / 2;
  }

  int first(int border) {
    return (int) (records[2 * border + 1] >>> Integer.SIZE);
  }

  int second(int border) {
    return (int) records[2 * border + 1];
  }

  /** Gives each part that can reach one at distance 0 the number of borders on the way. */
  void level(int[] distances) {
    // Each part's borders as a linked list. A border has an entry for either side.
    int[] heads = new int[distances.length];
    int[] next = new int[2 * count()];
    Arrays.fill(heads, END);
    for (int entry = 0; entry < next.length; entry++) {
      next[entry] = heads[partAt(entry)];
      heads[partAt(entry)] = entry;
    }
    IntArrayList reached =
        IntArrayList.toList(
            IntStream.range(0, distances.length).filter(part -> distances[part] == 0));
    for (int i = 0; i < reached.size(); i++) {
      int part = reached.getInt(i);
      for (int entry = heads[part]; entry != END; entry = next[entry]) {
        int other = partAt(entry ^ 1);
        if (distances[other] > distances[part] + 1) {
          distances[other] = distances[part] + 1;
          reached.add(other);
        }
      }
    }
  }

  private int partAt(int entry) {
    return entry % 2 == 0 ? first(entry / 2) : second(entry / 2);
  }
}
