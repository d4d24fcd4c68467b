package dev.ballast.loadbalance;

import static java.util.Objects.requireNonNull;

import dev.ballast.loadbalance.input.LocalNets;
import dev.ballast.loadbalance.input.LocalObjects;
import dev.ballast.transport.Internal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One rank's objects: their global ids and, optionally, weights, coordinates, neighbours and more.
 *
 * <p>A workload refers to the caller's arrays. Ballast never writes to them, and they must not
 * change during a call that reads them. Building one is local and checks nothing: the {@link
 * Balancer}'s collective calls do, so that bad input on one rank throws on all.
 *
 * <p>All ranks that have objects give the same kinds of data. A rank with none may leave any out,
 * and any rank may give nets or not.
 */
public final class Workload {
  private final LocalObjects objects;

  Workload(LocalObjects objects) {
    this.objects = objects;
  }

  /** Starts from this rank's ids: any 64-bit values, each used once among all the ranks. */
  public static Builder builder(long[] ids) {
    return new Builder(ids);
  }

  /** Returns the number of objects on this rank. */
  public int size() {
    return objects.size();
  }

  /**
   * Returns the arrays, for Ballast's other modules.
   *
   * @hidden
   */
  @Internal
  @SuppressWarnings({"exports", "InvalidBlockTag"})
  public LocalObjects objects() {
    return objects;
  }

  /** Collects the arrays of a {@link Workload}. */
  public static final class Builder {
    private final long[] ids;
    private final List<double[]> weights = new ArrayList<>();
    private int dimensions;
    private double @Nullable [] coordinates;
    private int @Nullable [] offsets;
    private long @Nullable [] neighbourIds;
    private double @Nullable [] edgeWeights;
    private long @Nullable [] groups;
    private int @Nullable [] fixedParts;
    private int @Nullable [] migrationSizes;
    private @Nullable LocalNets nets;
    private double @Nullable [] netWeights;

    private Builder(long[] ids) {
      this.ids = requireNonNull(ids, "ids");
    }

    /**
     * Gives each object a finite weight of zero or more. Without weights, or if all are zero, every
     * object counts the same. It replaces any weights given so far.
     */
    public Builder weights(double[] weights) {
      requireNonNull(weights, "weights");
      this.weights.clear();
      return addWeights(weights);
    }

    /**
     * Gives each object one more weight, up to 16, such as its particles beside its cells. Each
     * weight is balanced by itself, and they are numbered from 0 in the order given. One that is
     * zero for all objects asks for nothing.
     */
    public Builder addWeights(double[] weights) {
      this.weights.add(requireNonNull(weights, "weights"));
      return this;
    }

    /** Gives each object a finite position in 1 to 3 dimensions, interleaved: x0, y0, x1, y1... */
    public Builder coordinates(int dimensions, double[] coordinates) {
      this.dimensions = dimensions;
      this.coordinates = requireNonNull(coordinates, "coordinates");
      return this;
    }

    /**
     * Gives each object its neighbours, on any rank, as compressed rows: those of object i run from
     * {@code neighbourIds[offsets[i]]} to just before {@code neighbourIds[offsets[i + 1]]}. List
     * each edge from both ends: one that is not counts as if it were. An object's own id is
     * ignored. Repeated entries are parallel edges if both ends list them alike, and one edge
     * otherwise.
     */
    public Builder neighbours(int[] offsets, long[] neighbourIds) {
      this.offsets = requireNonNull(offsets, "offsets");
      this.neighbourIds = requireNonNull(neighbourIds, "neighbourIds");
      return this;
    }

    /**
     * Gives each entry of the {@link #neighbours}' ids a finite weight of zero or more: what it
     * costs to cut that edge. The default is 1. An edge whose ends give different weights has the
     * greater.
     */
    public Builder edgeWeights(double[] weights) {
      this.edgeWeights = requireNonNull(weights, "edgeWeights");
      return this;
    }

    /**
     * Gives each object the ids of its nets, as compressed rows. A net is a set of objects that
     * share something, such as the rows of a matrix that have an entry in one column. Its id is any
     * 64-bit value. It replaces any nets given so far.
     */
    public Builder nets(int[] offsets, long[] netIds) {
      nets =
          new LocalNets(
              requireNonNull(netIds, "netIds"), requireNonNull(offsets, "offsets"), null, null);
      return this;
    }

    /**
     * Gives {@linkplain #nets nets} the other way round: the objects of net {@code netIds[i]} run
     * from {@code objectIds[offsets[i]]} to just before {@code objectIds[offsets[i + 1]]}, and may
     * be on any rank. A net that is given several times, in either way and on any ranks, has all of
     * those objects, each once. It replaces any nets given so far.
     */
    public Builder pins(long[] netIds, int[] offsets, long[] objectIds) {
      nets =
          new LocalNets(
              requireNonNull(netIds, "netIds"),
              requireNonNull(offsets, "offsets"),
              requireNonNull(objectIds, "objectIds"),
              null);
      return this;
    }

    /**
     * Gives each entry of the {@code netIds} of {@link #nets} or {@link #pins} a finite weight of
     * zero or more. The default is 1. A net that is given different weights has the greatest.
     */
    public Builder netWeights(double[] weights) {
      this.netWeights = requireNonNull(weights, "netWeights");
      return this;
    }

    /**
     * Gives each object a keep-together group, or a negative number for none. Objects with the same
     * number end in one part, whichever ranks they start on.
     */
    public Builder groups(long[] groups) {
      this.groups = requireNonNull(groups, "groups");
      return this;
    }

    /**
     * Gives each object the part that it must end in, or a negative number to leave it free. One
     * fixed member fixes its whole group. Only the graph and hypergraph methods honour them: the
     * others refuse the workload, and {@link Balancer#evaluate} ignores them.
     */
    public Builder fixedParts(int[] parts) {
      this.fixedParts = requireNonNull(parts, "fixedParts");
      return this;
    }

    /** Gives what it costs to move each object: zero or more, in any unit. The default is 1. */
    public Builder migrationSizes(int[] sizes) {
      this.migrationSizes = requireNonNull(sizes, "migrationSizes");
      return this;
    }

    /** Returns the workload. Local. */
    public Workload build() {
      return new Workload(
          new LocalObjects(
              ids,
              List.copyOf(weights),
              dimensions,
              coordinates,
              offsets,
              neighbourIds,
              edgeWeights,
              groups,
              fixedParts,
              migrationSizes,
              weighedNets()));
    }

    /** Weights without nets are left for the balancer to refuse, on every rank. */
    private @Nullable LocalNets weighedNets() {
      if (netWeights == null) {
        return nets;
      }
      return nets == null
          ? new LocalNets(new long[0], new int[1], new long[0], netWeights)
          : new LocalNets(nets.netIds(), nets.offsets(), nets.objectIds(), netWeights);
    }
  }
}
