package dev.ballast.mesh.io;

import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.Shape;
import java.util.BitSet;

/**
 * Makes a mesh of a Gmsh file's <em>cells</em>: its elements of the highest dimension, each kept
 * where it is first listed. Their ids count from 0.
 */
final class GmshCells {
  private Mesh.Builder mesh = Mesh.builder();
  private int dimension;
  private long count;

  boolean isEmpty() {
    return count == 0;
  }

  void addNode(long tag, double x, double y, double z) {
    mesh.addNode(tag, x, y, z);
  }

  void addElement(Shape shape, long[] nodeTags) {
    if (shape.dimension() > dimension) {
      dimension = shape.dimension();
      if (count > 0) {
        restartWithNodesOf(mesh.build()); // At most twice, as the dimension rises.
      }
    }
    if (shape.dimension() == dimension) {
      mesh.addElement(count++, shape, nodeTags);
    }
  }

  Mesh toMesh() {
    Mesh listed = mesh.build();
    mesh = Mesh.builder(); // Frees its memory for the search.
    BitSet repeats = GmshRepeats.in(listed);
    return repeats.isEmpty() ? listed : without(repeats, listed);
  }

  private Mesh without(BitSet repeats, Mesh listed) {
    restartWithNodesOf(listed);
    long[] tags = {};
    for (int element = 0; element < listed.elementCount(); element++) {
      if (!repeats.get(element)) {
        int length = listed.elementNodeCount(element);
        tags = tags.length == length ? tags : new long[length];
        for (int position = 0; position < length; position++) {
          tags[position] = listed.nodeId(listed.elementNode(element, position));
        }
        addElement(listed.shape(element), tags);
      }
    }
    return mesh.build();
  }

  private void restartWithNodesOf(Mesh old) {
    mesh = Mesh.builder();
    count = 0;
    for (int node = 0; node < old.nodeCount(); node++) {
      addNode(
          old.nodeId(node),
          old.coordinate(node, 0),
          old.coordinate(node, 1),
          old.coordinate(node, 2));
    }
  }
}
