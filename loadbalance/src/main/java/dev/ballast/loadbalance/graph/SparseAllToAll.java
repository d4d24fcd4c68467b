package dev.ballast.loadbalance.graph;

import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.util.List;
import java.util.function.LongToIntFunction;

/** One-off exchanges of records, each a fixed number of longs. */
@Internal
public final class SparseAllToAll {
  private SparseAllToAll() {}

  /** Collective: sends each record to the rank that its first value picks; returns the arrivals. */
  public static long[] deliver(Group group, long[] records, int width, LongToIntFunction rankOf) {
    return deliver(group, records, width, 0, rankOf);
  }

  /** Collective: the same, by any field. */
  public static long[] deliver(
      Group group, long[] records, int width, int field, LongToIntFunction rankOf) {
    if (group.size() == 1) {
      return records;
    }
    Parcels parcels = new Parcels();
    int[] parcelOf = new int[records.length / width];
    for (int record = 0; record < parcelOf.length; record++) {
      parcelOf[record] = parcels.reserve(rankOf.applyAsInt(records[width * record + field]), width);
    }
    long[][] messages = parcels.allocate();
    int[] written = new int[messages.length];
    for (int record = 0; record < parcelOf.length; record++) {
      int parcel = parcelOf[record];
      System.arraycopy(records, width * record, messages[parcel], written[parcel], width);
      written[parcel] += width;
    }
    return ArrayKind.LONGS.concat(
        List.of(group.sparse().allToAll(parcels.ranks(), messages).messages()));
  }
}
