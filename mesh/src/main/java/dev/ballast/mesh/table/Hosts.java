package dev.ballast.mesh.table;

import dev.ballast.plan.columns.Buckets;
import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Finds the <em>hosts</em> of a face, an edge or a point: the elements of higher dimension that it
 * is a part of. A search takes time in the elements round one of its corners.
 */
@Internal
public final class Hosts {
  private final ElementTable elements;
  private final Buckets byNode;
  private final IntArrayList found = new IntArrayList();

  /** Prepares to search at the given nodes alone. */
  public Hosts(ElementTable elements, int nodeCount, int[] searched) {
    this.elements = elements;
    boolean[] wanted = new boolean[nodeCount];
    Arrays.stream(searched).forEach(node -> wanted[node] = true);
    int[] nodes = elements.nodes().values().clone();
    Arrays.setAll(nodes, at -> wanted[nodes[at]] ? nodes[at] : -1);
    byNode = Buckets.transposing(elements.nodes().offsets(), nodes, elements.size(), nodeCount);
  }

  /** Returns the elements round each of the searched nodes. */
  Buckets byNode() {
    return byNode;
  }

  /** Returns the hosts of a row of other elements, in a list that the next search reuses. */
  public IntArrayList of(ElementTable parts, int part) {
    int rarest = parts.node(part, 0);
    for (int corner = 1; corner < parts.shape(part).corners(); corner++) {
      int node = parts.node(part, corner);
      rarest = byNode.size(node) < byNode.size(rarest) ? node : rarest;
    }
    found.clear();
    for (int at = byNode.start(rarest); at < byNode.end(rarest); at++) {
      if (holds(byNode.value(at), parts, part)) {
        found.add(byNode.value(at));
      }
    }
    return found;
  }

  /** Returns the side of a host that has just the part's corners, or -1. */
  int sideOf(int host, ElementTable parts, int part) {
    int[][] sides = elements.shape(host).sides();
    if (parts.shape(part).dimension() == elements.shape(host).dimension() - 1) {
      for (int side = 0; side < sides.length; side++) {
        if (liesIn(host, sides[side], parts, part) && fills(host, sides[side], parts, part)) {
          return side;
        }
      }
    }
    return -1;
  }

  private boolean holds(int element, ElementTable parts, int part) {
    int dimension = parts.shape(part).dimension();
    if (dimension >= elements.shape(element).dimension()) {
      return false;
    }
    if (dimension == 0) {
      return true;
    }
    for (int[] side : elements.shape(element).sides()) {
      if (dimension == 1
          ? hasEdge(element, side, parts.node(part, 0), parts.node(part, 1))
          : liesIn(element, side, parts, part)) {
        return true;
      }
    }
    return false;
  }

  /** A diagonal is no edge: a line there is a brace. */
  private boolean hasEdge(int element, int[] side, int from, int to) {
    int previous = elements.node(element, side[side.length - 1]);
    for (int position : side) {
      int node = elements.node(element, position);
      if ((previous == from && node == to) || (previous == to && node == from)) {
        return true;
      }
      previous = node;
    }
    return false;
  }

  private boolean liesIn(int element, int[] side, ElementTable parts, int part) {
    for (int corner = 0; corner < parts.shape(part).corners(); corner++) {
      boolean present = false;
      for (int position : side) {
        present |= elements.node(element, position) == parts.node(part, corner);
      }
      if (!present) {
        return false;
      }
    }
    return true;
  }

  private boolean fills(int element, int[] side, ElementTable parts, int part) {
    for (int position : side) {
      if (parts.positionOf(elements.node(element, position), part, parts.shape(part).corners())
          < 0) {
        return false;
      }
    }
    return true;
  }
}
