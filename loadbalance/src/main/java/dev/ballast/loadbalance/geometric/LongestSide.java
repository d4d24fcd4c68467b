package dev.ballast.loadbalance.geometric;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import java.util.ArrayList;
import java.util.List;

/**
 * Orders each cell along the longest side of its points' bounding box, the first if several tie.
 * The box is measured afresh, since one only clipped at each cut misjudges shapes with hollows.
 */
final class LongestSide implements Ordering {
  private final Communicator comm;
  private final long[][] columns;

  LongestSide(Communicator comm, Points points) {
    this.comm = comm;
    this.columns = points.columns();
  }

  @Override
  public List<Axis> choose(List<Cell> cells) {
    // For each side, its low end and the complement of its high end: one minimum reduces both.
    long[] boxes = new long[2 * columns.length * cells.size()];
    int at = 0;
    for (Cell cell : cells) {
      for (long[] keys : columns) {
        measure(keys, cell.start(), cell.end(), boxes, at);
        at += 2;
      }
    }
    comm.allReduce(Region.of(boxes), Reduction.MIN);

    List<Axis> axes = new ArrayList<>(cells.size());
    for (int box = 0; box < boxes.length; box += 2 * columns.length) {
      int longest = 0;
      for (int side = 1; side < columns.length; side++) {
        if (halfLength(boxes, box + 2 * side) > halfLength(boxes, box + 2 * longest)) {
          longest = side;
        }
      }
      axes.add(new Axis(columns[longest], boxes[box + 2 * longest], ~boxes[box + 2 * longest + 1]));
    }
    return axes;
  }

  @Override
  public Bins firstBins(Axis axis, int limit) {
    return Bins.byValue(axis.low, axis.high, limit);
  }

  private static void measure(long[] keys, int start, int end, long[] boxes, int at) {
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (int point = start; point < end; point++) {
      low = Math.min(low, keys[point]);
      high = Math.max(high, keys[point]);
    }
    boxes[at] = low;
    boxes[at + 1] = ~high;
  }

  /** Halved, because the whole length may overflow. */
  private static double halfLength(long[] boxes, int at) {
    return Keys.value(~boxes[at + 1]) / 2 - Keys.value(boxes[at]) / 2;
  }
}
