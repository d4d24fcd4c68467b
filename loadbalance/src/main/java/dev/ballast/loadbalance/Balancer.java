package dev.ballast.loadbalance;

import static java.util.Objects.requireNonNull;

import dev.ballast.loadbalance.geometric.RecursiveBisection;
import dev.ballast.loadbalance.input.Input;
import dev.ballast.loadbalance.quality.Balance;
import dev.ballast.loadbalance.quality.Boundary;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;

/**
 * Divides the objects of all ranks into parts of even weight.
 *
 * <p>An object's part depends only on the objects and the options: not on the number of ranks, on
 * where objects start or in what order, or on earlier calls. Bad input on any rank throws {@link
 * IllegalArgumentException} on every rank, and leaves the balancer and its communicator usable.
 */
public final class Balancer {
  /** Every rank keeps a few numbers for each part, so there has to be a limit. */
  private static final int MAX_PARTS = 1 << 22;

  private final Communicator comm;
  private final Method method;
  private final int partCount;
  private final double tolerance;

  private Balancer(Builder builder) {
    comm = builder.comm;
    method = builder.method;
    partCount = builder.parts;
    tolerance = builder.tolerance;
  }

  /** Starts from the defaults: {@link Method#RCB}, a part for each rank, tolerance 1.03. */
  public static Builder builder(Communicator comm) {
    return new Builder(comm);
  }

  /** Collective: gives every object a part. Nothing moves until the caller migrates it. */
  public Partition partition(Workload work) {
    Input input = Input.check(comm, work.objects());
    input.requireOwnedNeighbours();
    int[] parts =
        switch (method) {
          case RCB -> RecursiveBisection.alongAxes(input, partCount);
        };
    return new Partition(comm, parts, Balance.measure(input, parts, partCount, tolerance));
  }

  /**
   * Collective: measures a partition made by any tool, against this balancer's number of parts and
   * tolerance.
   *
   * @param parts the part of each of this rank's objects, in the workload's order; only read
   */
  public Quality evaluate(Workload work, int[] parts) {
    Input input = Input.check(comm, work.objects());
    Group.of(comm).check(() -> input.local().checkParts(parts, partCount));
    return new Quality(
        input.total(),
        Balance.measure(input, parts, partCount, tolerance),
        input.hasNeighbours() ? Boundary.measure(input, parts, partCount) : null);
  }

  /** Collects the options of a {@link Balancer}, which must be the same on every rank. */
  public static final class Builder {
    private final Communicator comm;
    private Method method = Method.RCB;
    private int parts;
    private double tolerance = 1.03;

    private Builder(Communicator comm) {
      this.comm = comm;
      this.parts = comm.size();
    }

    /** Sets the method. */
    public Builder method(Method method) {
      this.method = requireNonNull(method, "method");
      return this;
    }

    /** Sets the number of parts, from 1 to 4,194,304. It need not be the number of ranks. */
    public Builder parts(int parts) {
      this.parts = parts;
      return this;
    }

    /** Sets the greatest acceptable imbalance, 1.0 or more. A miss is reported, not thrown. */
    public Builder tolerance(double tolerance) {
      this.tolerance = tolerance;
      return this;
    }

    /**
     * Collective: returns the balancer.
     *
     * @throws IllegalArgumentException on every rank, if an option is out of range on any or
     *     differs between two
     */
    @SuppressWarnings("EnumOrdinal") // it only travels between ranks of one program
    public Balancer build() {
      double[] first = {method.ordinal(), parts, tolerance};
      comm.broadcast(0, Region.of(first));
      Group.of(comm)
          .check(
              () -> {
                checkRanges();
                requireSame("method", method, Method.values()[(int) first[0]]);
                requireSame("parts", parts, (int) first[1]);
                requireSame("tolerance", tolerance, first[2]);
              });
      return new Balancer(this);
    }

    private void checkRanges() {
      if (parts < 1 || parts > MAX_PARTS) {
        throw new IllegalArgumentException(
            "parts is " + parts + ", but must be from 1 to " + MAX_PARTS);
      }
      if (Double.isNaN(tolerance) || tolerance < 1) {
        throw new IllegalArgumentException(
            "tolerance is " + tolerance + ", but must be 1.0 or more (1.03 allows 3%)");
      }
    }

    private static void requireSame(String option, Object mine, Object first) {
      if (!mine.equals(first)) {
        throw new IllegalArgumentException(
            option + " is " + mine + ", but " + first + " on rank 0");
      }
    }
  }
}
