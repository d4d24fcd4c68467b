package dev.ballast.ordering;

import dev.ballast.loadbalance.Workload;
import dev.ballast.loadbalance.geometric.GeometricMethods;
import dev.ballast.loadbalance.input.Kind;
import dev.ballast.loadbalance.input.LocalObjects;
import dev.ballast.ordering.local.CuthillMcKee;
import dev.ballast.ordering.local.KeyOrder;
import dev.ballast.plan.columns.Rows;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/**
 * An order of one rank's objects. Data that is stored in a good one keeps the cache warm. Later
 * releases may add constants.
 */
public enum LocalOrder {
  /** By ascending id. */
  ID,
  /**
   * Along a Hilbert curve through the objects' {@linkplain Workload.Builder#coordinates
   * coordinates}. It takes the time of a sort.
   */
  HILBERT,
  /**
   * Reverse Cuthill-McKee, which keeps a matrix's nonzeros near its diagonal. It follows the
   * {@linkplain Workload.Builder#neighbours neighbours} that are in the workload, and passes over
   * any others.
   */
  REVERSE_CUTHILL_MCKEE;

  /**
   * Local: returns the workload's indices in this order, so that the first element is the index of
   * the object to put first. Ties go by id, so if no id is there twice, the same objects always
   * come out alike.
   *
   * @throws IllegalArgumentException if an array of the workload is bad, or it lacks the data that
   *     this order needs
   */
  public int[] of(Workload work) {
    LocalObjects objects = work.objects();
    objects.check();
    int[] order = Rows.range(0, objects.size());
    if (order.length == 0) {
      return order;
    }
    if (this == HILBERT) {
      if (objects.dimensions() == 0) {
        throw Workloads.lacking(this, "coordinates");
      }
      return KeyOrder.of(
          GeometricMethods.curveKeys(objects.dimensions(), objects.coordinates()), objects.ids());
    }
    LongArrays.radixSortIndirect(order, objects.ids(), /* stable= */ false);
    return this == ID ? order : CuthillMcKee.reversed(objects.offsets(), ends(objects), order);
  }

  private int[] ends(LocalObjects objects) {
    if (!objects.gives(Kind.NEIGHBOURS)) {
      throw Workloads.lacking(this, Kind.NEIGHBOURS);
    }
    long[] ids = objects.ids();
    Long2IntOpenHashMap indices = new Long2IntOpenHashMap(ids, Rows.range(0, ids.length));
    indices.defaultReturnValue(-1);
    return Arrays.stream(objects.neighbourIds()).mapToInt(indices::get).toArray();
  }
}
