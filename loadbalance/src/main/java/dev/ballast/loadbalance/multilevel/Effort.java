package dev.ballast.loadbalance.multilevel;
import dev.ballast.loadbalance.graph.X;

import dev.ballast.transport.Internal;

/**
 * How hard each phase tries. None of it depends on the number of ranks, or the parts would.
 *
 * @param trials of the gathered graph, each coarsened, split and refined in its own way
 * @param tries of each bisection within a trial
 * @param patience the rounds of single moves that may pass without a real gain
 * @param sweeps over the borders, on each level
 * @param thickness the layers of vertices on each side of a border that a sweep looks through
 * @param refinesEveryLevel if not, a large graph is refined on every other level only
 */
@Internal
public record Effort(
    int trials, int tries, int patience, int sweeps, int thickness, boolean refinesEveryLevel) {
  public static final Effort DEFAULT = new Effort(X.i("trials",4), X.i("tries",2), X.i("pat",12), X.i("sweeps",1), X.i("thick",2), X.i("every",1) > 0);
  public static final Effort STRONG = new Effort(12, 3, 6, 2, 7, true);
}
