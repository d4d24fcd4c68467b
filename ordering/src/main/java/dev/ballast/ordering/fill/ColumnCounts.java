package dev.ballast.ordering.fill;

import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.Internal;

/**
 * The elimination tree of a sparse symmetric matrix (Liu, 1986), and the entries in each column of
 * its Cholesky factor (Gilbert, Ng and Peyton, 1994). Both take nearly linear time in the entries
 * of the matrix itself.
 */
@Internal
public final class ColumnCounts {
  public static final int ROOT = -1;

  /** Each column's first row below the diagonal in the factor. */
  public final int[] parents;

  /** The entries of each column below the diagonal. */
  public final int[] counts;

  /** Takes the rows below the diagonal in each column, in any order and perhaps repeated. */
  public ColumnCounts(Buckets columns) {
    int size = columns.count();
    parents = eliminationTree(Buckets.transposing(columns.starts(), columns.values(), size, size));
    counts = count(columns, postorder());
  }

  private static int[] eliminationTree(Buckets rows) {
    int[] parents = new int[rows.count()];
    int[] shortcuts = new int[rows.count()];
    for (int row = 0; row < parents.length; row++) {
      parents[row] = ROOT;
      shortcuts[row] = row;
      for (int at = rows.start(row); at < rows.end(row); at++) {
        int top = top(shortcuts, rows.value(at));
        if (top != row) {
          parents[top] = row;
          shortcuts[top] = row;
        }
      }
    }
    return parents;
  }

  private static int top(int[] shortcuts, int node) {
    while (shortcuts[node] != node) {
      shortcuts[node] = shortcuts[shortcuts[node]];
      node = shortcuts[node];
    }
    return node;
  }

  /**
   * A parent comes after its children, so sizes add up forwards, and places are dealt out
   * backwards.
   */
  private int[] postorder() {
    int size = parents.length;
    int[] sizes = new int[size];
    for (int node = 0; node < size; node++) {
      sizes[node]++;
      if (parents[node] != ROOT) {
        sizes[parents[node]] += sizes[node];
      }
    }
    int[] order = new int[size];
    int[] nextFree = new int[size];
    for (int node = size - 1, forRoots = 0; node >= 0; node--) {
      if (parents[node] == ROOT) {
        nextFree[node] = forRoots;
        forRoots += sizes[node];
      } else {
        nextFree[node] = nextFree[parents[node]];
        nextFree[parents[node]] += sizes[node];
      }
      order[nextFree[node] + sizes[node] - 1] = node;
    }
    return order;
  }

  /**
   * A row of the factor is the union of the paths up from its entries. Each entry adds one at its
   * column, and takes one away where its path meets the last one's, or else at the row. A column's
   * count is the sum over its subtree.
   */
  private int[] count(Buckets columns, int[] postorder) {
    int[] sums = new int[parents.length];
    int[] latest = Rows.range(0, parents.length);
    int[] shortcuts = Rows.range(0, parents.length);
    for (int column : postorder) {
      for (int at = columns.start(column); at < columns.end(column); at++) {
        int row = columns.value(at);
        sums[column]++;
        sums[top(shortcuts, latest[row])]--;
        latest[row] = column;
      }
      if (parents[column] != ROOT) {
        shortcuts[column] = parents[column];
        sums[parents[column]] += sums[column];
      }
    }
    return sums;
  }
}
