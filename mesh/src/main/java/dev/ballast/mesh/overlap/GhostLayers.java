package dev.ballast.mesh.overlap;

import dev.ballast.mesh.adjacency.Contacts;
import dev.ballast.mesh.adjacency.NodeClasses;
import dev.ballast.mesh.table.IdIndex;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;

/**
 * Finds which pieces get a copy of each of a rank's cells, before any cell moves. It is a
 * breadth-first search from all pieces at once: a cell that a piece has tells its neighbours, a
 * layer a round. The first round reads every cell, and the later ones only the ghosts.
 */
final class GhostLayers {
  /** The depth of a cell in its own piece, if no other piece has a copy. */
  static final int INTERIOR = 0;

  /** The depth of its other own cells. A ghost's is this plus its layer. */
  static final int BORDER = 1;

  /**
   * The cell, the piece that gets it, and its depth there, for every copy, the owner's included.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Copies(int[] cells, int[] pieces, int[] depths) {}

  private final Group group;
  private final MeshTable mesh;
  private final Contacts contacts;
  private final int[] owners;

  /** The index of the cell at each contact, if it is on this rank. */
  private final Lists<int[]> neighbours;

  private final IntArrayList cells;
  private final IntArrayList pieces;
  private final IntArrayList depths;
  private final LongOpenHashSet ghosts = new LongOpenHashSet();
  private int depth = BORDER;

  GhostLayers(Group group, MeshTable mesh, Contacts contacts, int[] owners) {
    this.group = group;
    this.mesh = mesh;
    this.contacts = contacts;
    this.owners = owners;
    neighbours = contacts.neighboursIn(IdIndex.of(mesh.elements().ids()));
    cells = IntArrayList.wrap(Rows.range(0, mesh.size()));
    pieces = new IntArrayList(owners);
    depths = IntArrayList.wrap(new int[mesh.size()]);
  }

  /** Collective, once. */
  Copies find(int layers, boolean roundNodes) {
    int[] exposed = group.agree(this::findExposed);
    try (Relay toCells =
            new Relay(group, ArrayKind.LONGS.select(mesh.elements().ids(), exposed, 1), exposed);
        Stars stars = roundNodes ? new Stars() : null) {
      for (int from = 0;
          depth - BORDER < layers && group.allReduce(cells.size() - from, Reduction.MAX) > 0; ) {
        int to = cells.size();
        depth++;
        crossFaces(from, to, toCells);
        if (stars != null) {
          stars.crossNodes(from, to);
        }
        from = to;
      }
    }
    return group.agree(
        () -> new Copies(cells.toIntArray(), pieces.toIntArray(), depths.toIntArray()));
  }

  /** Returns the cells that touch another rank's. */
  private int[] findExposed() {
    int[] offsets = neighbours.offsets();
    int[] indices = neighbours.values();
    IntArrayList exposed = new IntArrayList();
    for (int cell = 0; cell < owners.length; cell++) {
      int least = 0;
      for (int at = offsets[cell]; at < offsets[cell + 1]; at++) {
        least = Math.min(least, indices[at]);
      }
      if (least == IdIndex.ABSENT) {
        exposed.add(cell);
      }
    }
    return exposed.toIntArray();
  }

  private void crossFaces(int from, int to, Relay toCells) {
    LongArrayList ids = new LongArrayList();
    IntArrayList wanting = new IntArrayList();
    group.check(
        () -> {
          int[] offsets = neighbours.offsets();
          int[] indices = neighbours.values();
          for (int copy = from; copy < to; copy++) {
            int cell = cells.getInt(copy);
            int piece = pieces.getInt(copy);
            for (int at = offsets[cell]; at < offsets[cell + 1]; at++) {
              if (indices[at] == IdIndex.ABSENT) {
                ids.add(contacts.neighbour(cell, at - offsets[cell]));
                wanting.add(piece);
              } else {
                give(indices[at], piece);
              }
            }
          }
        });
    toCells.pass(ids, wanting, this::give);
  }

  private void give(int cell, int piece) {
    if (owners[cell] != piece && ghosts.add((long) cell << Integer.SIZE | piece)) {
      depths.set(cell, BORDER);
      cells.add(cell);
      pieces.add(piece);
      depths.add(depth);
    }
  }

  /** The cells round each node and its periodic images. */
  private final class Stars implements AutoCloseable {
    private final long[] classes = NodeClasses.of(group, mesh).ofEachNode();
    private final Buckets byNode = group.agree(() -> mesh.elements().byNode(classes.length));
    private final Relay toNodes = new Relay(group, classes, Rows.range(0, classes.length));
    private final LongOpenHashSet asked = new LongOpenHashSet();

    void crossNodes(int from, int to) {
      LongArrayList ids = new LongArrayList();
      IntArrayList wanting = new IntArrayList();
      group.check(
          () -> {
            Lists<int[]> nodes = mesh.elements().nodes();
            for (int copy = from; copy < to; copy++) {
              for (int at = nodes.start(cells.getInt(copy));
                  at < nodes.end(cells.getInt(copy));
                  at++) {
                if (asked.add((long) nodes.values()[at] << Integer.SIZE | pieces.getInt(copy))) {
                  ids.add(classes[nodes.values()[at]]);
                  wanting.add(pieces.getInt(copy));
                }
              }
            }
          });
      toNodes.pass(ids, wanting, this::giveStar);
    }

    private void giveStar(int node, int piece) {
      for (int at = byNode.start(node); at < byNode.end(node); at++) {
        give(byNode.value(at), piece);
      }
    }

    @Override
    public void close() {
      toNodes.close();
    }
  }
}
