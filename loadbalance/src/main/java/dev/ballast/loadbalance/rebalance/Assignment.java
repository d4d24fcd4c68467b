package dev.ballast.loadbalance.rebalance;

import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongHeapIndirectPriorityQueue;
import java.util.Arrays;

/**
 * The heaviest matching of a sparse bipartite graph, by the Hungarian method: each row in turn
 * takes a shortest augmenting path. Every row has a spare column, worth nothing, for staying
 * single.
 */
@Internal
public final class Assignment {
  public static final int NONE = -1;

  private static final long UNREACHED = Long.MAX_VALUE;

  private final long[] edges;
  private final int columns;
  private final int[] firstEdge;
  private final int[] columnOfRow;
  private final int[] rowOfColumn;
  private final long[] worthOfRow;
  private final long[] price;

  // The search for one path.
  private final long[] distance;
  private final int[] cameFrom;
  private final long[] worthOnPath;
  private final IntArrayList reached = new IntArrayList();
  private final LongHeapIndirectPriorityQueue nearest;

  private Assignment(long[] edges, int rows, int columns) {
    this.edges = edges;
    this.columns = columns;
    firstEdge = new int[rows + 1];
    for (int at = 0; at < edges.length; at += 2) {
      firstEdge[row(edges[at]) + 1] += 2;
    }
    for (int row = 0; row < rows; row++) {
      firstEdge[row + 1] += firstEdge[row];
    }
    columnOfRow = new int[rows];
    worthOfRow = new long[rows];
    rowOfColumn = new int[columns + rows];
    price = new long[columns + rows];
    distance = new long[columns + rows];
    cameFrom = new int[columns + rows];
    worthOnPath = new long[columns + rows];
    nearest = new LongHeapIndirectPriorityQueue(distance);
    Arrays.fill(columnOfRow, NONE);
    Arrays.fill(rowOfColumn, NONE);
    Arrays.fill(distance, UNREACHED);
  }

  /**
   * Returns each row's column, or {@link #NONE}.
   *
   * @param edges pairs of longs, by ascending row: a row above a column, then the edge's worth
   */
  public static int[] solve(long[] edges, int rows, int columns) {
    Assignment assignment = new Assignment(edges, rows, columns);
    for (int row = 0; row < rows; row++) {
      assignment.place(row);
    }
    return Arrays.stream(assignment.columnOfRow)
        .map(column -> column < columns ? column : NONE)
        .toArray();
  }

  static int row(long edge) {
    return (int) (edge >>> Integer.SIZE);
  }

  private void place(int newRow) {
    reachFrom(newRow, 0);
    int column = nearest.dequeue();
    while (rowOfColumn[column] != NONE) {
      int row = rowOfColumn[column];
      reachFrom(row, distance[column] + worthOfRow[row] - price[column]);
      column = nearest.dequeue();
    }
    long length = distance[column];
    while (!nearest.isEmpty()) {
      nearest.dequeue(); // Cheaper than clear(), which visits every column.
    }
    for (int i = 0; i < reached.size(); i++) {
      int seen = reached.getInt(i);
      price[seen] += Math.max(0, length - distance[seen]);
      distance[seen] = UNREACHED;
    }
    reached.clear();
    while (column != NONE) {
      int row = cameFrom[column];
      int vacated = columnOfRow[row];
      columnOfRow[row] = column;
      rowOfColumn[column] = row;
      worthOfRow[row] = worthOnPath[column];
      column = vacated;
    }
  }

  private void reachFrom(int row, long start) {
    for (int at = firstEdge[row]; at < firstEdge[row + 1]; at += 2) {
      reach(row, (int) edges[at], edges[at + 1], start);
    }
    reach(row, columns + row, 0, start);
  }

  private void reach(int row, int column, long worth, long start) {
    long way = start + price[column] - worth;
    if (way >= distance[column]) {
      return;
    }
    boolean first = distance[column] == UNREACHED;
    distance[column] = way;
    cameFrom[column] = row;
    worthOnPath[column] = worth;
    if (first) {
      reached.add(column);
      nearest.enqueue(column);
    } else {
      nearest.changed(column);
    }
  }
}
