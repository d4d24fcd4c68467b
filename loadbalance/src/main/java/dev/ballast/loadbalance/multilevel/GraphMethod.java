package dev.ballast.loadbalance.multilevel;

import dev.ballast.loadbalance.graph.Neighbourhood;
import dev.ballast.loadbalance.input.Kind;
import dev.ballast.loadbalance.input.Task;
import dev.ballast.loadbalance.multilevel.coarsening.Contraction;
import dev.ballast.loadbalance.multilevel.initial.FirstParts;
import dev.ballast.loadbalance.multilevel.model.Capacities;
import dev.ballast.loadbalance.multilevel.model.Effort;
import dev.ballast.loadbalance.multilevel.model.Graph;
import dev.ballast.transport.Reduction;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a workload enters the graph method, and its parts come out. */
public final class GraphMethod {
  private GraphMethod() {}

  /** The leaf of each of this rank's objects, and what the user should be told. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Result(int[] leaves, List<String> warnings) {}

  /**
   * Collective: runs the method.
   *
   * @param currentParts null to partition afresh; otherwise leaving them has a cost
   */
  public static Result run(Task task, GraphOptions options, int @Nullable [] currentParts) {
    try (Neighbourhood neighbourhood = Neighbourhood.of(task.input())) {
      Graph objects = FinestGraph.of(task, neighbourhood, options, currentParts);
      List<String> warnings = neighbourhood.warnings();
      boolean migrating = currentParts != null;
      if (!task.input().has(Kind.GROUPS)) {
        return new Result(divide(objects, options, migrating), warnings);
      }
      try (Contraction units =
          Contraction.of(objects, task.overGroups(Reduction.MIN, objects.halo()::address))) {
        return new Result(units.project(divide(units.coarse(), options, migrating)), warnings);
      }
    }
  }

  private static int[] divide(Graph graph, GraphOptions options, boolean migrating) {
    long total = graph.group().allReduce(Arrays.stream(graph.weights()).sum(), Reduction.SUM);
    if (total == 0) {
      return new int[0];
    }
    Capacities capacities = Capacities.of(total, options.targets(), options.tolerance());
    Effort effort = options.effort();
    FirstParts firstParts = new FirstParts(options.targets(), migrating, effort.tries());
    return new Multilevel(graph, capacities, effort, firstParts).solve(options.seed()).parts();
  }
}
