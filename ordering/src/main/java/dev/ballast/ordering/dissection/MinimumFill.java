package dev.ballast.ordering.dissection;

import dev.ballast.ordering.separator.LocalGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Orders a few vertices of a graph by always eliminating the one that seems to add the least fill:
 * the pairs of its neighbours, less those that the latest elimination has joined (Rothberg and
 * Eisenstat, 1998). Their other neighbours, the <em>halo</em>, come later but count as fill too
 * (Pellegrini, Roman and Amestoy, 2000). Rows are sets of bits, so n vertices take O(n^2)
 * operations on sets.
 */
final class MinimumFill {
  private static final int OUTSIDE = -1;

  private final LocalGraph graph;

  /** The bit of each of the vertices and their halo. */
  private final int[] bitOf;

  private final IntArrayList marked = new IntArrayList();

  private int words;
  private long[] rows = {};

  MinimumFill(LocalGraph graph) {
    this.graph = graph;
    bitOf = new int[graph.size()];
    Arrays.fill(bitOf, OUTSIDE);
  }

  /** Returns the vertices in their new order. */
  int[] order(int[] vertices) {
    int size = vertices.length;
    load(vertices);
    long[] scores = new long[size];
    for (int row = 0; row < size; row++) {
      int degree = degree(row);
      scores[row] = (long) degree * (degree - 1);
    }
    int[] order = new int[size];
    for (int step = 0; step < size; step++) {
      int pivot = least(scores);
      order[step] = vertices[pivot];
      scores[pivot] = Long.MAX_VALUE;
      eliminate(pivot, scores);
    }
    return order;
  }

  private void load(int[] vertices) {
    int[] offsets = graph.offsets();
    int[] ends = graph.ends();
    for (int vertex : vertices) {
      mark(vertex);
    }
    for (int vertex : vertices) {
      for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        mark(ends[edge]);
      }
    }
    words = (marked.size() + Long.SIZE - 1) / Long.SIZE;
    rows = new long[words * vertices.length];
    for (int row = 0; row < vertices.length; row++) {
      for (int edge = offsets[vertices[row]]; edge < offsets[vertices[row] + 1]; edge++) {
        rows[row * words + (bitOf[ends[edge]] >> 6)] |= 1L << bitOf[ends[edge]];
      }
    }
    while (!marked.isEmpty()) {
      bitOf[marked.popInt()] = OUTSIDE;
    }
  }

  private void mark(int vertex) {
    if (bitOf[vertex] == OUTSIDE) {
      bitOf[vertex] = marked.size();
      marked.add(vertex);
    }
  }

  private static int least(long[] scores) {
    int least = 0;
    for (int row = 1; row < scores.length; row++) {
      least = scores[row] < scores[least] ? row : least;
    }
    return least;
  }

  private int degree(int row) {
    int degree = 0;
    for (int word = 0; word < words; word++) {
      degree += Long.bitCount(rows[row * words + word]);
    }
    return degree;
  }

  private void eliminate(int pivot, long[] scores) {
    int clique = degree(pivot) - 1;
    for (int word = 0; word < words; word++) {
      for (long left = rows[pivot * words + word]; left != 0; left &= left - 1) {
        int row = word * Long.SIZE + Long.numberOfTrailingZeros(left);
        if (row >= scores.length) {
          return;
        }
        for (int at = 0; at < words; at++) {
          rows[row * words + at] |= rows[pivot * words + at];
        }
        rows[row * words + (row >> 6)] &= ~(1L << row);
        rows[row * words + (pivot >> 6)] &= ~(1L << pivot);
        int degree = degree(row);
        scores[row] = (long) degree * (degree - 1) - (long) clique * (clique - 1);
      }
    }
  }
}
