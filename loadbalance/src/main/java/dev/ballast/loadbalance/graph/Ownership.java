package dev.ballast.loadbalance.graph;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;

/**
 * Gives each vertex an <em>address</em>: each rank's are a run, and the runs ascend with the ranks.
 * Addresses depend on the distribution, so they serve to find vertices and never to break a tie.
 */
@Internal
public final class Ownership {
  private final Group group;

  /** Each rank's first address, then the total; or empty, if they lie a stride apart. */
  private final long[] firsts;

  private final long stride;
  private final long total;
  private final long first;
  private final int size;

  private Ownership(Group group, int size, long[] firsts, long stride, long total) {
    this.group = group;
    this.size = size;
    this.firsts = firsts;
    this.stride = stride;
    this.total = total;
    first = address(group.rank(), 0);
  }

  /** Collective: leaves no gaps, for which each rank keeps a number for every rank. */
  public static Ownership consecutive(Group group, int size) {
    long[] firsts = new long[group.size() + 1];
    group.allGather(Region.of(new long[] {size}), Region.of(firsts).slice(1, group.size()));
    for (int rank = 0; rank < group.size(); rank++) {
      firsts[rank + 1] += firsts[rank];
    }
    return new Ownership(group, size, firsts, 0, firsts[group.size()]);
  }

  /**
   * Collective: gives every rank as many addresses as the fullest needs, so that nothing grows with
   * the ranks.
   */
  public static Ownership strided(Group group, int size) {
    return new Ownership(
        group,
        size,
        new long[0],
        Math.max(1, group.allReduce(size, Reduction.MAX)),
        group.allReduce((long) size, Reduction.SUM));
  }

  public Group group() {
    return group;
  }

  /** Returns the number of vertices on this rank. */
  public int size() {
    return size;
  }

  /** Returns the number of vertices on all ranks. */
  public long total() {
    return total;
  }

  /** Returns a number above every address. */
  public long bound() {
    return address(group.size(), 0);
  }

  /** Returns the address of one of this rank's vertices. */
  public long address(int vertex) {
    return first + vertex;
  }

  /** Returns the address of any rank's vertex. */
  public long address(int rank, int vertex) {
    return (stride > 0 ? stride * rank : firsts[rank]) + vertex;
  }

  public boolean owns(long address) {
    return address >= first && address < first + size;
  }

  /** Returns which of this rank's vertices has an address that it {@link #owns}. */
  public int vertex(long address) {
    return (int) (address - first);
  }

  /** Returns the rank that owns an address. */
  public int owner(long address) {
    if (stride > 0) {
      return (int) (address / stride);
    }
    int low = 0;
    for (int high = firsts.length - 1; high - low > 1; ) {
      int middle = (low + high) >>> 1;
      if (firsts[middle] <= address) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Collective: opens a way from each of these addresses to its vertex. */
  public StarForest visit(long[] addresses) {
    int[] owners = new int[addresses.length];
    Arrays.setAll(owners, i -> owner(addresses[i]));
    CommPlan plan = CommPlan.create(group, owners);
    Arrays.setAll(owners, i -> (int) (addresses[i] - address(owners[i], 0)));
    int[] visited = new int[plan.receiveCount()];
    plan.doForward(owners, 1, visited);
    return new StarForest(group, plan, visited);
  }

  /** Collective: returns the value at each address, given one for each of this rank's vertices. */
  public long[] lookUp(long[] addresses, long[] values) {
    try (StarForest visits = visit(addresses)) {
      long[] found = group.agree(() -> new long[addresses.length]);
      visits.fetch(values, found, 0);
      return found;
    }
  }
}
