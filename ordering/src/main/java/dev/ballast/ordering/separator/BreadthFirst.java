package dev.ballast.ordering.separator;

import dev.ballast.loadbalance.graph.EdgeWeights;
import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The vertices of one side of a graph, component by component, each in the order of a breadth-first
 * search. It takes time in their edges.
 */
@Internal
public final class BreadthFirst {
  private final LocalGraph graph;
  private final int[] order;

  /** Each vertex's place in the order, plus one; 0 if it has none. */
  private final int[] numbers;

  /** Where each component starts in the order and, last, where they end. */
  final IntArrayList starts = IntArrayList.of(0);

  private int count;
  private int degrees;

  public BreadthFirst(LocalGraph graph, byte[] sides, int side) {
    this.graph = graph;
    order = new int[graph.size()];
    numbers = new int[graph.size()];
    for (int root = 0; root < sides.length; root++) {
      if (sides[root] == side && numbers[root] == 0) {
        search(root, sides);
        starts.add(count);
      }
    }
  }

  private void search(int root, byte[] sides) {
    int[] offsets = graph.offsets();
    int[] ends = graph.ends();
    order[count++] = root;
    numbers[root] = count;
    for (int at = count - 1; at < count; at++) {
      int vertex = order[at];
      degrees += graph.degree(vertex);
      for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        int end = ends[edge];
        if (numbers[end] == 0 && sides[end] == sides[root]) {
          order[count++] = end;
          numbers[end] = count;
        }
      }
    }
  }

  public int[] vertices() {
    return Arrays.copyOf(order, count);
  }

  /** Returns the graph of the {@link #vertices} alone, numbered in their order. */
  public LocalGraph induced() {
    int[] offsets = new int[count + 1];
    int[] ends = new int[degrees + 1];
    long[] weights = new long[count];
    for (int at = 0, entries = 0; at < count; at++) {
      int vertex = order[at];
      for (int edge = graph.offsets()[vertex]; edge < graph.offsets()[vertex + 1]; edge++) {
        ends[entries] = numbers[graph.ends()[edge]] - 1;
        entries += ends[entries] < 0 ? 0 : 1;
      }
      offsets[at + 1] = entries;
      weights[at] = graph.weights()[vertex];
    }
    return new LocalGraph(offsets, ends, EdgeWeights.all(1), weights);
  }
}
