package dev.ballast.mesh.io;

import dev.ballast.mesh.ObjectSet;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Finds the neighbours of elements that have no shape and list their nodes in any order, by
 * counting the nodes that they share.
 */
final class SharedNodes {
  private static final int SAMPLES = 1000;

  /** A face of a higher-order solid has at least this many nodes, and its edges have fewer. */
  private static final int CURVED_FACE_NODES = 6;

  private final IntArrayList offsets;
  private final IntArrayList nodes;
  private final int elements;
  private final Buckets elementsByNode;

  /** The elements that touch the one last visited, and how many nodes each shares with it. */
  private final IntArrayList touching = new IntArrayList();

  private final int[] shared;

  /** Takes each element's distinct nodes, numbered from 0, as compressed rows. */
  SharedNodes(IntArrayList offsets, IntArrayList nodes, int nodeCount) {
    this.offsets = offsets;
    this.nodes = nodes;
    elements = offsets.size() - 1;
    int[] owners = new int[nodes.size()];
    for (int element = 0; element < elements; element++) {
      Arrays.fill(owners, offsets.getInt(element), offsets.getInt(element + 1), element);
    }
    elementsByNode = Buckets.of(nodes, nodeCount, at -> owners[at]);
    shared = new int[elements];
  }

  ObjectSet dualGraph(TextScanner text, DoubleArrayList[] weights) throws FileFormatException {
    int faceNodes = faceNodes();
    int[] rows = new int[elements + 1];
    IntArrayList neighbours = new IntArrayList();
    for (int element = 0; element < elements; element++) {
      visit(element);
      for (int at = 0; at < touching.size(); at++) {
        if (shared[touching.getInt(at)] >= faceNodes) {
          Limits.requireBelow(text, neighbours.size() / 2, Limits.MAX_EDGES, "edges");
          neighbours.add(touching.getInt(at));
        }
      }
      rows[element + 1] = neighbours.size();
      Arrays.sort(neighbours.elements(), rows[element], rows[element + 1]);
    }
    return FileObjects.graph(rows, neighbours, weights).build();
  }

  /**
   * Returns how many shared nodes make a face. Four nodes may be a tetrahedron or a quadrilateral,
   * so this goes by the most that a typical element shares with another: the median, which a few
   * folded or repeated elements do not move.
   */
  private int faceNodes() {
    IntArrayList closest = new IntArrayList();
    for (int element = 0; element < elements; element += 1 + elements / SAMPLES) {
      visit(element);
      touching.intStream().map(other -> shared[other]).max().ifPresent(closest::add);
    }
    closest.sort(null);
    int typical = closest.isEmpty() ? 0 : closest.getInt(closest.size() / 2);
    if (typical >= CURVED_FACE_NODES) {
      return CURVED_FACE_NODES;
    }
    boolean lines = nodes.size() <= 2L * elements;
    return typical >= 3 ? 3 : lines ? 1 : 2;
  }

  private void visit(int element) {
    for (int at = 0; at < touching.size(); at++) {
      shared[touching.getInt(at)] = 0;
    }
    touching.clear();
    for (int position = offsets.getInt(element);
        position < offsets.getInt(element + 1);
        position++) {
      int node = nodes.getInt(position);
      for (int at = elementsByNode.start(node); at < elementsByNode.end(node); at++) {
        int other = elementsByNode.values()[at];
        if (other != element && shared[other]++ == 0) {
          touching.add(other);
        }
      }
    }
  }
}
