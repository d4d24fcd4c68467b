package dev.ballast.loadbalance.edgecut.refinement;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.loadbalance.graph.Hashes;
import dev.ballast.loadbalance.multilevel.Anchors;
import java.util.function.IntPredicate;

/** How strongly one vertex at a time is joined to each part. */
final class PartConnections {
  private final WeightedGraph graph;
  private final int[] parts;
  private final long[] weights;
  private final int[] others;
  private int count;
  private int vertex;
  private long own;
  private long all;

  PartConnections(PartitionedGraph partition) {
    graph = partition.graph;
    parts = partition.parts;
    weights = new long[partition.loads.parts()];
    others = new int[partition.loads.parts() + 1];
  }

  /** Turns to another vertex. */
  void scan(int next) {
    while (count > 0) {
      weights[others[--count]] = 0;
    }
    vertex = next;
    all = 0;
    int home = parts[next];
    int[] ends = graph.ends();
    for (int edge = graph.offsets()[next], last = graph.offsets()[next + 1]; edge < last; edge++) {
      int part = parts[ends[edge]];
      long weight = graph.edgeWeight(edge);
      all += weight;
      others[count] = part;
      // Whether a part is new is a coin toss, so masks stand in for a branch.
      count += (int) ((weights[part] - 1) >>> 63) & -(part ^ home) >>> 31;
      weights[part] += weight;
    }
    own = weights[home];
    weights[home] = 0;
  }

  /** Returns the number of other parts that the vertex touches. */
  int count() {
    return count;
  }

  int part(int index) {
    return others[index];
  }

  /** Returns the weight of the edges into the vertex's own part. */
  long own() {
    return own;
  }

  /** Returns the weight of all the vertex's edges. */
  long all() {
    return all;
  }

  /** Returns by how much the cost falls if the vertex, which is not fixed, goes to another part. */
  long gain(int part) {
    Anchors anchors = graph.anchors();
    return weights[part] - own + anchors.cost(vertex, parts[vertex]) - anchors.cost(vertex, part);
  }

  /** Returns the touched part with the greatest gain. There must be one. */
  int best() {
    int best = others[0];
    for (int i = 1; i < count; i++) {
      best = beats(others[i], best) ? others[i] : best;
    }
    return best;
  }

  /** Returns the allowed part, among those touched, with the greatest gain; or none. */
  int best(IntPredicate allowed) {
    int best = PartitionedGraph.NO_PART;
    for (int i = 0; i < count; i++) {
      int part = others[i];
      if (allowed.test(part) && (best == PartitionedGraph.NO_PART || beats(part, best))) {
        best = part;
      }
    }
    return best;
  }

  private boolean beats(int part, int other) {
    long lead = gain(part) - gain(other);
    long key = graph.keys()[vertex];
    return lead != 0 ? lead > 0 : Hashes.of(key, part) < Hashes.of(key, other);
  }
}
