package dev.ballast.loadbalance.graph;

import it.unimi.dsi.fastutil.Swapper;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;

/** Weighted compressed rows, made from entries that come in any order. */
final class Rows {
  /** Takes one entry of a row. */
  interface Sink {
    void accept(int vertex, int end, double weight);
  }

  /** Gives the same entries every time. */
  interface Source {
    void forEach(Sink sink);
  }

  private final int[] offsets;
  private final int[] ends;
  private final double[] weights;

  /** Sorts the entries into rows, and each row by its ends' ids, then by weight. */
  Rows(int size, boolean weighted, long[] ids, Source entries) {
    offsets = new int[size + 1];
    entries.forEach((vertex, end, weight) -> offsets[vertex + 1]++);
    for (int vertex = 0; vertex < size; vertex++) {
      offsets[vertex + 1] = Math.addExact(offsets[vertex + 1], offsets[vertex]);
    }
    ends = new int[offsets[size]];
    weights = new double[weighted ? ends.length : 0];
    int[] next = Arrays.copyOf(offsets, size);
    entries.forEach((vertex, end, weight) -> set(next[vertex]++, end, weight));
    IntComparator order =
        (one, other) ->
            ends[one] == ends[other]
                ? Double.compare(weight(one), weight(other))
                : Long.compare(ids[ends[one]], ids[ends[other]]);
    Swapper swapper = this::swap;
    for (int vertex = 0; vertex < size; vertex++) {
      it.unimi.dsi.fastutil.Arrays.quickSort(offsets[vertex], offsets[vertex + 1], order, swapper);
    }
  }

  /** Returns the first entry of a row, which is also where the row before it stops. */
  int start(int vertex) {
    return offsets[vertex];
  }

  int end(int entry) {
    return ends[entry];
  }

  double weight(int entry) {
    return weights.length == 0 ? 1 : weights[entry];
  }

  /** Returns how many entries of a vertex's row in succession, from this one, lead to an end. */
  int repeats(int vertex, int entry, int end) {
    int past = entry;
    while (past < offsets[vertex + 1] && ends[past] == end) {
      past++;
    }
    return past - entry;
  }

  private void set(int entry, int end, double weight) {
    ends[entry] = end;
    if (weights.length > 0) {
      weights[entry] = weight;
    }
  }

  private void swap(int one, int other) {
    int end = ends[one];
    double weight = weight(one);
    set(one, ends[other], weight(other));
    set(other, end, weight);
  }
}
