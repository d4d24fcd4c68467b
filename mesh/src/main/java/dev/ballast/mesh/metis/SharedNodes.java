package dev.ballast.mesh.metis;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.input.Runs;
import dev.ballast.mesh.table.IdIndex;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.Reduction;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the neighbours of elements that have no shape and list their nodes in any order, from the
 * nodes that they share. The time for an element is linear in those that touch it.
 */
final class SharedNodes {
  private static final int SAMPLES = 1000;

  /** A face of a higher-order solid has at least this many nodes, and its edges have fewer. */
  private static final int CURVED_FACE_NODES = 6;

  /** No standard element has this many nodes. One that has more meets all that it touches. */
  private static final int MAX_MASK_BITS = 256;

  private final Ownership run;
  private final Lists<int[]> nodes;

  /** Of this rank's elements, and then of the others that touch them. */
  private final long[] ids;

  private final Buckets elementsByNode;

  /** The elements that touch the one last visited, and how many nodes each shares with it. */
  private final IntArrayList touching = new IntArrayList();

  private final int[] shared;

  /** For each of those that touch, in their order, a bit for each node that it shares. */
  private long[] masks = {};

  private int maskWords;
  private final int[] placeInTouching;

  /** The places of those whose shared nodes no other's include, each such set once. */
  private final IntArrayList widest = new IntArrayList();

  /** A bit for each node that is in one of those sets, beside another. */
  private final long[] inWiderSet = new long[MAX_MASK_BITS / Long.SIZE];

  /**
   * Takes the distinct nodes of this rank's elements, numbered from 0, and the ids of all elements
   * round each of those, ascending.
   */
  SharedNodes(Ownership run, Lists<int[]> nodes, Lists<long[]> ofNodes) {
    this.run = run;
    this.nodes = nodes;
    ids = IdIndex.distinct(ArrayKind.LONGS.concat(List.of(Runs.ids(run), ofNodes.values())));
    elementsByNode = new Buckets(ofNodes.offsets(), IdIndex.of(ids).findAll(ofNodes.values()));
    shared = new int[ids.length];
    placeInTouching = new int[ids.length];
  }

  /** Collective: returns each element's neighbours, ascending. */
  Lists<long[]> dualGraph(Adjacency adjacency) {
    int least = adjacency == Adjacency.CONFORMING ? faceNodes() : 1;
    Lists<long[]> rows =
        Runs.byRow(run, run.group().agree(() -> entries(adjacency == Adjacency.FACE, least)), 2);
    return run.group().agree(() -> Runs.distinct(rows));
  }

  /**
   * Returns each element with each of its neighbours. A beam's end is a face to the beam alone, so
   * faces are listed from their other end too.
   */
  private long[] entries(boolean byFaces, int leastShared) {
    LongArrayList entries = new LongArrayList();
    for (int element = 0; element < run.size(); element++) {
      visit(element);
      if (byFaces) {
        findWidest(nodes.size(element));
      }
      for (int at = 0; at < touching.size(); at++) {
        int other = touching.getInt(at);
        if (shared[other] >= leastShared && !isOutdone(at)) {
          Rows.arrayLength(entries.size() + 4L);
          entries.add(ids[element]);
          entries.add(ids[other]);
          if (byFaces) {
            entries.add(ids[other]);
            entries.add(ids[element]);
          }
        }
      }
    }
    return entries.toLongArray();
  }

  /**
   * What two elements share at an edge or a corner, a face neighbour shares too, and more. So the
   * faces are the sets of shared nodes that no other includes, whatever the shapes and orders. An
   * element that has all of this one's nodes tells nothing of its faces.
   */
  private void findWidest(int size) {
    widest.clear();
    Arrays.fill(inWiderSet, 0);
    for (int at = 0; at < touching.size() && size <= MAX_MASK_BITS; at++) {
      int count = shared[touching.getInt(at)];
      if (count > 1 && count < size && !isWithinWidest(at, 0)) {
        for (int word = 0; word < maskWords; word++) {
          inWiderSet[word] |= masks[maskWords * at + word];
        }
        int kept = 0;
        for (int other = 0; other < widest.size(); other++) {
          if (!includes(at, widest.getInt(other))) {
            widest.set(kept++, widest.getInt(other));
          }
        }
        widest.size(kept);
        widest.add(at);
      }
    }
  }

  /** Most elements that touch share one node, and need no search. */
  private boolean isOutdone(int at) {
    if (shared[touching.getInt(at)] > 1) {
      return isWithinWidest(at, 1);
    }
    long covered = 0;
    for (int word = 0; word < maskWords; word++) {
      covered |= inWiderSet[word] & masks[maskWords * at + word];
    }
    return covered != 0;
  }

  /** Tells whether one of the widest sets has all these shared nodes, and at least so many more. */
  private boolean isWithinWidest(int at, int more) {
    for (int other = 0; other < widest.size(); other++) {
      int wide = widest.getInt(other);
      if (shared[touching.getInt(wide)] >= shared[touching.getInt(at)] + more
          && includes(wide, at)) {
        return true;
      }
    }
    return false;
  }

  private boolean includes(int wide, int narrow) {
    for (int word = 0; word < maskWords; word++) {
      if ((masks[maskWords * narrow + word] & ~masks[maskWords * wide + word]) != 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * Collective: returns how many shared nodes make a face, if all elements are alike. Four nodes
   * may be a tetrahedron or a quadrilateral, so this goes by the most that a typical element shares
   * with another: the median, which a few folded or repeated elements do not move.
   */
  private int faceNodes() {
    IntArrayList closest = new IntArrayList();
    long step = 1 + run.total() / SAMPLES;
    for (int element = (int) Math.floorMod(-run.address(0), step);
        element < run.size();
        element += (int) step) {
      visit(element);
      touching.intStream().map(other -> shared[other]).max().ifPresent(closest::add);
    }
    int[] all = run.group().allGather(closest.toIntArray());
    Arrays.sort(all);
    int typical = all.length == 0 ? 0 : all[all.length / 2];
    if (typical >= CURVED_FACE_NODES) {
      return CURVED_FACE_NODES;
    }
    boolean lines = run.group().allReduce(nodes.values().length, Reduction.SUM) <= 2 * run.total();
    return typical >= 3 ? 3 : lines ? 1 : 2;
  }

  private void visit(int element) {
    for (int at = 0; at < touching.size(); at++) {
      shared[touching.getInt(at)] = 0;
    }
    Arrays.fill(masks, 0, maskWords * touching.size(), 0);
    touching.clear();
    int size = nodes.size(element);
    maskWords = size > MAX_MASK_BITS ? 0 : (size + Long.SIZE - 1) / Long.SIZE;
    for (int position = 0; position < size; position++) {
      int node = nodes.values()[nodes.start(element) + position];
      for (int at = elementsByNode.start(node); at < elementsByNode.end(node); at++) {
        if (elementsByNode.value(at) != element) {
          share(elementsByNode.value(at), position);
        }
      }
    }
  }

  private void share(int other, int position) {
    if (shared[other]++ == 0) {
      placeInTouching[other] = touching.size();
      touching.add(other);
      masks = LongArrays.grow(masks, maskWords * touching.size());
    }
    if (maskWords > 0) {
      masks[maskWords * placeInTouching[other] + position / Long.SIZE] |= 1L << position;
    }
  }
}
