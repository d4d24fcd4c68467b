package dev.ballast.mesh.distributed;

import dev.ballast.plan.columns.Column;
import dev.ballast.transport.Request;
import dev.ballast.transport.engine.CollectiveCall;

/**
 * Named doubles on each of a mesh's cells or nodes, ghosts included. A field follows the mesh
 * through every rebalance, and goes into its checkpoints. Later releases may add kinds of field.
 *
 * <p>Every rank calls the exchanges in the same order, and they involve only neighbouring ranks.
 * Until a posted one completes, the interior's values may be used, and those of other own cells or
 * nodes may be read during an update; the rest must be left alone, and the mesh not rebalanced.
 */
public abstract class MeshField {
  final FieldSet set;
  final boolean onNodes;
  private final String name;
  private final int width;

  MeshField(FieldSet set, String name, boolean onNodes, int width) {
    this.set = set;
    this.name = name;
    this.onNodes = onNodes;
    this.width = width;
  }

  /** Returns the name. */
  public final String name() {
    return name;
  }

  /** Returns how many values each cell or node has, or each item of a list. */
  public final int width() {
    return width;
  }

  /** Returns the values, to read and write. After a rebalance that moves anything, ask again. */
  public abstract double[] values();

  /** On every rank: copies the owners' values to their ghosts, and waits. */
  public void updateGhosts() {
    postUpdateGhosts().await();
  }

  /** On every rank: starts to copy the owners' values to their ghosts. */
  public abstract Request postUpdateGhosts();

  final Entities entities() {
    return set.entitiesOf(this);
  }

  /** Returns where an index's values start, and the last index's end. */
  abstract int start(int index);

  abstract Column<double[]> column();

  /** Takes the values for the mesh's present cells or nodes. */
  abstract void adopt(Column<double[]> column);

  /** Returns a description, such as {@code "q" (cells x 3)}. */
  @Override
  public final String toString() {
    return describe(name, onNodes, this instanceof ListField, width);
  }

  static String describe(String name, boolean onNodes, boolean lists, int width) {
    return "%s (%s%s x %d)"
        .formatted(
            CollectiveCall.quote(name),
            lists ? "lists on " : "",
            onNodes ? "nodes" : "cells",
            width);
  }
}
