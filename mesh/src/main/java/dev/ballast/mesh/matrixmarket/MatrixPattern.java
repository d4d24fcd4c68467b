package dev.ballast.mesh.matrixmarket;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.input.Runs;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.Reduction;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The places of a matrix's entries, of which it makes an object for each row. A net is a column
 * with its rows. In a square matrix it also has the row of its own number, which is where a solver
 * keeps that entry of the vector; and two rows are neighbours if either of their two mirrored
 * places has an entry.
 *
 * @param places some entries of any rows: each one's row, followed by its column
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record MatrixPattern(Ownership run, long[] places) {
  /** Collective: takes whether each entry stands for its mirror image too. */
  ObjectSet rows(boolean square, boolean mirrored) {
    Lists<long[]> own = sorted(mirrored);
    double[] nonzeros = IntStream.range(0, run.size()).mapToDouble(own::size).toArray();
    ObjectSet.Builder rows = ObjectSet.builder(Runs.ids(run)).nonzeros(nonzeros);
    if (!square) {
      return rows.addWeights(nonzeros).nets(own.offsets(), own.values()).build();
    }
    Lists<long[]> both = mirrored ? own : sorted(/* mirrored= */ true);
    Lists<long[]> neighbours = withDiagonal(both, false);
    rows.neighbours(neighbours.offsets(), neighbours.values());
    // In a symmetric pattern, a row with its neighbours is the net already.
    if (run.group().allReduce(both.values().length - own.values().length, Reduction.MAX) > 0) {
      Lists<long[]> nets = withDiagonal(own, true);
      rows.nets(nets.offsets(), nets.values());
    }
    return rows.build();
  }

  /** Collective: returns each row's columns, ascending and each once. */
  private Lists<long[]> sorted(boolean mirrored) {
    Lists<long[]> listed =
        Runs.byRow(run, mirrored ? run.group().agree(this::withMirrorImages) : places, 2);
    return run.group().agree(() -> Runs.distinct(listed));
  }

  private long[] withMirrorImages() {
    long[] both = Arrays.copyOf(places, Rows.arrayLength(2L * places.length));
    for (int at = 0; at < places.length; at++) {
      both[places.length + at] = places[at ^ 1];
    }
    return both;
  }

  /** Returns the rows with every place on the diagonal filled, or else with none. */
  private Lists<long[]> withDiagonal(Lists<long[]> rows, boolean filled) {
    int[] offsets = new int[rows.offsets().length];
    LongArrayList columns = new LongArrayList(rows.values().length);
    for (int row = 0; row < run.size(); row++) {
      if (filled) {
        columns.add(run.address(row));
      }
      for (int at = rows.start(row); at < rows.end(row); at++) {
        if (rows.values()[at] != run.address(row)) {
          columns.add(rows.values()[at]);
        }
      }
      offsets[row + 1] = columns.size();
    }
    return new Lists<>(ArrayKind.LONGS, offsets, columns.toLongArray());
  }
}
