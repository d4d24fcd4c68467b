package dev.ballast.examples;

import dev.ballast.plan.HaloExchange;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Region;

/**
 * Jacobi sweeps over a plate with cold edges, cut into slabs of rows. Each rank relaxes its inner
 * rows while the ghost rows travel.
 *
 * <p>A field is a ghost row, the rank's own rows from 1 up, and another ghost row.
 */
public final class HeatHalo {
  private static final int ROWS = 24;
  private static final int COLUMNS = 40;

  /** Each costs two bits, and the checksum must stay exact. */
  private static final int SWEEPS = 12;

  private HeatHalo() {}

  /** Takes no arguments. */
  public static void main(String[] launcherArgs) {
    Ranks.launch(launcherArgs, (comm, args) -> run(comm));
  }

  private static void run(Communicator comm) {
    Share slab = Share.of(ROWS, comm);
    int rows = slab.count();
    HaloExchange halo = HaloExchange.builder(comm, rows, COLUMNS).build();

    double[] field = initialField(slab);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      double[] next = new double[field.length];
      halo.start(Region.of(field));
      for (int row = 2; row < rows; row++) {
        relax(field, row, next);
      }
      halo.end();
      if (rows > 0) {
        relax(field, 1, next);
        relax(field, rows, next);
      }
      field = next;
    }

    double[] plate = sequential();
    Checksum checksum = new Checksum();
    for (int cell = COLUMNS; cell < (rows + 1) * COLUMNS; cell++) {
      int place = slab.first() * COLUMNS + cell;
      checksum.verifyAndAdd(place, field[cell], plate[place]);
    }
    checksum.print(comm);
  }

  private static double[] initialField(Share slab) {
    double[] field = new double[(slab.count() + 2) * COLUMNS];
    for (int row = 1; row <= slab.count(); row++) {
      for (int column = 1; column < COLUMNS - 1; column++) {
        field[row * COLUMNS + column] = (slab.first() + row) * column % 100;
      }
    }
    return field;
  }

  private static void relax(double[] field, int row, double[] next) {
    for (int cell = row * COLUMNS + 1; cell < (row + 1) * COLUMNS - 1; cell++) {
      next[cell] =
          (field[cell - COLUMNS] + field[cell - 1] + field[cell + 1] + field[cell + COLUMNS]) / 4;
    }
  }

  private static double[] sequential() {
    double[] field = initialField(new Share(0, ROWS));
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      double[] next = new double[field.length];
      for (int row = 1; row <= ROWS; row++) {
        relax(field, row, next);
      }
      field = next;
    }
    return field;
  }
}
