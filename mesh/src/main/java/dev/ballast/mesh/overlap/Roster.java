package dev.ballast.mesh.overlap;

import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * A piece's cells, or its nodes: first its own that no other piece has, then its other own, then
 * its ghosts. Ghost cells come layer by layer.
 *
 * @param rows where each lies in the mesh that has arrived on this rank
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record Roster(int[] rows, long[] ids, int[] owners, int interior, int owned) {
  /**
   * Takes some rows of arrays of ids, owners and {@linkplain GhostLayers#BORDER depths}. Within a
   * run they stay in the order given, unless they are to ascend by id.
   */
  static Roster of(int[] rows, long[] ids, int[] owners, int[] depths, boolean byId) {
    int[] keys = ArrayKind.INTS.select(depths, rows, 1);
    Buckets runs =
        Buckets.of(
            keys,
            keys.length,
            Math.max(GhostLayers.BORDER, Arrays.stream(keys).max().orElse(0)) + 1,
            at -> rows[at]);
    if (byId) {
      sortById(runs, ids);
    }
    int[] order = runs.values();
    return new Roster(
        order,
        ArrayKind.LONGS.select(ids, order, 1),
        ArrayKind.INTS.select(owners, order, 1),
        runs.end(GhostLayers.INTERIOR),
        runs.end(GhostLayers.BORDER));
  }

  /** Arrivals are a few ascending runs as a rule, which a merge sort passes quickly. */
  private static void sortById(Buckets runs, long[] ids) {
    int[] spare = runs.values().clone();
    for (int depth = 0; depth < runs.count(); depth++) {
      IntArrays.mergeSort(
          runs.values(),
          runs.start(depth),
          runs.end(depth),
          (one, other) -> Long.compare(ids[one], ids[other]),
          spare);
    }
  }

  public int size() {
    return ids.length;
  }
}
