package dev.ballast.loadbalance.edgecut.refinement;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.loadbalance.graph.Records;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Gives each empty part a vertex, the lightest that another part can spare. */
final class EmptyParts {
  // A record: a vertex's weight, key, part and address.
  private static final int WIDTH = 4;

  private EmptyParts() {}

  /** Collective. */
  static void fill(PartitionedGraph partition) {
    int[] empty =
        IntStream.range(0, partition.loads.parts())
            .filter(part -> partition.loads.vertices(part) == 0)
            .toArray();
    if (empty.length == 0) {
      return;
    }
    Group group = partition.graph.group();
    long[] spare = Records.sorted(group.allGather(group.agree(() -> lightest(partition))), WIDTH);
    long[] counts =
        IntStream.range(0, partition.loads.parts()).mapToLong(partition.loads::vertices).toArray();
    Ownership ownership = partition.graph.halo().ownership();
    Int2IntOpenHashMap moves = new Int2IntOpenHashMap();
    for (int at = 0, filled = 0; at < spare.length && filled < empty.length; at += WIDTH) {
      if (--counts[(int) spare[at + 2]] > 0) {
        if (ownership.owns(spare[at + 3])) {
          moves.put(ownership.vertex(spare[at + 3]), empty[filled]);
        }
        filled++;
      }
    }
    partition.move(new IntArrayList(moves.keySet()), moves);
  }

  /** A vertex for each part is enough: an empty part takes one, and any other keeps at most one. */
  private static long[] lightest(PartitionedGraph partition) {
    WeightedGraph graph = partition.graph;
    LongArrayList records = new LongArrayList();
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      if (partition.loads.vertices(partition.parts[vertex]) > 1
          && !graph.anchors().isFixed(vertex)) {
        records.add(graph.weight(vertex));
        records.add(graph.keys()[vertex]);
        records.add(partition.parts[vertex]);
        records.add(graph.halo().address(vertex));
      }
    }
    return Arrays.copyOf(
        Records.sorted(records.toLongArray(), WIDTH),
        Math.min(records.size(), WIDTH * partition.loads.parts()));
  }
}
