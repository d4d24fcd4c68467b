package dev.ballast.loadbalance.geometric;

import dev.ballast.transport.Communicator;
import java.util.List;
import java.util.stream.IntStream;

/** Orders every cell by the points' one column: a position on a curve, an id, or a hash. */
final class AlongKeys implements Ordering {
  private final Communicator comm;
  private final long[][] columns;

  AlongKeys(Communicator comm, Points points) {
    this.comm = comm;
    this.columns = points.columns();
  }

  @Override
  public List<Axis> choose(List<Cell> cells) {
    BoundingBoxes ranges = new BoundingBoxes(comm, columns, cells);
    return IntStream.range(0, cells.size())
        .mapToObj(i -> new Axis(columns[0], ranges.lowKey(i, 0), ranges.highKey(i, 0)))
        .toList();
  }

  @Override
  public Bins firstBins(Axis axis, int limit) {
    return Bins.byBits(axis.low, axis.high, limit);
  }
}
