package dev.ballast.plan;

import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import java.util.ArrayList;
import java.util.List;

/** Every rank's slab of a field, from which each works out the rows that it trades. */
final class Slabs {
  private static final int UP = 0;
  private static final int DOWN = 1;
  private static final int ROWS = 2;
  private static final int ROW_LENGTH = 3;
  private static final int DEPTH = 4;
  private static final int FIELDS = 5;

  private final int[] table;
  private final int rank;
  private final int depth;

  private Slabs(int[] table, int rank) {
    this.table = table;
    this.rank = rank;
    depth = get(rank, DEPTH);
  }

  /** Collective: returns this rank's messages, in an order that matches its peers'. */
  static List<Stretch> trades(Group group, int up, int down, int rows, int rowLength, int depth) {
    int[] table = group.agree(() -> new int[FIELDS * group.size()]);
    group.allGather(Region.of(new int[] {up, down, rows, rowLength, depth}), Region.of(table));
    Slabs slabs = new Slabs(table, group.rank());
    group.check(slabs::checkNeighbours);
    return group.agree(slabs::trades);
  }

  private int get(int slab, int field) {
    return table[FIELDS * slab + field];
  }

  private void checkNeighbours() {
    checkNeighbour("up", UP, "down", DOWN);
    checkNeighbour("down", DOWN, "up", UP);
  }

  private void checkNeighbour(String name, int way, String backName, int back) {
    int other = get(rank, way);
    if (other >= 0) {
      if (get(other, back) != rank) {
        throw new IllegalArgumentException(
            "%s is %d, but that rank's %s is %d"
                .formatted(name, other, backName, get(other, back)));
      }
      requireSame("rowLength", ROW_LENGTH, other);
      requireSame("depth", DEPTH, other);
    }
  }

  private void requireSame(String name, int field, int other) {
    if (get(rank, field) != get(other, field)) {
      throw new IllegalArgumentException(
          "%s is %d, but %d on rank %d"
              .formatted(name, get(rank, field), get(other, field), other));
    }
  }

  /** Rows that travel down come first on both sides, which tells them apart between two ranks. */
  private List<Stretch> trades() {
    List<Stretch> trades = new ArrayList<>();
    addReceives(UP, trades);
    addReceives(DOWN, trades);
    addSends(DOWN, trades);
    addSends(UP, trades);
    return trades;
  }

  /** Walks away from this slab until the ghost rows are filled: a neighbour may have too few. */
  private void addReceives(int way, List<Stretch> trades) {
    long filled = 0;
    for (int slab = get(rank, way); slab >= 0 && filled < depth; slab = get(slab, way)) {
      long count = Math.min(get(slab, ROWS), depth - filled);
      if (count > 0) {
        long first = way == UP ? depth - filled - count : filled + depth + get(rank, ROWS);
        trades.add(new Stretch(false, slab, first, count));
      } else if (slab == rank && filled == 0) {
        return; // A ring without any rows.
      }
      filled += count;
    }
  }

  private void addSends(int way, List<Stretch> trades) {
    long rows = get(rank, ROWS);
    long between = 0;
    for (int slab = get(rank, way);
        slab >= 0 && between < depth && rows > 0;
        slab = get(slab, way)) {
      long count = Math.min(rows, depth - between);
      trades.add(new Stretch(true, slab, way == UP ? depth : depth + rows - count, count));
      between += get(slab, ROWS);
    }
  }
}
