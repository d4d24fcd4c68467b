package dev.ballast.ordering.fill;

import dev.ballast.loadbalance.graph.SparseIndex;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Rows;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;

/** A run of columns that one rank eliminates, and their entries below the diagonal. */
final class Block {
  // An entry, as it travels.
  static final int COLUMN = 0;
  static final int ROW = 1;
  static final int WIDTH = 2;

  private final long first;
  private final int size;
  private final IntArrayList columns = new IntArrayList();
  private final LongArrayList rows = new LongArrayList();

  Block(long first, long end) {
    this.first = first;
    size = Math.toIntExact(end - first);
  }

  void add(long column, long row) {
    columns.add((int) (column - first));
    rows.add(row);
  }

  /**
   * Returns each column's nonzeros in the factor. Eliminating a connected set of columns joins all
   * its later rows, which has the same effect as entries in the column of the first of them. Those
   * entries are passed on.
   */
  int[] eliminate(LongArrayList passedOn) {
    long end = first + size;
    SparseIndex later =
        new SparseIndex(end, Math.max(end, rows.longStream().max().orElse(end)), rows.size());
    rows.longStream().filter(row -> row >= end).forEach(later::add);
    long[] laterRows = later.seal();
    Buckets matrix =
        Buckets.of(
            columns.elements(),
            columns.size(),
            size + laterRows.length,
            at ->
                rows.getLong(at) < end
                    ? (int) (rows.getLong(at) - first)
                    : size + later.indexOf(rows.getLong(at)));
    ColumnCounts factor = new ColumnCounts(matrix);

    // The highest ancestor in the block stands for each connected set.
    int[] tops = Rows.range(0, size);
    LongOpenHashSet joined = new LongOpenHashSet();
    for (int column = size - 1; column >= 0; column--) {
      int parent = factor.parents[column];
      tops[column] = parent == ColumnCounts.ROOT || parent >= size ? column : tops[parent];
      int pivot = factor.parents[tops[column]];
      for (int at = matrix.start(column); at < matrix.end(column); at++) {
        int row = matrix.value(at);
        if (row >= size && row != pivot && joined.add((long) pivot << Integer.SIZE | row)) {
          passedOn.add(laterRows[pivot - size]);
          passedOn.add(laterRows[row - size]);
        }
      }
    }
    return Arrays.copyOf(factor.counts, size);
  }
}
