package dev.ballast.ordering;

import static java.util.Objects.requireNonNull;

import dev.ballast.loadbalance.Workload;
import dev.ballast.loadbalance.graph.EdgeWeights;
import dev.ballast.loadbalance.graph.Neighbourhood;
import dev.ballast.loadbalance.graph.Relocation;
import dev.ballast.loadbalance.input.Input;
import dev.ballast.loadbalance.input.Kind;
import dev.ballast.loadbalance.nets.Incidence;
import dev.ballast.ordering.colour.Conflicts;
import dev.ballast.ordering.colour.EdgeConflicts;
import dev.ballast.ordering.colour.Greedy;
import dev.ballast.ordering.colour.NetConflicts;
import dev.ballast.ordering.colour.Stars;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Colours distributed objects with few colours, so that no two within a {@link Distance} have the
 * same.
 *
 * <pre>{@code
 * Colouring colouring = Colourer.builder(comm).distance(Distance.TWO).build().colour(work);
 * int[] colours = colouring.colours();
 * }</pre>
 *
 * <p>It is greedy, with the objects of highest degree first (Jones and Plassmann, 1993), and then
 * recolours (Culberson, 1992). The colours follow from the ids, the neighbours or nets, and the
 * options, at any rank count. Weights play no part. A pass takes time in the edges or pins, and at
 * least a round of messages for each colour.
 */
public final class Colourer {
  private final Group group;
  private final Distance distance;
  private final int recolourings;
  private final boolean evenClasses;
  private final boolean inIdOrder;
  private final long seed;

  /** A workload's conflicts, perhaps among copies of its objects in a better place. */
  private record Graph(Conflicts conflicts, @Nullable Relocation move, List<String> warnings)
      implements AutoCloseable {
    long[] carry(long[] values) {
      return move == null ? values : move.carry(values);
    }

    int[] bringBack(int[] values) {
      return move == null ? values : move.bringBack(values);
    }

    @Override
    public void close() {
      conflicts.close();
      if (move != null) {
        move.close();
      }
    }
  }

  private Colourer(Builder builder) {
    group = builder.group;
    distance = builder.distance;
    recolourings = builder.recolourings;
    evenClasses = builder.evenClasses;
    inIdOrder = builder.inIdOrder;
    seed = builder.seed;
  }

  /** Starts from the defaults: {@link Distance#ONE}, 2 recolourings, and classes of any size. */
  public static Builder builder(Communicator comm) {
    return new Builder(comm);
  }

  /**
   * Collective: colours the objects.
   *
   * @throws IllegalArgumentException on every rank, if the workload or an option is bad on any
   */
  public Colouring colour(Workload work) {
    try (CollectiveCall call = begin("Colourer.colour")) {
      Input input = checked(work);
      try (Graph graph = graph(input, /* mayMove= */ true)) {
        Greedy greedy =
            new Greedy(graph.conflicts, graph.carry(input.local().ids()), seed, inIdOrder);
        greedy.recolour(recolourings);
        if (evenClasses) {
          greedy.evenOut();
        }
        return new Colouring(graph.bringBack(greedy.colours()), greedy.sizes(), graph.warnings);
      }
    }
  }

  /**
   * Collective: tells whether a colouring from any tool keeps this colourer's distance. All ranks
   * get the same answer.
   *
   * @param colours one for each of this rank's objects. They may start from any number, but a
   *     negative one means that the object has none, which is not valid
   */
  public boolean isValid(Workload work, int[] colours) {
    try (CollectiveCall call = begin("Colourer.isValid")) {
      Input input = checked(work);
      group.check(
          () ->
              input
                  .local()
                  .checkLength("colours", Workloads.given("colours", colours).length, work.size()));
      try (Graph graph = graph(input, /* mayMove= */ false)) {
        return graph.conflicts.allow(colours);
      }
    }
  }

  /** The options are the call's object, so ranks that differ in them are told so. */
  private CollectiveCall begin(String method) {
    return group.begin(
        method,
        "options",
        "distance "
            + distance
            + ", "
            + recolourings
            + " recolourings, "
            + (evenClasses ? "even" : "any")
            + " classes, seed "
            + seed
            + (inIdOrder ? ", in order of id" : ""));
  }

  private Input checked(Workload work) {
    group.check(() -> Workloads.requireNotNegative("recolourings", recolourings));
    return Workloads.checked(
        group,
        work,
        distance == Distance.PARTIAL_TWO ? Kind.NETS : Kind.NEIGHBOURS,
        "colouring at distance " + distance);
  }

  private Graph graph(Input input, boolean mayMove) {
    if (distance == Distance.PARTIAL_TWO) {
      return new Graph(NetConflicts.of(Incidence.ofNets(input)), null, List.of());
    }
    Neighbourhood graph = Neighbourhood.of(input);
    if (distance == Distance.ONE) {
      return new Graph(new EdgeConflicts(graph.edges()), null, graph.warnings());
    }
    // Two edges deep, the ghosts of a badly placed graph would be nearly all of it.
    try (graph) {
      Relocation move =
          mayMove && !inIdOrder ? Relocation.ifWorthwhile(graph.edges(), EdgeWeights.all(1)) : null;
      return new Graph(
          Stars.of(move == null ? graph.edges() : move.graph()), move, graph.warnings());
    }
  }

  /** Collects the options, which must be the same on every rank. */
  public static final class Builder {
    private final Group group;
    private Distance distance = Distance.ONE;
    private int recolourings = 2;
    private boolean evenClasses;
    private boolean inIdOrder;
    private long seed;

    private Builder(Communicator comm) {
      group = Group.of(comm);
    }

    /** Sets which objects must differ. */
    public Builder distance(Distance distance) {
      this.distance = requireNonNull(distance, "distance");
      return this;
    }

    /**
     * Sets how often the objects are coloured anew. Each time may save a colour, and never adds
     * one.
     */
    public Builder recolourings(int count) {
      recolourings = count;
      return this;
    }

    /**
     * Sets whether objects then move from large classes to small ones, as far as they can. It adds
     * no colour.
     */
    public Builder evenClasses(boolean even) {
      evenClasses = even;
      return this;
    }

    /**
     * Sets whether the objects take their turns by ascending id, and not the highest degree first.
     * A structured grid or a band that is numbered row by row then gets few colours, often the
     * fewest possible. It takes a round of messages whenever a chain of ascending ids passes to
     * another rank.
     */
    public Builder inIdOrder(boolean inIdOrder) {
      this.inIdOrder = inIdOrder;
      return this;
    }

    /** Sets the seed. Another gives other colours, about as many. */
    public Builder seed(long seed) {
      this.seed = seed;
      return this;
    }

    /** Returns the colourer. Local. */
    public Colourer build() {
      return new Colourer(this);
    }
  }
}
