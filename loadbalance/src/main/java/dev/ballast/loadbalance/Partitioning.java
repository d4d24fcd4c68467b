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
import dev.ballast.loadbalance.quality.Balance;
import dev.ballast.loadbalance.quality.Miss;
import dev.ballast.loadbalance.quality.Movement;
import dev.ballast.loadbalance.rebalance.FormerWeights;
import dev.ballast.loadbalance.rebalance.Layout;
import dev.ballast.loadbalance.rebalance.Placement;
import dev.ballast.loadbalance.rebalance.Renumbering;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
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
    if (!honoursConstraints() && (input.has(Kind.FIXED_PARTS) || settings.connectedParts())) {
      throw new IllegalArgumentException(
          settings.method()
              + " cannot honour "
              + (settings.connectedParts() ? "connectedParts" : "fixedParts")
              + ": only GRAPH can");
    }
  }

  Partition afresh() {
    Division division = divide(task.units(), null);
    int[] partOfLeaf = group.agree(targets::partOfEachLeaf);
    int[] parts = rename(task.ofObjects(division.leaves()), partOfLeaf);
    return result(parts, measure(parts), layout(division, partOfLeaf), Movement.NONE, List.of());
  }

  Partition from(int[] currentParts, @Nullable Layout previous) {
    Layout kept =
        previous != null && previous.fits(settings.method().name(), input.dimensions(), targets)
            ? previous
            : null;
    Balance current = balanceIfSound(currentParts);
    if (current != null && current.toleranceMet()) {
      return unchanged(currentParts, current, kept);
    }
    Division division =
        divide(task.units(), kept != null ? kept.territories() : recover(currentParts));
    int[] leaves = task.ofObjects(division.leaves());
    int[] partOfLeaf =
        Renumbering.partOfEachLeaf(group, input.local(), leaves, currentParts, targets);
    int[] parts = rename(leaves, partOfLeaf);
    Balance balance = measure(parts);
    if (current != null && current.imbalance() <= balance.imbalance()) {
      return unchanged(currentParts, current, kept);
    }
    return result(
        parts,
        balance,
        layout(division, partOfLeaf),
        Movement.measure(input, currentParts, parts),
        List.of());
  }

  private boolean isGeometric() {
    return switch (settings.method()) {
      case RCB, RIB, HSFC -> true;
      case BLOCK, CYCLIC, RANDOM -> false;
    };
  }

  /** Tells whether the method can keep objects in fixed parts, and parts connected. */
  private boolean honoursConstraints() {
    return switch (settings.method()) {
      case RCB, RIB, HSFC, BLOCK, CYCLIC, RANDOM -> false;
    };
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
    boolean allowed = Arrays.stream(parts).allMatch(targets::takesObjects);
    if (group.allReduce(allowed ? 0 : 1, Reduction.MAX) > 0
        || !task.keepsGroupsTogether(parts)
        || !FixedParts.areKeptBy(input, parts)) {
      return null;
    }
    Balance balance = measure(parts);
    int occupied = balance.parts() - balance.emptyParts();
    return occupied == FixedParts.fillable(task, targets) ? balance : null;
  }

  private Partition unchanged(int[] currentParts, Balance balance, @Nullable Layout kept) {
    Layout layout =
        kept == null ? null : kept.checkedAgainst(task.units(), task.ofUnits(currentParts));
    return result(group.agree(currentParts::clone), balance, layout, Movement.NONE, List.of());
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

  private @Nullable Layout layout(Division division, int[] partOfLeaf) {
    Territories territories = division.territories();
    return territories == null
        ? null
        : new Layout(settings.method().name(), territories, partOfLeaf, true);
  }

  private Partition result(
      int[] parts,
      Balance balance,
      @Nullable Layout layout,
      Movement movement,
      List<String> warnings) {
    String miss =
        balance.toleranceMet()
            ? null
            : Miss.explain(
                task, targets, balance, settings.tolerance(), settings.method() == Method.CYCLIC);
    Placement placement = group.agree(() -> Placement.of(input.local(), parts));
    return new Partition(group, placement, balance, miss, warnings, movement, layout);
  }
}
