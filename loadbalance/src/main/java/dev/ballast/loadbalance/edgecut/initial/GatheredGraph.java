package dev.ballast.loadbalance.edgecut.initial;

import dev.ballast.loadbalance.edgecut.model.EdgeWeights;
import dev.ballast.loadbalance.edgecut.model.SortedRows;
import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.DistributedGraph;
import dev.ballast.loadbalance.graph.Halo;
import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.loadbalance.multilevel.Anchors;
import dev.ballast.loadbalance.multilevel.VertexWeights;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * A whole copy of a small graph on every rank, with its vertices and its rows in order of key, so
 * that it is the same however the graph was spread.
 *
 * @param numbers where each of this rank's vertices is in the copy
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record GatheredGraph(WeightedGraph whole, int[] numbers) implements AutoCloseable {
  /** Collective. */
  public static GatheredGraph of(WeightedGraph graph) {
    Group group = graph.group();
    Group alone = Group.of(group.split(group.rank(), 0));
    int size = graph.size();
    int entries = graph.offsets()[size];
    long[] keys = gather(group, size, vertex -> graph.keys()[vertex]);
    long[] degrees = gather(group, size, graph.topology()::degree);
    long[] ends = gather(group, entries, edge -> graph.halo().address(graph.ends()[edge]));
    long[] edgeWeights = gather(group, entries, graph::edgeWeight);

    int[] addresses = IntStream.range(0, keys.length).toArray();
    LongArrays.radixSortIndirect(addresses, keys, false);
    int[] numberAt = new int[keys.length];
    int[] startAt = new int[keys.length + 1];
    int[] offsets = new int[keys.length + 1];
    for (int i = 0; i < keys.length; i++) {
      numberAt[addresses[i]] = i;
      startAt[i + 1] = startAt[i] + (int) degrees[i];
      offsets[i + 1] = offsets[i] + (int) degrees[addresses[i]];
    }
    SortedRows rows = group.agree(() -> new SortedRows(offsets));
    for (int vertex = 0; vertex < keys.length; vertex++) {
      for (int edge = startAt[addresses[vertex]]; edge < startAt[addresses[vertex] + 1]; edge++) {
        rows.add(vertex, numberAt[(int) ends[edge]], edgeWeights[edge]);
      }
    }
    WeightedGraph whole =
        new WeightedGraph(
            new DistributedGraph(
                Halo.reaching(new Ownership(alone, keys.length), new long[0], new int[0]),
                offsets,
                rows.ends()),
            EdgeWeights.of(rows.weights()),
            permuted(keys, addresses),
            VertexWeights.of(permuted(gather(group, size, graph::weight), addresses)),
            gatherAnchors(graph, addresses));
    return new GatheredGraph(
        whole,
        IntStream.range(0, size)
            .map(vertex -> numberAt[(int) graph.halo().address(vertex)])
            .toArray());
  }

  private static Anchors gatherAnchors(WeightedGraph graph, int[] addresses) {
    Anchors anchors = graph.anchors();
    if (!anchors.present()) {
      return Anchors.NONE;
    }
    int[] parts = graph.group().allGather(anchors.parts());
    return new Anchors(
        true,
        Arrays.stream(addresses).map(address -> parts[address]).toArray(),
        permuted(graph.group().allGather(anchors.pulls()), addresses));
  }

  private static long[] gather(Group group, int count, IntToLongFunction value) {
    return group.allGather(group.agree(() -> IntStream.range(0, count).mapToLong(value).toArray()));
  }

  private static long[] permuted(long[] values, int[] order) {
    return Arrays.stream(order).mapToLong(at -> values[at]).toArray();
  }

  /** Returns the parts of this rank's vertices, given those of the copy's. */
  public int[] ownParts(int[] wholeParts) {
    return Arrays.stream(numbers).map(number -> wholeParts[number]).toArray();
  }

  @Override
  public void close() {
    whole.close();
  }
}
