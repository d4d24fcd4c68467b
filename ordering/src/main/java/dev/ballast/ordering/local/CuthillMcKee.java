package dev.ballast.ordering.local;

import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * Orders vertices breadth first from a far end of each component, with the least degree first among
 * siblings (Cuthill and McKee, 1969), and then backwards (George, 1971). It takes a few passes over
 * the edges.
 */
@Internal
public final class CuthillMcKee {
  /** A search for a far end has nearly always stopped gaining by then. */
  private static final int MOST_SEARCHES = 8;

  /** Vertices are numbered by degree, and rows ascend. */
  private final Buckets rows;

  private final int[] order;

  /** The latest search that has reached each vertex, from 1. */
  private final int[] reachedBy;

  private int searches;

  /**
   * What a search has found: where its vertices end in the order, its levels, and the first vertex
   * of the last.
   */
  private record Levels(int end, int count, int farthest) {}

  private CuthillMcKee(Buckets rows) {
    this.rows = rows;
    order = new int[rows.count()];
    reachedBy = new int[rows.count()];
  }

  /**
   * Returns the vertices in their new order.
   *
   * @param ends of the edges; a negative one is left out, and one that is listed from one end
   *     counts for both
   * @param ties all vertices, in the order that decides between equals
   */
  public static int[] reversed(int[] offsets, int[] ends, int[] ties) {
    int size = ties.length;
    Buckets listers = Buckets.transposing(offsets, ends, size, size);
    int[] degrees = Arrays.stream(ties).map(listers::size).toArray();
    int[] byDegree =
        Buckets.of(degrees, size, Arrays.stream(degrees).max().orElse(0) + 1, at -> ties[at])
            .values();
    int[] order = new CuthillMcKee(symmetric(new Buckets(offsets, ends), listers, byDegree)).run();
    return ArrayKind.INTS.select(byDegree, IntArrays.reverse(order), 1);
  }

  private static Buckets symmetric(Buckets listed, Buckets listers, int[] byDegree) {
    int size = byDegree.length;
    int[] numbers = new int[size];
    for (int number = 0; number < size; number++) {
      numbers[byDegree[number]] = number;
    }
    int[] offsets = new int[size + 1];
    int[] ends = new int[Math.addExact(listed.start(size), listers.start(size))];
    for (int number = 0, entries = 0; number < size; number++) {
      entries = append(listed, byDegree[number], numbers, ends, entries);
      entries = append(listers, byDegree[number], numbers, ends, entries);
      offsets[number + 1] = entries;
    }
    return Buckets.transposing(offsets, ends, size, size);
  }

  private static int append(Buckets rows, int vertex, int[] numbers, int[] ends, int filled) {
    for (int at = rows.start(vertex); at < rows.end(vertex); at++) {
      ends[filled++] = rows.value(at) < 0 ? -1 : numbers[rows.value(at)];
    }
    return filled;
  }

  /**
   * A far end is found by searching again from the last level, while that adds levels (George and
   * Liu, 1979).
   */
  private int[] run() {
    for (int root = 0, start = 0; root < order.length; root++) {
      if (reachedBy[root] == 0) {
        Levels levels = search(root, start);
        for (int tries = 1, before = 1; tries < MOST_SEARCHES && levels.count > before; tries++) {
          before = levels.count;
          levels = search(levels.farthest, start);
        }
        start = levels.end;
      }
    }
    return order;
  }

  private Levels search(int root, int start) {
    int search = ++searches;
    order[start] = root;
    reachedBy[root] = search;
    int end = start + 1;
    int count = 0;
    int farthest = root;
    for (int at = start, levelEnd = start; at < end; at++) {
      int vertex = order[at];
      if (at == levelEnd) {
        levelEnd = end;
        count++;
        farthest = vertex;
      }
      farthest = Math.min(farthest, vertex);
      for (int edge = rows.start(vertex); edge < rows.end(vertex); edge++) {
        if (reachedBy[rows.value(edge)] != search) {
          reachedBy[rows.value(edge)] = search;
          order[end++] = rows.value(edge);
        }
      }
    }
    return new Levels(end, count, farthest);
  }
}
