package dev.ballast.ordering.dissection;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.DistributedGraph;
import dev.ballast.loadbalance.graph.EdgeWeights;
import dev.ballast.loadbalance.graph.Halo;
import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.loadbalance.multilevel.Anchors;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/**
 * Some of a graph's vertices with the edges among them, on the ranks where they were. It takes time
 * in their edges.
 */
final class PieceGraph {
  private static final long LEFT_OUT = -1;

  private final int[] offsets;
  private final int[] ends;

  /** The edges that lead to other ranks, and the addresses that they reach. */
  private final IntArrayList leaving = new IntArrayList();

  private final LongArrayList reached = new LongArrayList();

  private PieceGraph(WeightedGraph whole, int[] members, Ownership ownership, long[] addresses) {
    offsets = new int[members.length + 1];
    ends = new int[Arrays.stream(members).map(whole::degree).sum()];
    for (int i = 0, entries = 0; i < members.length; i++) {
      for (int edge = whole.offsets()[members[i]]; edge < whole.offsets()[members[i] + 1]; edge++) {
        long address = addresses[whole.ends()[edge]];
        if (address == LEFT_OUT) {
          continue;
        }
        if (!ownership.owns(address)) {
          leaving.add(entries);
          reached.add(address);
        }
        ends[entries++] = ownership.vertex(address);
      }
      offsets[i + 1] = entries;
    }
  }

  /** Collective: returns the graph of these vertices, each anchored to its piece. */
  static WeightedGraph of(WeightedGraph whole, int[] members, int[] pieces) {
    Group group = whole.group();
    Ownership ownership = Ownership.strided(group, members.length);
    long[] addresses = group.agree(() -> new long[whole.span()]);
    Arrays.fill(addresses, LEFT_OUT);
    for (int i = 0; i < members.length; i++) {
      addresses[members[i]] = ownership.address(i);
    }
    whole.halo().update(addresses);
    PieceGraph rows = group.agree(() -> new PieceGraph(whole, members, ownership, addresses));
    int[] ghosts = new int[rows.reached.size()];
    Halo halo = Halo.reaching(ownership, rows.reached.toLongArray(), ghosts);
    for (int i = 0; i < ghosts.length; i++) {
      rows.ends[rows.leaving.getInt(i)] = ghosts[i];
    }
    return new WeightedGraph(
        new DistributedGraph(halo, rows.offsets, rows.ends),
        EdgeWeights.all(1),
        halo.extend(ArrayKind.LONGS.select(whole.keys(), members, 1)),
        whole.weights().select(members),
        new Anchors(true, pieces, new long[members.length]));
  }
}
