package dev.ballast.loadbalance.multilevel;

import dev.ballast.loadbalance.graph.Neighbourhood;
import dev.ballast.loadbalance.input.Kind;
import dev.ballast.loadbalance.input.Task;
import dev.ballast.loadbalance.multilevel.coarsening.Contraction;
import dev.ballast.loadbalance.multilevel.connection.Connector;
import dev.ballast.loadbalance.multilevel.initial.FirstParts;
import dev.ballast.loadbalance.multilevel.model.Capacities;
import dev.ballast.loadbalance.multilevel.model.Effort;
import dev.ballast.loadbalance.multilevel.model.Graph;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a workload enters the graph method, and its parts come out. */
@Internal
public final class GraphMethod {
  private GraphMethod() {}

  /** The leaf of each of this rank's objects, and what the user should be told. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Result(int[] leaves, List<String> warnings) {}

  /**
   * Collective: runs the method.
   *
   * @param currentParts null to partition afresh; otherwise leaving them has a cost
   * @param keepable whether the current parts keep every rule, balance and connection aside
   */
  public static Result run(
      Task task, GraphOptions options, int @Nullable [] currentParts, boolean keepable) {
    try (Neighbourhood neighbourhood = Neighbourhood.of(task.input())) {
      Graph objects = FinestGraph.of(task, neighbourhood, options, currentParts);
      boolean migrating = currentParts != null;
      if (!task.input().has(Kind.GROUPS)) {
        Result result = divide(objects, options, migrating, keepable);
        return new Result(result.leaves, warnings(neighbourhood, result));
      }
      try (Contraction units =
          Contraction.of(objects, task.overGroups(Reduction.MIN, objects.halo()::address))) {
        Result result = divide(units.coarse(), options, migrating, keepable);
        return new Result(units.project(result.leaves), warnings(neighbourhood, result));
      }
    }
  }

  private static List<String> warnings(Neighbourhood neighbourhood, Result result) {
    return Stream.concat(neighbourhood.warnings().stream(), result.warnings.stream()).toList();
  }

  private static Result divide(
      Graph graph, GraphOptions options, boolean migrating, boolean keepable) {
    long total = graph.group().allReduce(Arrays.stream(graph.weights()).sum(), Reduction.SUM);
    if (total == 0) {
      return new Result(new int[0], List.of());
    }
    Capacities capacities = Capacities.of(total, options.targets(), options.tolerance());
    Effort effort = options.effort();
    FirstParts firstParts = new FirstParts(options.targets(), migrating, effort.tries());
    Supplier<int[]> method =
        () -> new Multilevel(graph, capacities, effort, firstParts).solve(options.seed()).parts();
    if (!options.connectedParts()) {
      return new Result(method.get(), List.of());
    }
    Connector connector =
        new Connector(
            graph, capacities, options.targets(), options.tolerance(), effort, options.seed());
    Connector.Result connected =
        keepable
            ? connector.reconnect(graph.anchors().parts(), method)
            : connector.connect(method.get());
    return new Result(connected.parts(), connected.warnings());
  }
}
