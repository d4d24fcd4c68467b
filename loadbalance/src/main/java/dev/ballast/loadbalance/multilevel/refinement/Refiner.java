package dev.ballast.loadbalance.multilevel.refinement;

import dev.ballast.loadbalance.multilevel.model.Capacities;
import dev.ballast.loadbalance.multilevel.model.Effort;
import dev.ballast.loadbalance.multilevel.model.Graph;
import dev.ballast.loadbalance.multilevel.model.Solution;
import dev.ballast.transport.Internal;

/** Improves the partition of one level: fills empty parts, balances, and lowers the cost. */
@Internal
public record Refiner(Effort effort) {
  /** A sweep that gains less than this part of the cost is the last. */
  private static final int WORTHWHILE = 1000;

  /** Collective: given parts within their limits, never returns worse ones. */
  public Solution refine(Graph graph, Capacities capacities, int[] parts, long seed) {
    Draft draft = new Draft(graph, capacities, parts);
    Rebalancer rebalancer = new Rebalancer(draft);
    EmptyParts.fill(draft);
    rebalancer.balance();
    draft.acceptOverloads();
    new Jet(draft, rebalancer, seed).improve(effort.patience());
    BorderSearch borders = new BorderSearch(draft);
    for (int sweep = 0; sweep < effort.sweeps(); sweep++) {
      long before = draft.cost();
      borders.sweep(effort.thickness());
      if (before - draft.cost() <= before / WORTHWHILE) {
        break;
      }
    }
    return draft.solution(capacities);
  }
}
