package dev.ballast.loadbalance.edgecut.refinement;

import dev.ballast.loadbalance.edgecut.model.SortedRows;
import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.edgecut.twoway.Bisection;
import dev.ballast.loadbalance.graph.SparseAllToAll;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Region;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The vertices of bands as they travel: a few fields, then the address and weight of each edge
 * within the band. From those that arrive, it builds bisections that do not depend on their order.
 *
 * @param starts where each record begins, then where the last one ends
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record BandRecords(long[] data, int[] starts) {
  private static final int PART_AND_LAYER = 0;
  private static final int KEY = 1;
  private static final int ADDRESS = 2;
  private static final int WEIGHT = 3;
  private static final int BIAS = 4;
  private static final int EDGES = 5;

  /** Describes this rank's members. Of a pair, the part with the lower number is side 0. */
  static BandRecords describe(PartitionedGraph partition, Bands bands, int[] partners) {
    WeightedGraph graph = partition.graph;
    IntArrayList members = bands.members();
    int[] starts = new int[members.size() + 1];
    int most = 0;
    for (int i = 0; i < members.size(); i++) {
      most +=
          EDGES + 2 * (graph.offsets()[members.getInt(i) + 1] - graph.offsets()[members.getInt(i)]);
    }
    long[] data = new long[most];
    for (int i = 0; i < members.size(); i++) {
      int vertex = members.getInt(i);
      int part = partition.parts[vertex];
      int first = Math.min(part, partners[part]);
      int second = Math.max(part, partners[part]);
      long bias = graph.anchors().cost(vertex, second) - graph.anchors().cost(vertex, first);
      int start = starts[i];
      int at = start + EDGES;
      for (int edge = graph.offsets()[vertex]; edge < graph.offsets()[vertex + 1]; edge++) {
        int end = graph.ends()[edge];
        int other = partition.parts[end];
        if (other != first && other != second) {
          continue; // Cut on either side.
        }
        if (bands.layer(end) == 0) {
          bias += other == first ? graph.edgeWeight(edge) : -graph.edgeWeight(edge);
        } else {
          data[at++] = graph.halo().address(end);
          data[at++] = graph.edgeWeight(edge);
        }
      }
      data[start + PART_AND_LAYER] = (long) part << Integer.SIZE | bands.layer(vertex);
      data[start + KEY] = graph.keys()[vertex];
      data[start + ADDRESS] = graph.halo().address(vertex);
      data[start + WEIGHT] = graph.weight(vertex);
      data[start + BIAS] = bias;
      starts[i + 1] = at;
    }
    return new BandRecords(data, starts);
  }

  /** Collective: sends each record as its item of the plan, and returns those that arrive. */
  BandRecords send(CommPlan plan) {
    int[] lengths = new int[count()];
    Arrays.setAll(lengths, record -> starts[record + 1] - starts[record]);
    try (CommPlan sized = plan.resize(lengths)) {
      int[] arrivedStarts = SparseAllToAll.startsOfArrivals(sized);
      long[] arrived = new long[arrivedStarts[sized.receiveCount()]];
      sized.doForward(Region.of(data).slice(0, starts[count()]), 1, Region.of(arrived));
      return new BandRecords(arrived, arrivedStarts);
    }
  }

  int count() {
    return starts.length - 1;
  }

  int part(int record) {
    return (int) (data[starts[record] + PART_AND_LAYER] >>> Integer.SIZE);
  }

  /** Sorts one band's records by layer and key, and returns the bisection with that numbering. */
  Bisection assemble(int[] band, int firstPart, Bisection.Limits scales) {
    sort(band);
    Long2IntOpenHashMap numbers = new Long2IntOpenHashMap(band.length, 0.5f);
    int[] offsets = new int[band.length + 1];
    long[] weights = new long[band.length];
    long[] biases = new long[band.length];
    for (int vertex = 0; vertex < band.length; vertex++) {
      int start = starts[band[vertex]];
      numbers.put(data[start + ADDRESS], vertex);
      weights[vertex] = data[start + WEIGHT];
      biases[vertex] = data[start + BIAS];
      offsets[vertex + 1] = offsets[vertex] + (starts[band[vertex] + 1] - start - EDGES) / 2;
    }
    SortedRows rows = new SortedRows(offsets);
    for (int vertex = 0; vertex < band.length; vertex++) {
      for (int at = starts[band[vertex]] + EDGES; at < starts[band[vertex] + 1]; at += 2) {
        rows.add(vertex, numbers.get(data[at]), data[at + 1]);
      }
    }
    Bisection bisection =
        new Bisection(offsets, rows.ends(), rows.weights(), weights, biases, scales);
    for (int vertex = 0; vertex < band.length; vertex++) {
      bisection.put(vertex, part(band[vertex]) == firstPart ? 0 : 1);
    }
    return bisection;
  }

  private void sort(int[] band) {
    long[] leading = new long[band.length];
    long[] keys = new long[band.length];
    for (int i = 0; i < band.length; i++) {
      keys[i] = data[starts[band[i]] + KEY];
      // The layer takes one byte. The rest is from the key, so that few passes tell all apart.
      leading[i] =
          data[starts[band[i]] + PART_AND_LAYER] << (Long.SIZE - Byte.SIZE) | keys[i] >>> Byte.SIZE;
    }
    int[] order = IntStream.range(0, band.length).toArray();
    LongArrays.radixSortIndirect(order, leading, keys, false);
    int[] unsorted = band.clone();
    Arrays.setAll(band, i -> unsorted[order[i]]);
  }
}
