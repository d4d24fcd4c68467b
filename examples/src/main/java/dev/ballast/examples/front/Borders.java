package dev.ballast.examples.front;

import dev.ballast.plan.GhostExchange;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Region;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/**
 * What each triangle shows its neighbours: the concentrations along its sides. A side that lies on
 * another rank is a ghost here. Every side is stored at the finest resolution, so the ghosts
 * outlast splitting and merging, and are rebuilt only when triangles migrate.
 */
final class Borders implements AutoCloseable {
  /** A concentration for each segment of a side, then the number of segments to an element. */
  private static final int WIDTH = Pattern.FINEST + 1;

  private final int[] opposites;
  private final double[] values;
  private final GhostExchange ghosts;
  private final Region outgoing;
  private final Region incoming;

  /** Collective. Side s of triangle t gets the index 3t + s, and the ghosts follow. */
  Borders(Communicator comm, Triangles triangles) {
    Long2IntOpenHashMap local = new Long2IntOpenHashMap(triangles.count());
    for (int triangle = 0; triangle < triangles.count(); triangle++) {
      local.put(triangles.ids()[triangle], triangle);
    }
    int sides = 3 * triangles.count();
    opposites = new int[sides];
    IntArrayList exposed = new IntArrayList();
    for (int side = 0; side < sides; side++) {
      long opposite = triangles.across()[side];
      int neighbour = local.getOrDefault(opposite / 3, -1);
      if (neighbour >= 0) {
        opposites[side] = 3 * neighbour + (int) (opposite % 3);
      } else {
        opposites[side] = sides + exposed.size();
        exposed.add(side);
      }
    }
    // Other ranks need just the sides that face them.
    long[] ownedIds =
        exposed
            .intStream()
            .mapToLong(s -> Triangles.sideId(triangles.ids()[s / 3], s % 3))
            .toArray();
    long[] ghostIds = exposed.intStream().mapToLong(s -> triangles.across()[s]).toArray();
    ghosts = GhostExchange.create(comm, ownedIds, ghostIds);
    values = new double[WIDTH * (sides + ghostIds.length)];
    outgoing =
        Region.of(values).slice(0, (long) WIDTH * sides).indexed(exposed.toIntArray(), WIDTH);
    incoming = Region.of(values).slice((long) WIDTH * sides, (long) WIDTH * ghostIds.length);
  }

  /** Collective: shows the elements' concentrations on every side, its ghost included. */
  void update(Triangles triangles, double[] concentrations) {
    for (int side = 0; side < opposites.length; side++) {
      int[] along = Pattern.of(triangles.elementCount(side / 3)).along[side % 3];
      int span = Pattern.FINEST / along.length;
      for (int segment = 0; segment < Pattern.FINEST; segment++) {
        values[WIDTH * side + segment] =
            concentrations[triangles.offsets()[side / 3] + along[segment / span]];
      }
      values[WIDTH * side + Pattern.FINEST] = span;
    }
    ghosts.update(outgoing, WIDTH, incoming);
  }

  /**
   * Returns the rise in concentration across a segment of a side, times the segment's length over
   * the elements' mean width. The opposite side gets exactly its negative, and a wall gets 0.
   */
  double rise(int side, int segment) {
    int here = WIDTH * side;
    int there = WIDTH * opposites[side];
    double meanSpan = (values[here + Pattern.FINEST] + values[there + Pattern.FINEST]) / 2;
    return (values[there + segment] - values[here + segment]) / meanSpan;
  }

  @Override
  public void close() {
    ghosts.close();
  }
}
