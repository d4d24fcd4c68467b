package dev.ballast.loadbalance.geometric;

import dev.ballast.transport.Communicator;
import java.util.ArrayList;
import java.util.List;

/** Orders each cell along the longest side of its bounding box, unless its plane is set already. */
final class LongestSide implements Ordering {
  private final Communicator comm;
  private final long[][] columns;
  private final Planes planes;

  LongestSide(Communicator comm, Points points, Planes planes) {
    this.comm = comm;
    this.columns = points.columns();
    this.planes = planes;
  }

  @Override
  public List<Axis> choose(List<Cell> cells) {
    BoundingBoxes boxes = new BoundingBoxes(comm, columns, cells);
    List<Axis> axes = new ArrayList<>(cells.size());
    for (int i = 0; i < cells.size(); i++) {
      int cut = cells.get(i).cut();
      if (!planes.isSet(cut)) {
        planes.setAcross(cut, boxes.longestSide(i));
      }
      int side = planes.firstSide(cut);
      axes.add(new Axis(columns[side], boxes.lowKey(i, side), boxes.highKey(i, side)));
    }
    return axes;
  }

  @Override
  public Bins firstBins(Axis axis, int limit) {
    return Bins.byValue(axis.low, axis.high, limit);
  }

  @Override
  public Planes planes() {
    return planes;
  }
}
