package dev.ballast.loadbalance.edgecut.twoway;

import dev.ballast.transport.Internal;

/**
 * Improves a bisection by least cuts. While the least cut breaks a limit, vertices of the side that
 * is short are pinned to it, the farthest from the old cut first, and the flow goes on from there.
 * The old cut respects every pin, so the result is never worse. This is the piercing of Hamann and
 * Strasser's FlowCutter (2018), and costs about one maximum flow.
 */
@Internal
public final class BalancedCut {
  /** Each step pins a share of what is missing, so by then little is. */
  private static final int MOST_STEPS = 16;

  /** A step pins this part of the missing weight. The pinned vertices bring others with them. */
  private static final int PINNED_PART = 6;

  /** Denser graphs have no narrow places to find, and their flows are slow. */
  private static final int MOST_EDGES_A_VERTEX = 48;

  private final Bisection bisection;
  private final Bisection.Limits scales;
  private final MaxFlow flow;
  private final long total;

  /** What each side weighs with only the vertices that every least cut gives it. */
  private final long[] sure = new long[2];

  private BalancedCut(Bisection bisection) {
    this.bisection = bisection;
    scales = bisection.scales;
    flow = new MaxFlow(bisection);
    total = bisection.loads[0] + bisection.loads[1];
  }

  /**
   * Lowers the cost or else the tilt, within the limits, or changes nothing.
   *
   * @param bisection with its vertices in order of distance from the cut, and its rows sorted
   */
  public static void improve(Bisection bisection) {
    if (bisection.offsets[bisection.size()] <= (long) MOST_EDGES_A_VERTEX * bisection.size()) {
      new BalancedCut(bisection).search();
    }
  }

  private void search() {
    long cost = bisection.cost();
    for (int step = 0; step < MOST_STEPS; step++) {
      long least = flow.maximise(cost);
      weigh();
      // The two extreme least cuts give all the free vertices to one side.
      boolean fits0 = scales.excess(total - sure[1], sure[1]) == 0;
      boolean fits1 = scales.excess(sure[0], total - sure[0]) == 0;
      long imbalance0 = scales.imbalance(total - sure[1], sure[1]);
      long imbalance1 = scales.imbalance(sure[0], total - sure[0]);
      if (fits0 || fits1) {
        int taker = fits0 && (!fits1 || imbalance0 <= imbalance1) ? 0 : 1;
        if (least < cost || (taker == 0 ? imbalance0 : imbalance1) < bisection.imbalance()) {
          adopt(taker);
        }
        return;
      }
      if (least >= cost || !pinMore()) {
        return;
      }
    }
  }

  private void weigh() {
    System.arraycopy(scales.outside(), 0, sure, 0, 2);
    for (int vertex = 0; vertex < bisection.size(); vertex++) {
      if (flow.tree(vertex) != MaxFlow.FREE) {
        sure[flow.tree(vertex)] += bisection.weights[vertex];
      }
    }
  }

  private void adopt(int takerOfTheFree) {
    for (int vertex = 0; vertex < bisection.size(); vertex++) {
      int tree = flow.tree(vertex);
      bisection.put(vertex, tree == MaxFlow.FREE ? takerOfTheFree : tree);
    }
  }

  /** Pins free vertices where those can be enough, since they leave the cut as cheap as it was. */
  private boolean pinMore() {
    long[] limits = scales.limits();
    int side = limits[0] - sure[0] >= limits[1] - sure[1] ? 0 : 1;
    int other = 1 - side;
    long over = sure[other] - limits[other];

    return (over <= 0
            && pin(side, MaxFlow.FREE, (total - sure[side] - limits[other]) / PINNED_PART))
        || pin(side, other, over / PINNED_PART);
  }

  private boolean pin(int side, int fromTree, long weight) {
    boolean pinned = false;
    for (int vertex = bisection.size() - 1; vertex >= 0 && (weight > 0 || !pinned); vertex--) {
      if (bisection.sides[vertex] == side && flow.tree(vertex) == fromTree) {
        flow.pin(vertex, side);
        weight -= bisection.weights[vertex];
        pinned = true;
      }
    }
    return pinned;
  }
}
