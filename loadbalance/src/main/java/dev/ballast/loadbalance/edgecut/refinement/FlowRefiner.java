package dev.ballast.loadbalance.edgecut.refinement;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.edgecut.twoway.BalancedCut;
import dev.ballast.loadbalance.edgecut.twoway.Bisection;
import dev.ballast.loadbalance.edgecut.twoway.FiducciaMattheyses;
import dev.ballast.loadbalance.graph.InducedSubgraphs;
import dev.ballast.loadbalance.graph.Subgraph;
import dev.ballast.loadbalance.graph.X;
import dev.ballast.loadbalance.multilevel.PartLoads;
import dev.ballast.loadbalance.multilevel.Score;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Redraws the border between each two parts as a whole, which finds what moves of single vertices
 * cannot (Sanders and Schulz, 2011). The band around a border goes to one rank, and that looks for
 * a better cut through it. All bands are searched at once, each with a share of its parts' room,
 * and the result is kept only if it is better as a whole.
 */
final class FlowRefiner {
  private static final double OVERBOOKING = X.d("over", 3);

  private final PartitionedGraph partition;
  private final PartLoads loads;
  private final Rebalancer rebalancer;
  private final Bands bands;

  FlowRefiner(PartitionedGraph partition, Rebalancer rebalancer) {
    this.partition = partition;
    this.rebalancer = rebalancer;
    loads = partition.loads;
    bands = new Bands(partition);
  }

  /** Collective: searches each border once. */
  void sweep(int thickness, long seed) {
    bands.grow(thickness, seed);
    X.t("band");
    IntArrayList members = bands.members();
    WeightedGraph graph = partition.graph;
    InducedSubgraphs arrived =
        new InducedSubgraphs(graph.topology(), graph.edgeWeights(), members, bands, 1);
    for (long band : arrived.blocks()) {
      loads.watch(Bands.first(band));
      loads.watch(Bands.second(band));
    }
    loads.settle(0);
    long[] sizes = bands.sizes();
    X.t("ship");
    int[] parts = arrived.label(band -> redraw(band, sizes));
    X.t("flow");
    IntArrayList movers = new IntArrayList();
    for (int i = 0; i < parts.length; i++) {
      if (parts[i] != partition.parts[members.getInt(i)]) {
        movers.add(members.getInt(i));
      }
    }
    Score before = partition.score();
    partition.keep();
    partition.move(movers, bands::partner);
    long mid = partition.cost();
    rebalancer.balanceBriefly();
    X.log(
        "   flow "
            + 1.0 * mid / before.cost()
            + " "
            + 1.0 * partition.cost() / before.cost()
            + " ex "
            + loads.excess());
    if (loads.excess() > 0 || before.beats(partition.score())) {
      partition.revert();
    }
    X.t("fbal");
  }

  /** Returns the new part of each vertex. */
  private int[] redraw(Subgraph band, long[] sizes) {
    X.t("asm");
    int[] pair = {Bands.first(band.block()), Bands.second(band.block())};
    long[] sides = band.fields()[Bands.SIDE];
    long[] weights = band.fields()[Bands.WEIGHT];
    long[] held = new long[2];
    double[] shares = new double[2];
    for (int vertex = 0; vertex < band.size(); vertex++) {
      int side = (int) sides[vertex];
      held[side] += weights[vertex];
      shares[side] += OVERBOOKING / (double) sizes[pair[side]];
    }
    long[] targets = new long[2];
    long[] limits = new long[2];
    for (int side = 0; side < 2; side++) {
      int part = pair[side];
      double share = Math.min(1, shares[side]);
      targets[side] =
          held[side]
              + (long) (share / OVERBOOKING * (double) (loads.target(part) - loads.load(part)));
      limits[side] =
          held[side]
              + Math.max(
                  0,
                  (long)
                      Math.min(
                          share
                              * (double)
                                  (loads.room(part)
                                      + X.d("extra", 0) * (loads.limit(part) - loads.target(part))),
                          Math.min(1, shares[1 - side]) * (double) loads.spare(pair[1 - side])));
    }
    Bisection bisection =
        new Bisection(
            band.offsets(),
            band.ends(),
            band.edgeWeights(),
            weights,
            band.fields()[Bands.BIAS],
            new Bisection.Limits(new long[2], targets, limits));
    for (int vertex = 0; vertex < band.size(); vertex++) {
      bisection.put(vertex, (int) sides[vertex]);
    }
    if (FLOW) BalancedCut.improve(bisection);
    X.t("flow");
    if (FM) new FiducciaMattheyses(bisection).improve();
    int[] parts = new int[band.size()];
    Arrays.setAll(parts, vertex -> pair[bisection.side(vertex)]);
    X.t("fm");
    return parts;
  }

  static final boolean FLOW = X.i("flow", 1) > 0, FM = X.i("fm", 1) > 0;
}
