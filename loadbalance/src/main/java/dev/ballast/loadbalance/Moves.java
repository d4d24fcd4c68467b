package dev.ballast.loadbalance;

import dev.ballast.loadbalance.rebalance.Placement;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import java.util.stream.IntStream;

/**
 * The objects that a migration will take from this rank to others, and from others to this one.
 * Objects that stay on their rank are in neither list. Every method is local, and every array
 * returned is a new one.
 */
public final class Moves {
  private final int[] exportIndices;
  private final Listing exports;
  private final Listing imports;
  private final long totalObjects;
  private final long totalSize;

  /** The objects that go one way, and the rank at the other end. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Listing(long[] ids, int[] parts, int[] ranks) {
    Listing(int[] ranks) {
      this(new long[ranks.length], new int[ranks.length], ranks);
    }
  }

  /** Collective. */
  Moves(Group group, Placement placement, int[] ranks) {
    exportIndices =
        group.agree(
            () -> IntStream.range(0, ranks.length).filter(i -> ranks[i] != group.rank()).toArray());
    exports = group.agree(() -> new Listing(new int[exportIndices.length]));
    long size = 0;
    for (int i = 0; i < exportIndices.length; i++) {
      int object = exportIndices[i];
      exports.ids[i] = placement.ids()[object];
      exports.parts[i] = placement.parts()[object];
      exports.ranks[i] = ranks[object];
      size += placement.migrationSize(object);
    }
    try (CommPlan plan = CommPlan.create(group, exports.ranks)) {
      imports = group.agree(() -> new Listing(plan.sources()));
      plan.doForward(exports.ids, 1, imports.ids);
      plan.doForward(exports.parts, 1, imports.parts);
    }
    long[] totals = {exportIndices.length, size};
    group.allReduce(Region.of(totals), Reduction.SUM);
    totalObjects = totals[0];
    totalSize = totals[1];
  }

  /** Returns the positions in the workload, ascending, of the objects that leave. */
  public int[] exportIndices() {
    return exportIndices.clone();
  }

  /** Returns the ids of the objects that leave. */
  public long[] exportIds() {
    return exports.ids.clone();
  }

  /** Returns the new part of each object that leaves. */
  public int[] exportParts() {
    return exports.parts.clone();
  }

  /** Returns the rank that each object leaves for. */
  public int[] exportRanks() {
    return exports.ranks.clone();
  }

  /** Returns the ids of the objects that come, in the order in which they will arrive. */
  public long[] importIds() {
    return imports.ids.clone();
  }

  /** Returns the new part of each object that comes. */
  public int[] importParts() {
    return imports.parts.clone();
  }

  /** Returns the rank that each object comes from. */
  public int[] importRanks() {
    return imports.ranks.clone();
  }

  /** Returns how many objects change rank, on all ranks. */
  public long totalObjects() {
    return totalObjects;
  }

  /** Returns the migration sizes of the objects that change rank, added up over all ranks. */
  public long totalSize() {
    return totalSize;
  }

  @Override
  public String toString() {
    return "%d objects leave and %d come, of %d that change rank"
        .formatted(exports.ids.length, imports.ids.length, totalObjects);
  }
}
