package dev.ballast.loadbalance.edgecut.refinement;

import dev.ballast.loadbalance.edgecut.model.WeightedGraph;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Finds the vertices near the borders of a pairing's pairs, layer by layer on both sides. */
final class Bands {
  /** A band goes to one rank, so its size must not follow the graph's. */
  private static final long MOST_VERTICES_A_SIDE = 1 << 16;

  /** What stays outside the band holds the part in its place. */
  private static final double MOST_OF_A_PART = 0.35;

  /** Beyond so many vertices, a border with a quarter of its part on it is no surface to smooth. */
  private static final long ALWAYS_THIN = 128;

  private final PartitionedGraph partition;
  private final WeightedGraph graph;

  /** Of the vertices and ghosts: from 1 at the border, and 0 outside the bands. */
  private final byte[] layers;

  /** This rank's vertices in the bands. */
  private final IntArrayList members = new IntArrayList();

  private final IntArrayList ghosts = new IntArrayList();

  /** The weight of each part's side of its band, then its vertices. */
  private final long[] sizes;

  /** How many vertices each side may grow to; 0 once it has stopped. */
  private final long[] allowances;

  private IntArrayList candidates = new IntArrayList();
  private int reachingPart;
  private byte layer;

  Bands(PartitionedGraph partition) {
    this.partition = partition;
    this.graph = partition.graph;
    layers = new byte[graph.span()];
    sizes = new long[2 * partition.loads.parts()];
    allowances = new long[partition.loads.parts()];
  }

  int layer(int vertex) {
    return layers[vertex];
  }

  IntArrayList members() {
    return members;
  }

  long weight(int part) {
    return sizes[part];
  }

  long vertices(int part) {
    return sizes[partition.loads.parts() + part];
  }

  /**
   * Collective: replaces the bands with those of another pairing.
   *
   * @param thickness how many times its first layer a side may hold, at most 127
   */
  void grow(Pairing pairing, int thickness) {
    members.forEach((int vertex) -> layers[vertex] = 0);
    ghosts.forEach((int ghost) -> layers[ghost] = 0);
    members.clear();
    ghosts.clear();
    Arrays.fill(sizes, 0);
    Arrays.setAll(
        allowances,
        part ->
            pairing.partners()[part] == PartitionedGraph.NO_PART
                ? 0
                : Math.min(
                    MOST_VERTICES_A_SIDE,
                    Math.max(ALWAYS_THIN, partition.loads.vertices(part) / 4)));
    layer = 1;
    for (int i = 0; i < pairing.seeds().size(); i++) {
      int seed = pairing.seeds().getInt(i);
      reachingPart = partition.parts[seed];
      consider(seed);
    }
    IntArrayList front = admit();
    Arrays.setAll(allowances, part -> Math.min(MOST_VERTICES_A_SIDE, thickness * vertices(part)));
    IntConsumer consider = this::consider;
    for (layer = 2;
        layer <= thickness && Arrays.stream(allowances).anyMatch(most -> most > 0);
        layer++) {
      for (int i = 0; i < front.size(); i++) {
        reachingPart = partition.parts[front.getInt(i)];
        partition.reverseEdges.forEachOwnNeighbour(front.getInt(i), consider);
      }
      front = admit();
    }
  }

  private void consider(int vertex) {
    if (layers[vertex] == 0
        && partition.parts[vertex] == reachingPart
        && allowances[reachingPart] > 0
        && !graph.anchors().isFixed(vertex)) {
      layers[vertex] = layer;
      candidates.add(vertex);
    }
  }

  /** Collective: each side takes its whole layer or stops. Returns the new vertices and ghosts. */
  private IntArrayList admit() {
    long[] added = measureCandidates();
    graph.group().allReduce(Region.of(added), Reduction.SUM);
    decide(added);
    IntArrayList front = admitted();
    members.addAll(front);
    int known = ghosts.size();
    partition.ghostUpdates.publish(
        front,
        vertex -> 0,
        vertex -> 0,
        (ghost, label, value) -> {
          layers[ghost] = layer;
          ghosts.add(ghost);
        });
    front.addElements(front.size(), ghosts.elements(), known, ghosts.size() - known);
    return front;
  }

  private long[] measureCandidates() {
    long[] added = new long[sizes.length];
    for (int i = 0; i < candidates.size(); i++) {
      int vertex = candidates.getInt(i);
      added[partition.parts[vertex]] += graph.weight(vertex);
      added[partition.loads.parts() + partition.parts[vertex]]++;
    }
    return added;
  }

  private void decide(long[] added) {
    int parts = partition.loads.parts();

    for (int part = 0; part < parts; part++) {
      boolean tooHeavy =
          layer > 1
              && (double) (weight(part) + added[part])
                  > MOST_OF_A_PART * (double) partition.loads.load(part);
      if (tooHeavy
          || added[parts + part] == 0
          || vertices(part) + added[parts + part] > allowances[part]) {
        allowances[part] = 0;
      } else {
        sizes[part] += added[part];
        sizes[parts + part] += added[parts + part];
      }
    }
  }

  private IntArrayList admitted() {
    IntArrayList front = new IntArrayList(2 * candidates.size());
    for (int i = 0; i < candidates.size(); i++) {
      int vertex = candidates.getInt(i);
      if (allowances[partition.parts[vertex]] > 0) {
        front.add(vertex);
      } else {
        layers[vertex] = 0;
      }
    }
    candidates.clear();
    return front;
  }
}
