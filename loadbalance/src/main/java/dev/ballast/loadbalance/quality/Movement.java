package dev.ballast.loadbalance.quality;

import dev.ballast.loadbalance.input.Input;
import dev.ballast.loadbalance.input.LocalObjects;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;

/**
 * What changes part between two partitions, on all ranks.
 *
 * @param size those objects' migration sizes, added up
 * @param share that over the migration sizes of all objects
 */
@Internal
public record Movement(long objects, long size, double share) {
  public static final Movement NONE = new Movement(0, 0, 0);

  /** Collective. An object with a negative part before is new, and does not count as moving. */
  public static Movement measure(Input input, int[] before, int[] after) {
    LocalObjects local = input.local();
    long objects = 0;
    long size = 0;
    long allSizes = 0;
    for (int object = 0; object < after.length; object++) {
      allSizes += local.migrationSize(object);
      if (before[object] != after[object] && before[object] >= 0) {
        objects++;
        size += local.migrationSize(object);
      }
    }
    long[] sums = {objects, size, allSizes};
    input.comm().allReduce(Region.of(sums), Reduction.SUM);
    return new Movement(sums[0], sums[1], (double) sums[1] / (double) Math.max(1, sums[2]));
  }
}
