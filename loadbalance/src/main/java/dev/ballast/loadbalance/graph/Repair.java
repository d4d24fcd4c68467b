package dev.ballast.loadbalance.graph;

import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes a graph symmetric, by comparing what each vertex lists with what lists it. Where two
 * vertices list each other alike, their entries stay. Otherwise they get one edge, of the greatest
 * weight that either gave. Rows come out in order of id, so the distribution leaves no trace.
 */
final class Repair {
  private final Flaw oneSided =
      new Flaw(
          "added the missing end of %s listed from one end only: for example, id %d lists id %d, which does not list it");
  private final Flaw unevenWeights =
      new Flaw(
          "took the greater weight for %s whose ends give different weights: for example, between ids %d and %d");
  private final Flaw unevenRepeats =
      new Flaw(
          "merged the repeats of %s listed more often from one end than from the other: for example, between ids %d and %d");

  private final boolean weighted;
  private final long[] ids;
  private final Rows listed;
  private final Rows listing;

  private final int[] offsets;
  private final IntArrayList ends;
  private final DoubleArrayList weights;

  private Repair(int size, boolean weighted, long[] ids, Transposition entries) {
    this.weighted = weighted;
    this.ids = ids;
    listed = new Rows(size, weighted, ids, entries::forEachOutgoing);
    listing = new Rows(size, weighted, ids, entries::forEachIncoming);
    offsets = new int[size + 1];
    ends = new IntArrayList(listed.start(size));
    weights = new DoubleArrayList(weighted ? listed.start(size) : 0);
  }

  /** Collective: returns a new graph, with a halo of its own, given one without self-loops. */
  static Neighbourhood of(Neighbourhood graph, long[] ownIds) {
    boolean weighted = graph.weighted();
    Group group = graph.halo().group();
    Transposition entries = new Transposition(graph);
    long[] ids = entries.halo().extend(ownIds);
    Repair repair = group.agree(() -> new Repair(ownIds.length, weighted, ids, entries));
    DistributedGraph edges = group.agree(() -> repair.mergeRows(entries.halo()));
    double[] weights = group.agree(repair.weights::toDoubleArray);
    List<String> warnings =
        Stream.of(repair.oneSided, repair.unevenWeights, repair.unevenRepeats)
            .flatMap(flaw -> flaw.warning(group).stream())
            .toList();
    return new Neighbourhood(edges, weighted, weights, warnings);
  }

  private DistributedGraph mergeRows(Halo halo) {
    for (int vertex = 0; vertex + 1 < offsets.length; vertex++) {
      mergeRow(vertex);
      offsets[vertex + 1] = ends.size();
    }
    return new DistributedGraph(halo, offsets, ends.toIntArray());
  }

  private void mergeRow(int vertex) {
    int out = listed.start(vertex);
    int in = listing.start(vertex);
    int outStop = listed.start(vertex + 1);
    int inStop = listing.start(vertex + 1);
    while (out < outStop || in < inStop) {
      boolean outFirst =
          in == inStop || (out < outStop && ids[listed.end(out)] < ids[listing.end(in)]);
      int end = outFirst ? listed.end(out) : listing.end(in);
      int outs = listed.repeats(vertex, out, end);
      int ins = listing.repeats(vertex, in, end);
      if (outs == ins && weighAlike(out, in, outs)) {
        for (int entry = out; entry < out + outs; entry++) {
          add(end, listed.weight(entry));
        }
      } else {
        add(end, Math.max(greatest(listed, out, outs), greatest(listing, in, ins)));
        note(ids[vertex], ids[end], outs, ins);
      }
      out += outs;
      in += ins;
    }
  }

  private boolean weighAlike(int out, int in, int count) {
    for (int i = 0; i < count; i++) {
      if (listed.weight(out + i) != listing.weight(in + i)) {
        return false;
      }
    }
    return true;
  }

  private static double greatest(Rows rows, int first, int count) {
    return count == 0 ? 0 : rows.weight(first + count - 1);
  }

  private void add(int end, double weight) {
    ends.add(end);
    if (weighted) {
      weights.add(weight);
    }
  }

  /** Both ends see each flaw, and only one counts it. */
  private void note(long id, long otherId, int outs, int ins) {
    if (ins == 0) {
      oneSided.note(id, otherId);
    } else if (outs > 0 && id < otherId) {
      (outs == ins ? unevenWeights : unevenRepeats).note(id, otherId);
    }
  }
}
