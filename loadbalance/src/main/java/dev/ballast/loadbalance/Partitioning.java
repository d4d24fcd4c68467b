package dev.ballast.loadbalance;

import dev.ballast.loadbalance.geometric.Division;
import dev.ballast.loadbalance.geometric.GeometricMethods;
import dev.ballast.loadbalance.geometric.SimpleMethods;
import dev.ballast.loadbalance.geometric.Territories;
import dev.ballast.loadbalance.input.FixedParts;
import dev.ballast.loadbalance.input.Input;
import dev.ballast.loadbalance.input.Kind;
import dev.ballast.loadbalance.input.Targets;
import dev.ballast.loadbalance.input.Task;
import dev.ballast.loadbalance.input.Units;
import dev.ballast.loadbalance.multilevel.GraphMethod;
import dev.ballast.loadbalance.quality.Balance;
import dev.ballast.loadbalance.quality.Boundary;
import dev.ballast.loadbalance.quality.Miss;
import dev.ballast.loadbalance.quality.Movement;
import dev.ballast.loadbalance.rebalance.FormerWeights;
import dev.ballast.loadbalance.rebalance.Layout;
import dev.ballast.loadbalance.rebalance.Placement;
import dev.ballast.loadbalance.rebalance.Renumbering;
import dev.ballast.transport.engine.Group;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a {@link Balancer}: runs the method, and decides what to keep. All is collective. */
final class Partitioning {
  private final Settings settings;
  private final Targets targets;
  private final Task task;
  private final Input input;
  private final Group group;

  Partitioning(Settings settings, Task task) {
    this.settings = settings;
    this.targets = settings.targets();
    this.task = task;
    this.input = task.input();
    this.group = Group.of(input.comm());
    if (isGeometric() && input.dimensions() == 0 && input.total() > 0) {
      throw new IllegalArgumentException(
          settings.method() + " needs coordinates, but the workload has none");
    }
    if (isGraph() && !input.has(Kind.NEIGHBOURS) && input.total() > 0) {
      throw new IllegalArgumentException("GRAPH needs neighbours, but the workload has none");
    }
    if (!isGraph() && (input.has(Kind.FIXED_PARTS) || settings.connectedParts())) {
      throw new IllegalArgumentException(
          settings.method()
              + " cannot honour "
              + (settings.connectedParts() ? "connectedParts" : "fixedParts")
              + ": only GRAPH can");
    }
  }

  /** What a method made of the objects. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Proposal(int[] parts, @Nullable Layout layout, List<String> warnings) {}

  Partition afresh() {
    Proposal proposal = isGraph() ? byGraph(null, false) : byDivision();
    return result(proposal, measure(proposal.parts), Movement.NONE);
  }

  Partition from(int[] currentParts, @Nullable Layout previous) {
    Layout kept =
        previous != null && previous.fits(settings.method().name(), input.dimensions(), targets)
            ? previous
            : null;
    Balance current = balanceIfSound(currentParts);
    if (current != null && isBelowTrigger(current, currentParts)) {
      return result(
          unchanged(currentParts, kept, List.of()),
          current,
          Movement.NONE,
          Miss.describe(
              current,
              settings.tolerance(),
              "nothing moves up to an imbalance of " + settings.rebalanceAbove()));
    }
    if (settings.connectedParts()) {
      // Only the method sees the pieces, so it decides what to keep.
      Proposal proposal = byGraph(currentParts, current != null);
      return result(
          proposal, measure(proposal.parts), Movement.measure(input, currentParts, proposal.parts));
    }
    if (current != null && current.toleranceMet()) {
      return result(unchanged(currentParts, kept, List.of()), current, Movement.NONE);
    }
    Proposal proposal =
        isGraph() ? byGraph(currentParts, current != null) : byDivision(currentParts, kept);
    Balance balance = measure(proposal.parts);
    if (current != null && current.imbalance() <= balance.imbalance()) {
      return result(unchanged(currentParts, kept, proposal.warnings), current, Movement.NONE);
    }
    return result(proposal, balance, Movement.measure(input, currentParts, proposal.parts));
  }

  /** Tells whether sound parts miss the tolerance, but by too little to be worth a migration. */
  private boolean isBelowTrigger(Balance balance, int[] parts) {
    return !balance.toleranceMet()
        && balance.imbalance() <= settings.rebalanceAbove()
        && !(settings.connectedParts()
            && Boundary.measure(input, parts, targets.parts()).disconnectedParts() > 0);
  }

  private Proposal byGraph(int @Nullable [] currentParts, boolean keepable) {
    GraphMethod.Result result = GraphMethod.run(task, settings.forGraphs(), currentParts, keepable);
    return new Proposal(
        rename(result.leaves(), group.agree(targets::partOfEachLeaf)), null, result.warnings());
  }

  private Proposal byDivision() {
    Division division = divide(task.units(), null);
    return proposal(
        division, task.ofObjects(division.leaves()), group.agree(targets::partOfEachLeaf));
  }

  private Proposal byDivision(int[] currentParts, @Nullable Layout kept) {
    Division division =
        divide(task.units(), kept != null ? kept.territories() : recover(currentParts));
    int[] leaves = task.ofObjects(division.leaves());
    return proposal(
        division,
        leaves,
        Renumbering.partOfEachLeaf(
            group, input.local()::migrationSize, leaves, currentParts, targets));
  }

  private boolean isGeometric() {
    return switch (settings.method()) {
      case RCB, RIB, HSFC -> true;
      case GRAPH, BLOCK, CYCLIC, RANDOM -> false;
    };
  }

  private boolean isGraph() {
    return settings.method() == Method.GRAPH;
  }

  private Division divide(Units units, @Nullable Territories kept) {
    if (isGeometric() && units.dimensions() == 0) {
      return new Division(new int[0], null); // No rank has an object.
    }
    return switch (settings.method()) {
      case RCB -> GeometricMethods.alongAxes(units, targets, kept);
      case RIB -> GeometricMethods.byInertia(units, targets, kept);
      case HSFC -> GeometricMethods.alongCurve(units, targets, kept);
      case BLOCK -> SimpleMethods.block(units, targets);
      case CYCLIC -> SimpleMethods.cyclic(units, targets);
      case RANDOM -> SimpleMethods.random(units, targets, settings.seed());
      case GRAPH -> throw new AssertionError("it divides objects, not units");
    };
  }

  /** Finds again the directions that parts were cut in. A curve follows from the points alone. */
  private @Nullable Territories recover(int[] currentParts) {
    if (settings.method() != Method.RCB && settings.method() != Method.RIB) {
      return null;
    }
    return divide(FormerWeights.of(task.units(), task.ofUnits(currentParts), targets), null)
        .territories();
  }

  /** Returns the parts' balance, or null if they break a rule that every result keeps. */
  private @Nullable Balance balanceIfSound(int[] parts) {
    if (!targets.takeAll(group, parts)
        || !task.keepsGroupsTogether(parts)
        || !FixedParts.areKeptBy(input, parts)) {
      return null;
    }
    Balance balance = measure(parts);
    int occupied = balance.parts() - balance.emptyParts();
    return occupied == FixedParts.fillable(task, targets) ? balance : null;
  }

  private Proposal unchanged(int[] currentParts, @Nullable Layout kept, List<String> warnings) {
    Layout layout =
        kept == null ? null : kept.checkedAgainst(task.units(), task.ofUnits(currentParts));
    return new Proposal(group.agree(currentParts::clone), layout, warnings);
  }

  private static int[] rename(int[] leaves, int[] partOfLeaf) {
    for (int object = 0; object < leaves.length; object++) {
      leaves[object] = partOfLeaf[leaves[object]];
    }
    return leaves;
  }

  private Balance measure(int[] parts) {
    return Balance.measure(input, parts, targets, settings.tolerance());
  }

  private Proposal proposal(Division division, int[] leaves, int[] partOfLeaf) {
    Territories territories = division.territories();
    Layout layout =
        territories == null
            ? null
            : new Layout(settings.method().name(), territories, partOfLeaf, true);
    return new Proposal(rename(leaves, partOfLeaf), layout, List.of());
  }

  private Partition result(Proposal proposal, Balance balance, Movement movement) {
    String miss =
        balance.toleranceMet()
            ? null
            : Miss.explain(
                task, targets, balance, settings.tolerance(), settings.method() == Method.CYCLIC);
    return result(proposal, balance, movement, miss);
  }

  private Partition result(
      Proposal proposal, Balance balance, Movement movement, @Nullable String miss) {
    Placement placement = group.agree(() -> Placement.of(input.local(), proposal.parts));
    return new Partition(
        group, placement, balance, miss, proposal.warnings, movement, proposal.layout);
  }
}
