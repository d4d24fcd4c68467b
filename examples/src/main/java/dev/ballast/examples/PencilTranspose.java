package dev.ballast.examples;

import dev.ballast.plan.Schedule;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Region;
import java.util.Arrays;

/**
 * Moves a 3-D array between pencil layouts, as spectral codes do. The ranks form a grid, and each
 * holds a pencil: the whole of one axis, and a share of the other two.
 *
 * <p>One schedule turns y-pencils into x-pencils within the grid's columns and, at the same time,
 * into z-pencils within its rows. Its entries are sub-boxes, so the program packs nothing.
 */
public final class PencilTranspose {
  private static final int X = 0;
  private static final int Y = 1;
  private static final int Z = 2;
  private static final int NX = 12;
  private static final int NY = 10;
  private static final int NZ = 7;

  private PencilTranspose() {}

  /** Takes no arguments. */
  public static void main(String[] launcherArgs) {
    Ranks.launch(launcherArgs, (comm, args) -> run(comm));
  }

  private static void run(Communicator comm) {
    int width = squarestWidth(comm.size());
    Communicator row = comm.split(comm.rank() / width, comm.rank());
    Communicator column = comm.split(comm.rank() % width, comm.rank());
    Pencil alongX = new Pencil(new Share(0, NX), Share.of(NY, column), Share.of(NZ, row));
    Pencil alongY = new Pencil(Share.of(NX, column), new Share(0, NY), Share.of(NZ, row));
    Pencil alongZ = new Pencil(Share.of(NX, column), Share.of(NY, row), new Share(0, NZ));

    Schedule transpose = Schedule.create();
    for (int peer = 0; peer < column.size(); peer++) {
      transpose.appendSend(column, peer, alongY.cut(Y, Share.of(NY, peer, column.size())));
      transpose.appendReceive(column, peer, alongX.cut(X, Share.of(NX, peer, column.size())));
    }
    for (int peer = 0; peer < row.size(); peer++) {
      transpose.appendSend(row, peer, alongY.cut(Y, Share.of(NY, peer, row.size())));
      transpose.appendReceive(row, peer, alongZ.cut(Z, Share.of(NZ, peer, row.size())));
    }

    double[] whole = new double[NX * NY * NZ];
    Arrays.setAll(whole, place -> 1 + place * place);
    Arrays.setAll(alongY.values, cell -> whole[alongY.place(cell)]);
    transpose.execute();

    Checksum checksum = new Checksum();
    for (Pencil pencil : new Pencil[] {alongX, alongZ}) {
      for (int cell = 0; cell < pencil.values.length; cell++) {
        int place = pencil.place(cell);
        checksum.verifyAndAdd(place, pencil.values[cell], whole[place]);
      }
    }
    checksum.print(comm);
  }

  /** A prime number of ranks makes a single column. */
  private static int squarestWidth(int ranks) {
    int width = (int) Math.sqrt(ranks);
    while (ranks % width != 0) {
      width--;
    }
    return width;
  }

  /** A rank's box of the whole array, with z varying fastest. */
  private static final class Pencil {
    final int[] origin;
    final int[] shape;
    final double[] values;

    Pencil(Share x, Share y, Share z) {
      origin = new int[] {x.first(), y.first(), z.first()};
      shape = new int[] {x.count(), y.count(), z.count()};
      values = new double[x.count() * y.count() * z.count()];
    }

    /** Returns a piece of the pencil, cut across the axis that it holds whole. */
    Region cut(int axis, Share piece) {
      int[] corner = new int[3];
      int[] extent = shape.clone();
      corner[axis] = piece.first();
      extent[axis] = piece.count();
      return Region.of(values).box(shape, corner, extent);
    }

    /** Returns where one of its cells lies in the whole array. */
    int place(int cell) {
      int x = origin[X] + cell / shape[Z] / shape[Y];
      int y = origin[Y] + cell / shape[Z] % shape[Y];
      int z = origin[Z] + cell % shape[Z];
      return (x * NY + y) * NZ + z;
    }
  }
}
