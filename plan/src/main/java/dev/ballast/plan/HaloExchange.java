package dev.ballast.plan;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import dev.ballast.transport.engine.Signature;
import dev.ballast.transport.engine.ThreadGuard;
import dev.ballast.transport.memory.View;

/**
 * Fills the ghost rows of a field that is split among the ranks in slabs of rows.
 *
 * <pre>{@code
 * HaloExchange halo = HaloExchange.builder(comm, rows, columns).depth(1).ring(true).build();
 * halo.start(Region.of(field));
 * computeInterior();
 * halo.end();
 * computeEdges();
 * }</pre>
 *
 * <p>A rank's field holds {@code depth} ghost rows from up, its own rows, and {@code depth} ghost
 * rows from down. Where a neighbour has fewer rows than that, the rest come from the ranks beyond
 * it. Ghost rows past the end of the field are left alone.
 *
 * <p>All ranks start their exchanges in the same order, but do not synchronise. It carries one
 * field at a time, belongs to its rank's thread, and needs no closing.
 */
public final class HaloExchange {
  private static final String KIND = "halo";

  private final Group group;
  private final Stretch[] trades;
  private final long rowsWithGhosts;
  private final int rowLength;
  private final long channel;
  private final Batch batch;
  private int ticket;

  private HaloExchange(Builder given, Stretch[] trades) {
    this.group = given.group;
    this.trades = trades;
    rowsWithGhosts = given.rows + 2L * given.depth;
    rowLength = given.rowLength;
    channel = group.newChannel();
    batch = new Batch("halo exchange", group.newName("halo exchange"), group, given.options, KIND);
  }

  /**
   * Starts from a depth of 1, with the slabs in rank order and no wrapping round.
   *
   * @param rows this rank's own rows, which may be none
   * @param rowLength the elements in a row
   */
  public static Builder builder(Communicator comm, int rows, int rowLength) {
    return new Builder(Group.of(comm), rows, rowLength);
  }

  /**
   * Posts the receives of the ghost rows and the sends of the edge rows. Until {@link #end}, the
   * caller must not touch the ghost rows, or write to the first and last {@code depth} of its own.
   *
   * @param field contiguous, of any type
   */
  public void start(Region field) {
    View whole =
        Arguments.holding("field", field, rowsWithGhosts, rowLength)
            .requireContiguous("field")
            .requireWritable("field");
    try (ThreadGuard guard = batch.enter()) {
      batch.clear();
      ticket++;
      for (Stretch rows : trades) {
        batch
            .add(rows.sending(), group, rows.peer(), channel, ticket, Signature.HALO.code())
            .set(whole, rows.first() * rowLength, rows.count() * rowLength);
      }
      batch.start();
    }
  }

  /** Advances all of this rank's exchanges without blocking, and tells whether this one is done. */
  public boolean progress() {
    return batch.test();
  }

  /** Waits until the ghost rows are filled and the edge rows have left. */
  public void end() {
    batch.await();
  }

  /** {@linkplain #start Starts} and {@linkplain #end ends}. */
  public void execute(Region field) {
    start(field);
    end();
  }

  /** Collects what a {@link HaloExchange} needs. Only {@link #build} checks it. */
  public static final class Builder {
    private final Group group;
    private final int rows;
    private final int rowLength;
    private int depth = 1;
    private int up;
    private int down;
    private PlanOptions options = PlanOptions.defaults();

    private Builder(Group group, int rows, int rowLength) {
      this.group = group;
      this.rows = rows;
      this.rowLength = rowLength;
      ring(false);
    }

    /** Sets the number of ghost rows on each side. */
    public Builder depth(int depth) {
      this.depth = depth;
      return this;
    }

    /** Puts the slabs in rank order. If periodic, the last is followed by the first. */
    public Builder ring(boolean periodic) {
      int last = group.size() - 1;
      return neighbours(
          group.rank() > 0 ? group.rank() - 1 : periodic ? last : -1,
          group.rank() < last ? group.rank() + 1 : periodic ? 0 : -1);
    }

    /**
     * Names the ranks whose rows come just before and just after this rank's; negative for none.
     * Each must name this rank in return.
     */
    public Builder neighbours(int up, int down) {
      this.up = up;
      this.down = down;
      return this;
    }

    /** Sets the options. */
    public Builder options(PlanOptions options) {
      this.options = options;
      return this;
    }

    /**
     * Collective: returns the exchange.
     *
     * @throws IllegalArgumentException on every rank, if any gave a bad value or two neighbours
     *     disagree
     */
    public HaloExchange build() {
      try (CollectiveCall call = group.begin("HaloExchange.Builder.build")) {
        group.check(this::check);
        return new HaloExchange(
            this, Slabs.trades(group, up, down, rows, rowLength, depth).toArray(Stretch[]::new));
      }
    }

    private void check() {
      Arguments.notNull("options", options).check(group, KIND);
      long allRows =
          Arguments.notNegative("rows", rows) + 2L * Arguments.notNegative("depth", depth);
      if (allRows
          > Integer.MAX_VALUE / Math.max(1, Arguments.notNegative("rowLength", rowLength))) {
        throw new IllegalArgumentException(
            "%d rows, ghosts included, of %d elements do not fit one array"
                .formatted(allRows, rowLength));
      }
      group.requireRank("up", Math.max(up, 0));
      group.requireRank("down", Math.max(down, 0));
    }
  }
}
