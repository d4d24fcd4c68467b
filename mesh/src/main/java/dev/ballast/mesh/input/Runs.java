package dev.ballast.mesh.input;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.loadbalance.graph.SparseAllToAll;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;

/** Deals a file's objects out in runs, and brings each the entries that name it. */
@Internal
public final class Runs {
  private Runs() {}

  /** Collective: returns equal runs of so many things. */
  public static Ownership equal(Group group, long total) {
    return Ownership.consecutive(
        group,
        Math.toIntExact(first(group.rank() + 1, total, group) - first(group.rank(), total, group)));
  }

  private static long first(int rank, long total, Group group) {
    return -Math.floorDiv(-rank * total, group.size());
  }

  /** Returns the number of each of this rank's objects among all. */
  public static long[] ids(Ownership run) {
    long[] ids = new long[run.size()];
    Arrays.setAll(ids, run::address);
    return ids;
  }

  /**
   * Collective: sends each record to the row that its first value names, and returns each row's,
   * without that value. They keep the order of the ranks that gave them.
   */
  public static Lists<long[]> byRow(Ownership rows, long[] records, int width) {
    long[] arrived = SparseAllToAll.deliver(rows.group(), records, width, rows::owner);
    return rows.group()
        .agree(
            () -> {
              int[] keys = new int[arrived.length / width];
              Arrays.setAll(keys, record -> rows.vertex(arrived[width * record]));
              Buckets order = Buckets.byKey(keys, rows.size());
              long[] values = new long[(width - 1) * keys.length];
              Arrays.setAll(
                  values,
                  at -> arrived[width * order.value(at / (width - 1)) + 1 + at % (width - 1)]);
              return new Lists<>(ArrayKind.LONGS, order.starts(), values, width - 1);
            });
  }

  /** Returns the lists, each ascending and without repeats. It uses up their values. */
  public static Lists<long[]> distinct(Lists<long[]> lists) {
    long[] values = lists.values();
    int[] offsets = new int[lists.offsets().length];
    int kept = 0;
    for (int row = 0; row + 1 < offsets.length; row++) {
      if (lists.size(row) > 1) {
        Arrays.sort(values, lists.start(row), lists.end(row));
      }
      for (int at = lists.start(row); at < lists.end(row); at++) {
        if (kept == offsets[row] || values[at] != values[kept - 1]) {
          values[kept++] = values[at];
        }
      }
      offsets[row + 1] = kept;
    }
    return new Lists<>(
        ArrayKind.LONGS, offsets, kept == values.length ? values : Arrays.copyOf(values, kept));
  }
}
