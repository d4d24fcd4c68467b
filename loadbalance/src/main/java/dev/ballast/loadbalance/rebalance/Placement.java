package dev.ballast.loadbalance.rebalance;

import dev.ballast.loadbalance.input.LocalObjects;
import dev.ballast.transport.Internal;

/**
 * What a partition keeps of one rank's objects. Nothing writes to the arrays.
 *
 * @param migrationSizes empty if every object's is 1
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record Placement(long[] ids, int[] parts, int[] migrationSizes) {
  /** Takes over the parts, and copies the rest, since the caller may reuse its arrays. */
  public static Placement of(LocalObjects local, int[] parts) {
    return new Placement(local.ids().clone(), parts, local.migrationSizes().clone());
  }

  public int migrationSize(int object) {
    return migrationSizes.length == 0 ? 1 : migrationSizes[object];
  }
}
