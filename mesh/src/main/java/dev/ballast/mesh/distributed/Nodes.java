package dev.ballast.mesh.distributed;

import dev.ballast.mesh.overlap.Piece;
import dev.ballast.transport.engine.Group;

/**
 * The nodes of one rank's cells, ghost cells included. A node's owner is one of the ranks whose own
 * cells use it, chosen so that all ranks own about as many.
 */
public final class Nodes extends Entities {
  private final Piece piece;

  Nodes(Group group, Piece piece) {
    super(group, piece.nodes());
    this.piece = piece;
  }

  /** Returns the x, y and z of each node in turn. */
  public double[] coordinates() {
    return piece.mesh().nodes().coordinates();
  }

  /**
   * Returns the least id among a node and its periodic images, which are nodes of their own. With a
   * ghost layer across nodes, all images of an owned node are on this rank.
   */
  public long masterId(int node) {
    return piece.nodeClasses()[node];
  }
}
