package dev.ballast.mesh.table;

import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.Internal;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Some elements and their nodes. Nothing writes to its arrays.
 *
 * @param mixed whether the elements may differ in dimension
 */
@Internal
public record MeshTable(ElementTable elements, NodeTable nodes, TagNames tags, boolean mixed) {
  public int size() {
    return elements.size();
  }

  public MeshTable with(ElementTable others) {
    return new MeshTable(others, nodes, tags, mixed);
  }

  /** Returns the listed elements, with all the nodes. */
  public MeshTable select(int[] rows) {
    return with(elements.select(rows));
  }

  /** Returns the nodes that the listed elements use, ascending. */
  public int[] nodesOf(int[] rows) {
    Lists<int[]> lists = elements.nodes();
    BitSet used = new BitSet();
    for (int row : rows) {
      for (int at = lists.start(row); at < lists.end(row); at++) {
        used.set(lists.values()[at]);
      }
    }
    return used.stream().toArray();
  }

  /** Returns the listed elements with the listed nodes, which must include all that they use. */
  public MeshTable select(int[] rows, int[] nodeRows) {
    return select(rows, nodeRows, new int[nodes.size()]);
  }

  /**
   * As {@link #select(int[], int[])}, in time for the selection alone, given room for an int a
   * node.
   */
  public MeshTable select(int[] rows, int[] nodeRows, int[] renumbered) {
    for (int node = 0; node < nodeRows.length; node++) {
      renumbered[nodeRows[node]] = node;
    }
    ElementTable selected = elements.select(rows);
    int[] indices = selected.nodes().values();
    Arrays.setAll(indices, at -> renumbered[indices[at]]);
    return new MeshTable(selected, nodes.select(nodeRows), tags, mixed);
  }

  /** Returns a new array with the x, y and z of the mean of each element's corners. */
  public double[] centroids() {
    double[] centroids = new double[Rows.arrayLength(3L * size())];
    for (int element = 0; element < size(); element++) {
      addCentroid(element, centroids, 3 * element);
    }
    return centroids;
  }

  /** Adds the mean of an element's corners to three values. */
  public void addCentroid(int element, double[] sums, int at) {
    int corners = elements.shape(element).corners();
    for (int corner = 0; corner < corners; corner++) {
      int node = elements.node(element, corner);
      for (int axis = 0; axis < 3; axis++) {
        sums[at + axis] += nodes.coordinate(node, axis) / corners;
      }
    }
  }
}
