package dev.ballast.ordering;

import dev.ballast.loadbalance.Workload;
import dev.ballast.loadbalance.graph.Neighbourhood;
import dev.ballast.loadbalance.input.Input;
import dev.ballast.loadbalance.input.Kind;
import dev.ballast.ordering.dissection.Dissection;
import dev.ballast.ordering.dissection.Strategy;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import java.util.List;

/**
 * Orders the rows and columns of a sparse symmetric matrix so that its factor has few nonzeros. It
 * finds a small set of objects that separates the graph, puts that set last, and orders both sides
 * in the same way (George, 1973).
 *
 * <pre>{@code
 * Ordering ordering = NestedDissection.builder(comm).build().order(work);
 * long[] positions = ordering.positions();
 * }</pre>
 *
 * <p>The order follows from the ids, the neighbours and the seed, at any rank count. It takes O(m
 * log n) time for n objects with m edges. A rank holds its share of the graph and, at times, the
 * surroundings of one separator.
 */
public final class NestedDissection {
  private final Group group;
  private final long seed;
  private final int treeDepth;

  private NestedDissection(Builder builder) {
    group = builder.group;
    seed = builder.seed;
    treeDepth = builder.treeDepth;
  }

  /** Starts from the defaults: seed 0, and a tree 10 separators deep. */
  public static Builder builder(Communicator comm) {
    return new Builder(comm);
  }

  /**
   * Collective: orders the objects by their {@linkplain Workload.Builder#neighbours neighbours}.
   * Weights play no part.
   *
   * @throws IllegalArgumentException on every rank, if the workload or an option is bad on any
   */
  public Ordering order(Workload work) {
    try (CollectiveCall call =
        group.begin(
            "NestedDissection.order", "options", "seed " + seed + ", tree depth " + treeDepth)) {
      group.check(() -> Workloads.requireNotNegative("treeDepth", treeDepth));
      Input input = Workloads.checked(group, work, Kind.NEIGHBOURS, "nested dissection");
      long[] ids = input.local().ids();
      try (Neighbourhood graph = Neighbourhood.of(input)) {
        return new Ordering(
            graph,
            ids,
            input.total() == 0
                ? new Dissection(new long[0], List.of(), List.of())
                : Dissection.of(graph.edges(), ids, Strategy.of(input.total(), seed), treeDepth));
      }
    }
  }

  /** Collects the options, which must be the same on every rank. */
  public static final class Builder {
    private final Group group;
    private long seed;
    private int treeDepth = 10;

    private Builder(Communicator comm) {
      group = Group.of(comm);
    }

    /** Sets the seed. Another gives another order, of about the same quality. */
    public Builder seed(long seed) {
      this.seed = seed;
      return this;
    }

    /**
     * Sets the most separators between the root of the {@linkplain Ordering#tree tree} and a leaf.
     * The tree then has up to 2^depth leaves. The order itself stays the same.
     */
    public Builder treeDepth(int depth) {
      treeDepth = depth;
      return this;
    }

    /** Returns the method with these options. Local. */
    public NestedDissection build() {
      return new NestedDissection(this);
    }
  }
}
