package dev.ballast.loadbalance.edgecut.refinement;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.loadbalance.graph.Records;
import dev.ballast.loadbalance.graph.SparseAllToAll;
import dev.ballast.loadbalance.input.Keys;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/**
 * The moves that overloaded parts could make. Each rank adds its own; all then see the same list,
 * with the cheapest few of each part.
 */
final class MoveCandidates {
  // A record's fields, in the order that sorts them.
  private static final int SOURCE = 0;
  private static final int WEIGHT = 3;
  private static final int DESTINATION = 4;
  private static final int ADDRESS = 5;
  private static final int WIDTH = 6;

  private final PartitionedGraph partition;
  private final LongArrayList mine = new LongArrayList();

  /** Decides on an offer. Every rank must decide alike. */
  @FunctionalInterface
  interface Judge {
    /** Returns the part that the vertex goes to, or {@link PartitionedGraph#NO_PART}. */
    int destination(int source, long weight, int offered);
  }

  MoveCandidates(PartitionedGraph partition) {
    this.partition = partition;
  }

  void add(int vertex, int destination, long gain) {
    WeightedGraph graph = partition.graph;
    long weight = graph.weight(vertex);
    mine.add(partition.parts[vertex]);
    mine.add(Keys.of((double) -gain / (double) weight));
    mine.add(graph.keys()[vertex]);
    mine.add(weight);
    mine.add(destination);
    mine.add(graph.halo().address(vertex));
  }

  /**
   * Collective: puts the offers to the judge, cheapest first, and returns whether any vertex moved.
   */
  boolean settle(Judge judge) {
    Group group = partition.graph.group();
    long[] offers = cheapest(mine.toLongArray());
    if (group.size() > 1) {
      int parts = partition.loads.parts();
      offers =
          group.allGather(
              cheapest(
                  SparseAllToAll.deliver(
                      group, offers, WIDTH, part -> (int) (part * group.size() / parts))));
    }
    Ownership ownership = partition.graph.halo().ownership();
    Int2IntOpenHashMap accepted = new Int2IntOpenHashMap();
    boolean any = false;
    for (int at = 0; at < offers.length; at += WIDTH) {
      int destination =
          judge.destination(
              (int) offers[at + SOURCE], offers[at + WEIGHT], (int) offers[at + DESTINATION]);
      if (destination != PartitionedGraph.NO_PART) {
        any = true;
        if (ownership.owns(offers[at + ADDRESS])) {
          accepted.put(ownership.vertex(offers[at + ADDRESS]), destination);
        }
      }
    }
    if (any) {
      partition.move(new IntArrayList(accepted.keySet()), accepted);
    }
    return any;
  }

  /** Keeps twice the weight that each part must shed, since some offers will be refused. */
  private long[] cheapest(long[] unsorted) {
    long[] offers = Records.sorted(unsorted, WIDTH);
    int kept = 0;
    long source = PartitionedGraph.NO_PART;
    long wanted = 0;
    for (int at = 0; at < offers.length; at += WIDTH) {
      if (offers[at + SOURCE] != source) {
        source = offers[at + SOURCE];
        wanted = -2 * partition.loads.room((int) source);
      }
      if (wanted > 0) {
        wanted -= offers[at + WEIGHT];
        System.arraycopy(offers, at, offers, kept, WIDTH);
        kept += WIDTH;
      }
    }
    return Arrays.copyOf(offers, kept);
  }
}
