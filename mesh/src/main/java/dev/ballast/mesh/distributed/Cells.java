package dev.ballast.mesh.distributed;

import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.Shape;
import dev.ballast.mesh.overlap.Piece;
import dev.ballast.mesh.table.Marks;
import dev.ballast.transport.engine.Group;
import java.util.Objects;

/** One rank's cells. Ghosts come layer by layer, and have their nodes and tags as own cells do. */
public final class Cells extends Entities {
  private final Piece piece;
  private final Mesh mesh;

  Cells(Group group, Piece piece) {
    super(group, piece.cells());
    this.piece = piece;
    mesh = Mesh.of(piece.mesh());
  }

  /** Returns the shape of the cell at an index. */
  public Shape shape(int cell) {
    return mesh.shape(cell);
  }

  /** Returns where each cell's nodes start in {@link #nodes} and, last, where they end. */
  public int[] nodeOffsets() {
    return piece.mesh().elements().nodes().offsets();
  }

  /**
   * Returns the indices of each cell's nodes in turn: its corners as in {@link Shape}, then any
   * others.
   */
  public int[] nodes() {
    return piece.mesh().elements().nodes().values();
  }

  /** Returns a new array with the x, y and z of the mean of each cell's corners. */
  public double[] centroids() {
    return mesh.centroids();
  }

  /** Returns a ghost's layer, from 1, or 0 for a cell that this rank owns. */
  public int layer(int cell) {
    return Objects.checkIndex(cell, count()) < ownedCount()
        ? 0
        : piece.ghostLayers()[cell - ownedCount()];
  }

  /** Returns the number of a cell's tag: the least if it has several, and 0 if it has none. */
  public int tag(int cell) {
    return piece.mesh().elements().marks().leastTag(cell, Marks.ELEMENT_TAG, 0);
  }
}
