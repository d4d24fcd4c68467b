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
  private static final int MOST_SCANNED = 64;
  private static final byte UNUSED = 0;

  private final ElementTable elements;
  private final Buckets byNode;
  private final IntArrayList found = new IntArrayList();

  /** Prepares to search for these parts alone, and to list the elements round these points. */
  public Hosts(ElementTable elements, int nodeCount, ElementTable parts, int[] points) {
    this.elements = elements;
    byte[] fewest = fewestCorners(nodeCount, parts, points);
    int[] offsets = elements.nodes().offsets();
    int[] nodes = elements.nodes().values();
    IntArrayList keys = new IntArrayList();
    IntArrayList rows = new IntArrayList();
    for (int element = 0; element < elements.size(); element++) {
      int touched = 0;
      for (int at = offsets[element]; at < offsets[element + 1]; at++) {
        touched += fewest[nodes[at]] == UNUSED ? 0 : 1;
      }
      // Most elements near a surface touch it with too few nodes to have a face there.
      for (int at = offsets[element]; touched > 0 && at < offsets[element + 1]; at++) {
        if (fewest[nodes[at]] != UNUSED && fewest[nodes[at]] <= touched) {
          keys.add(nodes[at]);
          rows.add(element);
        }
      }
    }
    byNode = Buckets.of(keys.elements(), keys.size(), nodeCount, rows::getInt);
  }

  /** Returns for each node the fewest distinct corners of a part that has it as one. */
  private static byte[] fewestCorners(int nodeCount, ElementTable parts, int[] points) {
    byte[] fewest = new byte[nodeCount];
    int[] nodes = parts.nodes().values();
    for (int part = 0; part < parts.size(); part++) {
      int first = parts.nodes().start(part);
      int end = first + parts.shape(part).corners();
      byte distinct = 0;
      for (int at = first; at < end; at++) {
        int same = first;
        while (nodes[same] != nodes[at]) {
          same++;
        }
        if (same == at) {
          distinct++;
        }
      }
      for (int at = first; at < end; at++) {
        if (fewest[nodes[at]] == UNUSED || distinct < fewest[nodes[at]]) {
          fewest[nodes[at]] = distinct;
        }
      }
    }
    for (int node : points) {
      fewest[node] = 1;
    }
    return fewest;
  }

  /** Returns the elements round each of the points. */
  Buckets byNode() {
    return byNode;
  }

  /** Returns the hosts of a row of other elements, in a list that the next search reuses. */
  public IntArrayList of(ElementTable parts, int part) {
    int[] nodes = parts.nodes().values();
    int first = parts.nodes().start(part);
    int end = first + parts.shape(part).corners();
    int rarest = nodes[first];
    for (int at = first + 1; at < end; at++) {
      rarest = byNode.size(nodes[at]) < byNode.size(rarest) ? nodes[at] : rarest;
    }
    found.clear();
    for (int at = byNode.start(rarest); at < byNode.end(rarest); at++) {
      found.add(byNode.value(at));
    }
    // The corners' lists are in the cache, where the elements themselves are not.
    for (int at = first; at < end; at++) {
      if (nodes[at] != rarest) {
        keepThoseRound(nodes[at]);
      }
    }
    int kept = 0;
    int[] candidates = found.elements();
    for (int at = 0; at < found.size(); at++) {
      if (holds(candidates[at], parts, part)) {
        candidates[kept++] = candidates[at];
      }
    }
    found.size(kept);
    return found;
  }

  /** Both lists ascend. A hub's is searched, so that the time follows the shorter. */
  private void keepThoseRound(int node) {
    int[] candidates = found.elements();
    int[] round = byNode.values();
    int next = byNode.start(node);
    int end = byNode.end(node);
    int kept = 0;
    for (int at = 0; at < found.size(); at++) {
      int element = candidates[at];
      if (end - next > MOST_SCANNED) {
        int place = Arrays.binarySearch(round, next, end, element);
        next = place < 0 ? -place - 1 : place;
      }
      while (next < end && round[next] < element) {
        next++;
      }
      if (next < end && round[next] == element) {
        candidates[kept++] = element;
      }
    }
    found.size(kept);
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
